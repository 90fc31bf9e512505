name: stepper
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - charset-normalizer>=3.4
  - contourpy>=1.2.1
  - ipywidgets>=8.1.4
  - jupyterlab>=4.2
  - matplotlib-base>=3.11
  - numpy>=2.0.1
  - pillow>=10.4
  - pyarrow>=16
  - pygments>=2.17
  - pypdf>=5
  - python-pptx>=1.0
  - scipy>=1.13
  - tqdm>=4.66
  - pip
  - pip:
      - av>=14.0.1 # the wheel brings its own FFmpeg, which is sure to have H.264
      - python-calamine>=0.12 # conda-forge's was too old
      - .

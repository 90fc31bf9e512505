name: stepper
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - charset-normalizer>=3.4
  - contourpy>=1.2
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.11
  - numpy>=2.0
  - pillow>=10.4
  - pyarrow>=16
  - pygments>=2.17
  - scipy>=1.13
  - pip
  - pip:
      - .

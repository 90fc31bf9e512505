"""Remake what is generated and committed: the README's GIF and the notebooks' outputs."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

import stepper
from stepper.course import NOTEBOOKS, notebooks

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    metadata = nbformat.from_dict(notebook.metadata)
    NotebookClient(notebook, store_widget_state=False, record_timing=False).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # With no kernel JupyterLab would show a broken widget in place of the still.
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    trace = stepper.record("kmeans", "blobs")
    stepper.save(trace, Path(__file__).with_name("kmeans.gif"), size=(960, 540))
    for name in notebooks():
        refresh(NOTEBOOKS / name)

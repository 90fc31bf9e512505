"""Remake what is generated and committed: the notebooks' outputs and the README's GIF.

With names, as in `python docs/refresh.py 03-dbscan`, only those notebooks are run.
"""

import io
import sys
import tempfile
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
import numpy as np
from nbclient import NotebookClient
from PIL import Image
from scipy.spatial import KDTree

import stepper
from stepper.course import NOTEBOOKS, notebooks

WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    metadata = nbformat.from_dict(notebook.metadata)
    with tempfile.TemporaryDirectory() as folder:  # for the files that a notebook writes
        options = {"store_widget_state": False, "record_timing": False, "coalesce_streams": True}
        NotebookClient(notebook, resources={"metadata": {"path": folder}}, **options).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        for shown in (output.get("data", {}) for output in cell.get("outputs", [])):
            # Other viewers would show a broken widget in place of the still.
            shown.pop(WIDGET, None)
            if "image/png" in shown:
                shown["image/png"] = shrunk(shown["image/png"])
    nbformat.write(notebook, path)


def shrunk(png: str) -> str:
    """In 256 colours, which takes a third of the room. The commonest stay exactly as they are."""
    image, file = Image.open(io.BytesIO(b64decode(png))).convert("RGB"), io.BytesIO()
    keys, places, counts = np.unique(
        np.asarray(image).astype(int) @ (65536, 256, 1), return_inverse=True, return_counts=True
    )
    colours = keys[:, None] >> np.array([16, 8, 0]) & 255
    spread = image.quantize(160, Image.Quantize.MAXCOVERAGE).getpalette()[: 3 * 160]
    palette = np.vstack([colours[np.argsort(-counts)[:96]], np.reshape(spread, (-1, 3))])
    indexed = Image.fromarray(KDTree(palette).query(colours)[1].astype(np.uint8)[places])
    indexed.putpalette(palette.astype(np.uint8).tobytes())
    indexed.save(file, "PNG", optimize=True)
    return b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    names = sys.argv[1:]
    if not names:
        trace = stepper.record("kmeans", "blobs", seed=0)
        stepper.save(trace, Path(__file__).with_name("kmeans.gif"), size=(960, 540))
    for name in notebooks():
        if not names or name.stem in names:
            refresh(NOTEBOOKS / name)

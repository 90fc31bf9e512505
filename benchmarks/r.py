"""Call R's pdfCluster, through the `Rscript` on PATH or in STEPPER_RSCRIPT."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from stepper.step import Points


def pdfcluster(cases: Iterable[tuple[Points, Mapping[str, Any]]], repeats: int = 1) -> list[Any]:
    """R's results for each data set, given our parameters."""
    payload = [{"X": X.tolist(), "options": _options(p), "repeats": repeats} for X, p in cases]
    with tempfile.TemporaryDirectory() as folder:
        asked, answered = Path(folder, "cases.json"), Path(folder, "results.json")
        asked.write_text(json.dumps(payload))
        script = Path(__file__).with_name("pdfcluster.R")
        command = [os.environ.get("STEPPER_RSCRIPT", "Rscript"), script, asked, answered]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return json.loads(answered.read_text())


def _options(params: Mapping[str, Any]) -> dict[str, Any]:
    names = {"graph": "graphtype", "lam": "lambda", "kernel": "kernel", "hmult": "hmult"}
    options = {names[key]: value for key, value in params.items() if key in names}
    return options | {"bwtype": "adaptive" if params.get("adaptive") else "fixed"}

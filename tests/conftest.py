import logging
import os
from pathlib import Path

import pytest

os.environ["TQDM_DISABLE"] = "1"  # or what a command prints would depend on the machine's speed


@pytest.fixture(autouse=True)
def matplotlib_logs_nothing(caplog):
    """Matplotlib reports some missing glyphs and fonts only in its log."""
    yield
    logged = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
    assert [line for line in logged if "font cache" not in line] == []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """With `-n`, one worker starts all the kernels: two that start together can race for a port."""
    for item in items:
        if item.path.parent.name == "browser" or item.path.name == "test_notebooks.py":
            item.add_marker(pytest.mark.xdist_group("kernels"))


def pytest_addoption(parser):
    parser.addoption("--tables", type=Path, help="also check every table in this folder")
    parser.addoption("--shake", type=float, default=6, help="seconds for which to shake a slider")


def pytest_generate_tests(metafunc):
    if "table" in metafunc.fixturenames:
        folder = metafunc.config.getoption("tables")
        files = [p for p in folder.iterdir() if p.suffix in (".csv", ".xls")] if folder else []
        tables = ["wine", "iris", "moons", "unequal", "bimodal", *sorted(files)]
        metafunc.parametrize("table", tables, ids=lambda table: Path(table).name)

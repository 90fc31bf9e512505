import pytest


@pytest.fixture(autouse=True)
def notebook_folder(tmp_path, monkeypatch):
    """A player saves its files beside the notebook."""
    monkeypatch.chdir(tmp_path)

import pytest

import stepper


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return saved


@pytest.fixture
def load(saved):
    return lambda content, **options: stepper.load(saved(content), **options)

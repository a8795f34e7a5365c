import pytest


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Tutorials and examples write files."""
    monkeypatch.chdir(tmp_path)

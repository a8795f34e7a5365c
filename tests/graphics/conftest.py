import pytest
from matplotlib import pyplot

from rstyle import graphics_off


@pytest.fixture(autouse=True)
def fresh_device(tmp_path, monkeypatch):
    """Each test has its own folder and default parameters, and leaves no figure behind."""
    monkeypatch.chdir(tmp_path)
    pyplot.close("all")
    graphics_off()
    yield
    pyplot.close("all")
    graphics_off()

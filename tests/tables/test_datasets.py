"""R's data sets."""

import subprocess
import sys

import pytest

from rstyle import *
from rstyle import datasets
from rstyle.datasets import export
from rstyle.datasets.store import INDEX
from tests.oracle import RSCRIPT


def test_a_change_reaches_no_other_import():
    from rstyle.datasets import iris, precip

    iris.Sepal_Length[0], iris.extra, precip[0] = 99, 1, -1
    iris.Species.levels[0] = "changed"
    from rstyle.datasets import iris, precip

    assert (iris.Sepal_Length[0], iris.Species[0], len(iris), precip[0]) == (5.1, "setosa", 5, 67)


def test_they_load_only_when_asked_for():
    code = "import sys, rstyle; assert 'rstyle.datasets' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_each_is_credited():
    unsourced = [name for name in INDEX if len(datasets.credit(name).splitlines()) < 3]
    assert unsourced == ["euro", "euro.cross"]  # R cites nothing for the official rates
    assert "Anderson" in datasets.credit("iris")


def test_a_slip_gets_the_nearest_name():
    with pytest.raises(AttributeError, match="Did you mean 'mtcars'"):
        _ = datasets.mtcar


def test_the_export_gives_what_is_stored(live_r, tmp_path):
    import zipfile

    def contents(folder):
        with zipfile.ZipFile(folder / "data.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    export.export(RSCRIPT, tmp_path)
    assert contents(tmp_path) == contents(export.HERE)

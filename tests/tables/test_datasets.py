"""R's data sets."""

import subprocess
import sys

import pytest

from rstyle import *
from rstyle import datasets
from rstyle.datasets import export
from rstyle.datasets.store import INDEX
from rstyle.translate import TranslationError
from tests.oracle import RSCRIPT
from tests.translate.running import body, printed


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


@pytest.mark.parametrize("name", INDEX)
def test_prints_as_in_r(live_r, name):
    for code in (f"print({name})", f"str({name})", f"summary({name})"):
        assert printed(code) == live_r.text(code), code


@pytest.mark.parametrize(
    "code",
    [
        "head(iris, 2); str(iris); summary(women); str(CO2); UScitiesD; state.name[1:2]; Titanic[, , 2, 2]",
        "data(cars); cars$speed[1] <- 0; cars$speed[1]; data('cars', package = 'datasets'); cars$speed[1]",
        "iris$n <- 1; names(iris); names(datasets::iris)",
        "for (i in 1:2) cars <- cars[-1, ]; nrow(cars)",
        "f <- function() { women$height <- 0; women[1, ] }; f(); women[1, ]",
        "f <- function() { data(state); state.abb[1] }; f(); state.area[1]",
        "x <- rivers; rivers[1] <- 0; x[1]; sleep <- function(n) n; sleep(2)",
    ],
)
def test_translated_code_finds_them(r, code):
    assert printed(code) == r.text(code)


def test_only_what_is_used_is_imported():
    assert body("trees <- 3; f <- function(cars) cars + trees; f(rivers)").count("import") == 1
    assert body("data(state.name)") == "from rstyle.datasets import state_name"


def test_an_unknown_data_set_is_refused():
    with pytest.raises(TranslationError, match="Did you mean 'mtcars'"):
        body("data(mtcar)")

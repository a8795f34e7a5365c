"""`library()` and `::` become imports."""

import inspect
import pickle

import pytest

import rstyle
from rstyle.datasets import credit, export
from rstyle.datasets.store import files_of, index_of
from rstyle.session.packages import PACKAGES, functions_of
from rstyle.translate import TranslationError, library
from tests.oracle import PACKAGES_RSCRIPT
from tests.translate.running import body, printed

FUNCTIONS = [(name, function) for package in PACKAGES for name, function in functions_of(package).items()]
WITH_DATA = [package for package in PACKAGES if package != "datasets" and index_of(package)]
GINV = "from rstyle.packages.MASS import ginv"


@pytest.mark.parametrize(
    ("code", "python"),
    [
        ("library(MASS)\nx = ginv(2)", f"{GINV}\nx = ginv(2)"),
        ("require('MASS')\nx = ginv(2)", f"{GINV}\nx = ginv(2)"),
        ("suppressMessages({ library(MASS) })\nx = ginv(2)", f"{GINV}\nx = ginv(2)"),
        ("x = MASS::ginv(2, t = 0)", f"{GINV}; x = ginv(2, tol=0)"),
        ("library(MASS)", "import rstyle.packages.MASS"),
        ("ginv = MASS::ginv(2)", f"{GINV} as ginv_; ginv = ginv_(2)"),
        ("data(cats, package = 'MASS')", "from rstyle.packages.MASS import cats"),
    ],
)
def test_translation(code, python):
    assert body(code) == python


@pytest.mark.parametrize(
    "code",
    [
        "ginv <- function(x) 0; library(MASS); ginv(2); MASS::ginv(2)",
        "f <- function(x) { library(MASS); ginv(x) }; f(2)",
        "if (!require(MASS)) install.packages('MASS'); sapply(1:2, ginv)",
        "for (name in c('MASS', 'stats')) library(name, character.only = TRUE); ginv(4)",
        "library(MASS); eval(quote(ginv(4))); do.call('ginv', list(2)); ls()",
        "library(MASS); head(cats, 2); with(cats, mean(Bwt)); t.test(Hwt ~ Sex, cats)$p.value",
        "head(MASS::galaxies); galaxies <- 1; max(MASS::galaxies); data(cats, package = 'MASS'); dim(cats)",
    ],
)
def test_runs_as_in_r(code, packages_r):
    assert printed(code) == packages_r.text(code)


def test_a_sourced_file_shares_the_packages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "attach.R").write_text("library(MASS)")
    (tmp_path / "use.R").write_text("print(ginv(2)[1])")
    assert printed("source('attach.R'); ginv(4)[1]") == "[1] 0.25\n"
    assert printed("library(MASS); ginv(4)[1]; source('use.R')") == "[1] 0.25\n[1] 0.5\n"


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("ginv(2)", r"add library\(MASS\)"),
        ("MASS::ginv(2); ginv(2)", r"add library\(MASS\)"),
        ("nrow(Boston)", r"add library\(MASS\)"),
        ("data(Boston)", r"add library\(MASS\)"),
        ("library(MASS); ginv(2, tolerance = 1)", "tol"),
        ("library(ggplot2)", "plotnine"),
        ("library(rstan)", "CmdStanPy"),
        ("microbenchmark::microbenchmark(1)", "timeit"),
        ("suppressMessages(library(Rmpfr))", "mpmath"),
    ],
)
def test_refusal(code, advice):
    with pytest.raises(TranslationError, match=advice):
        body(code)


@pytest.mark.parametrize(
    "name", ["pinvgamma", "digammas", "rtnorm", "dmnorm", "rbbinom", "lmer", "geweke.plot"]
)
def test_no_hint_offers_another_function(name):
    with pytest.raises(TranslationError, match=f"{name}.. is not in rstyle: (?!did you mean)"):
        body(f"library(MCMCpack); {name}(1)")


@pytest.mark.parametrize("slip", ["setseed", "Set.Seed", "set.sed", "set.sede"])
def test_a_slip_gets_a_hint(slip):
    with pytest.raises(TranslationError, match=r"did you mean set\.seed\(\)"):
        body(f"{slip}(1)")


def test_a_package_attaches_those_that_it_needs():
    assert body("library(MCMCpack)\nx = thin(mvrnorm(2, 0, 1))").splitlines()[0].split("; ") == [
        "from rstyle.packages.coda import thin",
        "from rstyle.packages.MASS import mvrnorm",
        "import rstyle.packages.MCMCpack",
    ]


def test_the_latest_package_masks_the_others(monkeypatch):
    monkeypatch.setitem(library._functions("boot"), "ginv", functions_of("boot")["logit"])
    assert body("library(MASS)\na = ginv(2)\nlibrary(boot)\nlibrary(MASS)\nb = ginv(2)").splitlines() == [
        GINV,
        "a = ginv(2)",
        "from rstyle.packages.boot import ginv as ginv_",
        "b = ginv_(2)",
    ]


def test_by_hand_a_wrong_keyword_gets_a_suggestion():
    with pytest.raises(TypeError, match="Did you mean 'tol'"):
        functions_of("MASS")["ginv"](2, toll=1)


def test_each_function_declares_its_traits_pickles_and_hides_nothing():
    for name, function in FUNCTIONS:
        assert "traits" in vars(function), name
        assert pickle.loads(pickle.dumps(function)) is function
        assert getattr(rstyle, name, function) is function or inspect.ismodule(getattr(rstyle, name))


@pytest.mark.parametrize("package", WITH_DATA)
def test_data_sets_are_credited(package):
    for name, entry in index_of(package).items():
        assert entry["authors"] in credit(name, package) and entry["title"]


@pytest.mark.parametrize("package", WITH_DATA)
def test_the_export_gives_what_is_stored(package, live_packages_r, tmp_path):
    import zipfile

    def contents(folder):
        with zipfile.ZipFile(files_of(package, folder)[0]) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    export.export(PACKAGES_RSCRIPT, tmp_path, package, *index_of(package))
    assert contents(tmp_path) == contents(export.HERE)


@pytest.mark.parametrize("call", ["rma(1:2, 1:2, weights = 1:2)", "forest(1:2, 1:2, shade = TRUE)"])
def test_no_unrelated_argument_is_offered(call):
    with pytest.raises(TranslationError, match=r"has no argument '\w+'; remove it(?!, or did)"):
        body(f"library(metafor); {call}")

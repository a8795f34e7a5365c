"""Deferred folders load at their first use, and nobody can tell."""

import gc
import inspect
import pickle
import textwrap
from importlib import import_module

import pytest

import rstyle
from rstyle import loading
from rstyle.values.generics import _METHODS
from rstyle.values.keywords import FORMULA_FORMS
from tests.engine.processes import output, posix, start

DEFERRED = [f"rstyle.{name}" for name in rstyle._DEFERRED]


@pytest.fixture
def in_new_process(tmp_path):
    def printed(code):
        program = tmp_path / "program.py"
        program.write_text("import sys\nfrom rstyle import *\n" + textwrap.dedent(code))
        return " ".join(output(start(program)))

    return printed


@pytest.fixture
def everything_loaded():
    for folder in DEFERRED:
        import_module(folder)


def folder_of(function):
    return ".".join(inspect.unwrap(getattr(function, "func", function)).__module__.split(".")[:2])


def test_a_folder_loads_only_when_it_is_used(in_new_process):
    printed = in_new_process(f"""
        def show(): print([folder for folder in {DEFERRED} if folder in sys.modules])
        str(summary(data_frame(x=c(1, 2), g=factor(c("a", "b"))))); show()
        str(integrate(dnorm, 0, 1)); show()
    """)
    assert printed == "[] ['rstyle.solvers']"


def test_integrals_linear_algebra_and_tests_import_no_folder_of_scipy(in_new_process):
    printed = in_new_process("""
        integrate(dnorm, -Inf, Inf), solve(chol(diag(2))), ks_test(c(0.1, 0.4, 0.8), punif)
        print({"scipy.integrate", "scipy.linalg", "scipy.special"} & set(sys.modules))
        import scipy.integrate, scipy.linalg
        print(scipy.integrate.quad(abs, 0, 2)[0], scipy.linalg.cholesky([[4]]).item())
    """)
    assert printed == "set() 2.0 2.0"


def test_scipys_public_functions_serve_if_its_extensions_move(monkeypatch):
    def results():
        ranges = [(0, 1), (0, rstyle.Inf), (-rstyle.Inf, 1), (-rstyle.Inf, rstyle.Inf)]
        areas = [rstyle.integrate(rstyle.dnorm, *limits) for limits in ranges]
        failure = rstyle.integrate(lambda x: 1 / x, 0, 1, stop_on_error=False)
        return [*map(str, [*areas, failure, rstyle.chol(rstyle.diag(2) + 1)])]

    direct = results()
    for module in "rstyle.solvers.quadrature", "rstyle.matrices.linear_algebra":
        monkeypatch.setattr(
            f"{module}.scipy_extension", lambda folder, _: loading.scipy_extension(folder, "_gone")
        )
    assert results() == direct


@posix
def test_a_forked_process_that_is_first_to_plot_knows_that_it_is_a_worker(in_new_process):
    printed = in_new_process("""
        import os
        if not os.fork():
            from rstyle.graphics.page.workers import is_forked
            print(is_forked())
        else:
            os.wait()
    """)
    assert printed == "True"


def test_fonts_can_still_be_embedded_after_their_library_was_postponed(in_new_process, tmp_path):
    printed = in_new_process(f"""
        setwd({str(tmp_path)!r})
        pdf("first.pdf"); plot(1); dev_off()
        print("fontTools.ttLib.ttFont" in sys.modules)
        from matplotlib import pyplot
        pyplot.rcParams.update({{"ps.fonttype": 42, "pdf.fonttype": 42}})
        plot(1); pyplot.savefig("second.eps"); pyplot.savefig("second.pdf")
    """)
    assert printed == "False"
    assert b"/FontType 42" in (tmp_path / "second.eps").read_bytes()
    assert b"/FontFile2" in (tmp_path / "second.pdf").read_bytes()


def test_help_signatures_and_pickles_need_no_call_first(in_new_process):
    printed = in_new_process("""
        import inspect, pickle
        assert pickle.loads(pickle.dumps(hist)) is hist
        assert list(inspect.signature(uniroot).parameters)[0] == "f"
        assert "def scan(" in inspect.getsource(scan)
        help(t_test)
    """)
    assert "Help on function t_test" in printed and "alternative" in printed
    assert rstyle.t_test.__doc__.splitlines()[0] in printed


def test_the_first_call_labels_its_data_and_suggests_keywords(in_new_process):
    printed = in_new_process("""
        heights = c(1, 2, 4)
        print(t_test(heights).data_name)
        try: read_csv("x.csv", headers=True)
        except TypeError as error: print(error)
    """)
    assert printed.startswith("heights ") and "Did you mean 'header'?" in printed


@pytest.mark.parametrize("call", ["t_test(c(1, 2, 4))", "ts(c(1, 2, 4))", "ISOdate(2020, 2, 29)"])
def test_a_result_from_another_process_finds_its_methods(in_new_process, call):
    result = eval(call, vars(rstyle).copy())
    code = f"import pickle; print(pickle.loads({pickle.dumps(result)!r}))"
    assert in_new_process(code).split() == str(result).split()


@pytest.mark.parametrize("folder", DEFERRED)
def test_a_deferred_folder_lists_only_functions(folder):
    module = import_module(folder)
    assert loading.listed_names(folder) == module.__all__
    assert [name for name in module.__all__ if not inspect.isfunction(getattr(module, name))] == []


@pytest.mark.usefixtures("everything_loaded")
def test_a_formula_form_loads_with_its_function():
    for name, form in FORMULA_FORMS.items():
        if (folder := folder_of(form.function)) in DEFERRED:
            assert name in import_module(folder).__all__


@pytest.mark.usefixtures("everything_loaded")
def test_a_method_loads_with_its_class_or_with_its_generic():
    for generic, methods in _METHODS.items():
        folders = {name: folder_of(function) for name, function in methods.items()}
        folders = {name: at for name, at in folders.items() if at != "rstyle.packages"}  # never deferred
        for name, folder in folders.items():
            printer = _METHODS["print"].get(name)
            if folder in DEFERRED and printer and folder_of(printer) != folder:
                assert set(folders.values()) == {folder}, f"{generic} for {name} may be missed"


@pytest.mark.parametrize("enabled", [True, False])
def test_the_collector_is_left_as_it_was(enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        with pytest.raises(ImportError), loading.collector_paused():
            raise ImportError
        assert gc.isenabled() == enabled
    finally:
        gc.enable()

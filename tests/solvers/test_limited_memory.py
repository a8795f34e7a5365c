"""L-BFGS-B through SciPy's private routine does what it does through `minimize`."""

from types import SimpleNamespace

import pytest

from rstyle import c, optim
from rstyle.solvers import limited_memory
from tests.jit.comparing import exactly


def banana(p):
    return 100 * (p[1] - p[0] ** 2) ** 2 + (1 - p[0]) ** 2


@pytest.fixture(autouse=True)
def tried_afresh():
    limited_memory._routine_works.cache_clear()
    yield
    limited_memory._routine_works.cache_clear()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"lower": -1},
        {"upper": c(0.5, float("inf"))},
        {"lower": c(-2, 0.3), "upper": c(2, 0.3)},
        {"control": {"maxit": 0}},
        {"control": {"maxit": 7, "trace": 1, "REPORT": 2}},
        {"control": {"lmm": 17, "factr": 0}},
        {"control": {"pgtol": 0.1, "parscale": c(2, 0.1)}},
        {"gr": lambda p: c(1, -1)},
    ],
)
def test_both_ways_take_the_same_path(options, monkeypatch, capsys):
    def path():
        points = []
        found = optim(c(-1.2, 1), lambda p: points.append(p) or banana(p), method="L-BFGS-B", **options)
        return exactly(found), exactly(points), capsys.readouterr().out

    assert limited_memory._routine_works()
    direct = path()
    monkeypatch.setattr(limited_memory, "_routine_works", lambda: False)
    assert path() == direct


@pytest.mark.parametrize(
    "module", [None, SimpleNamespace(setulb=lambda memory: None), SimpleNamespace(setulb=lambda *_: None)]
)
def test_minimize_serves_if_the_routine_moves_or_changes(module, monkeypatch):
    direct = optim(c(-1.2, 1), banana, method="L-BFGS-B")
    limited_memory._routine_works.cache_clear()
    monkeypatch.setattr(limited_memory, "scipy_extension", lambda *_: module)
    assert exactly(optim(c(-1.2, 1), banana, method="L-BFGS-B")) == exactly(direct)


def test_only_the_routine_is_held_to_one_thread(monkeypatch):
    counts, seen = [4], set()
    library = SimpleNamespace(
        scipy_openblas_get_num_threads=lambda: counts[-1], scipy_openblas_set_num_threads=counts.append
    )
    monkeypatch.setattr(limited_memory, "_openblas", lambda: library)

    def failing(p):
        seen.add(counts[-1])
        return banana(p) if p[0] < 0 else {}["gone"]

    with pytest.raises(KeyError):
        optim(c(-1.2, 1), failing, method="L-BFGS-B")
    assert (seen, set(counts), counts[-1]) == ({4}, {1, 4}, 4)

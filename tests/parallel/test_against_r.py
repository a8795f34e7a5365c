"""Translated programs print what R prints, whether they run here or on workers."""

from pathlib import Path

import joblib
import pytest

from rstyle.parallel import makeCluster, parSapply
from rstyle.translate import TranslationError
from tests.translate.running import body, printed_with_labels, programs_in

PROGRAMS = programs_in(Path(__file__).parent / "programs")


@pytest.mark.parametrize("title", PROGRAMS)
def test_program(title, packages_r):
    assert printed_with_labels(PROGRAMS[title]) == packages_r.text(PROGRAMS[title])


@pytest.mark.parametrize("title", [title for title in PROGRAMS if "plans" not in title])
def test_program_on_workers(title, packages_r):
    with joblib.parallel_config(n_jobs=2):
        assert printed_with_labels(PROGRAMS[title]) == packages_r.text(PROGRAMS[title])


@pytest.mark.parametrize(
    ("count", "nodes"), [(9, 2), (13, 2), (101, 2), (9, 4), (3, 7), (1001, 8), (5001, 12)]
)
def test_elements_are_dealt_to_nodes_as_in_r(count, nodes, packages_r):
    cl = makeCluster(nodes)
    for number, node in enumerate(cl):
        node.variables = {"NUMBER": number}
    dealt = list(parSapply(cl, range(count), lambda _: globals()["NUMBER"]))
    expected = packages_r.value(f"lengths(parallel::splitIndices({count}, {nodes}))")
    assert [dealt.count(number) for number in range(nodes)] == list(expected)


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("mclapply(1:2, sqrt)", r"add library\(parallel\)"),
        ("library(parallel); future_lapply(1:2, sqrt)", r"add library\(future.apply\)"),
        ("library(parallel); parLapplyLB(makeCluster(2), 1:2, sqrt)", "use future_lapply"),
        ("library(foreach)", "future.apply"),
        ("parallel::makeCluster(2, 'MPI')", "PSOCK"),
    ],
)
def test_refusal(code, advice):
    with pytest.raises(TranslationError, match=advice):
        body(code)

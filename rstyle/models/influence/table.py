"""`influence_measures`: all the measures side by side, with the large ones marked."""

from typing import Any

import numpy as np

from rstyle.distributions.f import qf
from rstyle.frames.construction import as_data_frame
from rstyle.language import r_visible
from rstyle.language.writing import source_lines
from rstyle.models.fits import new_list
from rstyle.models.influence.deletion import Deletions
from rstyle.models.tables import digits_for, labelled_matrix
from rstyle.printing.encodings import write_out
from rstyle.printing.layouts import console_text, default_text
from rstyle.printing.words import words_of
from rstyle.strings.abbreviation import abbreviate
from rstyle.values.attributes import dimnames_of
from rstyle.values.coerce import NA
from rstyle.values.generics import method
from rstyle.values.number_text import format_numbers
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.shaping import strings_from, with_dimnames
from rstyle.values.traits import pure
from rstyle.values.vector import Vector, new_vector
from rstyle.values.visibility import invisible


@pure
def influence_measures(model: Any) -> RList:
    """The matrix `infmat` of DFBETAS, DFFITS, covariance ratios, Cook's distances and leverages.

    `is_inf` marks those that are large, and `summary` shows their rows.

    >>> from rstyle.datasets import cars
    >>> which(rowSums(influence_measures(lm("dist ~ speed", cars)).is_inf) > 0).names
    ['1', '2', '23', '49', '50']
    """
    rows = Deletions(model, "influence_measures")
    rank, count = rows.rank, np.count_nonzero(rows.hat)
    if count <= rank:
        raise ValueError(f"too few cases: influence_measures() needs more than the {rank} coefficients")
    names = ["1_" if name == "(Intercept)" else name for name in rows.coefficient_names]
    names = [f"dfb.{name}" for name in words_of(abbreviate(strings_from(names)))]
    measures = [rows.changes_of_fit(rows.sds), rows.covariance_ratios(rows.sds), rows.cooks_distances()]
    table = rows.labelled(
        np.column_stack([rows.scaled_changes(rows.sds), *measures, rows.hat]),
        [*[0] * rank, NA, 1, NA, 0],
        [*names, "dffit", "cov.r", "cook.d", "hat"],
    )
    *changes, of_fit, ratio, distance, hat = np.asarray(table).T
    spare = count - rank
    large = [abs(change) > 1 for change in changes]
    large += [abs(of_fit) > 3 * np.sqrt(rank / spare), abs(1 - ratio) > 3 * rank / spare]
    large += [distance > qf(0.5, rank, spare), hat > 3 * rank / count]
    flags = np.where(np.isnan(np.asarray(table)), NA, np.column_stack(large))
    marks = with_dimnames(new_vector(flags, "logical"), dimnames_of(table))
    return new_list({"infmat": table, "is.inf": marks, "call": rows.fit.call}, "infl")


def _marks(measures: RList) -> Any:
    return np.asarray(measures.is_inf) == 1


def _heading(title: str, call: Any) -> str:
    return f"{title} of\n\t {' '.join(source_lines(call))} :\n"


@method("print", "infl")
def _measures_text(measures: RList, digits: int | None = None) -> str:
    frame = as_data_frame(measures.infmat)
    frame["inf"] = strings_from(["*" if any(row) else " " for row in _marks(measures).tolist()])
    return f"{_heading('Influence measures', measures.call)}\n{console_text(frame, digits_for(digits, 4))}"


@method("summary", "infl")
def _influential(measures: RList, digits: int | None = None, **_: Any) -> Any:
    """Print the marked rows of the matrix, as R does even if the result is assigned, and give them."""
    digits = max(2, setting("digits") - 5) if digits is None else setting("digits", digits)
    marks, (rows, columns) = _marks(measures), dimnames_of(measures.infmat)
    chosen = np.flatnonzero(marks.any(1))
    table = labelled_matrix(np.asarray(measures.infmat)[chosen], [(rows or [])[at] for at in chosen], columns)
    heading = _heading("Potentially influential observations", measures.call)
    write_out(heading + (f"\n{_marked_text(table, marks[chosen], digits)}\n" if chosen.size else "NONE\n"))
    return r_visible(invisible(table), False) if chosen.size else new_vector(np.empty(0))


def _marked_text(table: Vector, marks: Any, digits: int) -> str:
    texts = np.array(format_numbers(np.asarray(table).round(digits).ravel()), object).reshape(table.shape)
    texts[marks] += "_*"
    return default_text(with_dimnames(new_vector(texts, "character"), dimnames_of(table)), quote=False)

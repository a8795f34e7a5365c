"""`escalc`: each study's effect size, with its large-sample variance.

The formulas are in Borenstein, Hedges, Higgins and Rothstein (2009), Introduction to Meta-Analysis.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rstyle.frames.construction import as_frame
from rstyle.frames.subscripts import take_rows
from rstyle.packages.metafor.arguments import chosen_studies, looked_up, study_labels
from rstyle.printing.words import words_of
from rstyle.values.attributes import attributes_of, set_attributes
from rstyle.values.coerce import NA, Floats, as_choice, as_count, as_flag, as_number, as_vector
from rstyle.values.conditions import warn
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import find_method, inherits, method
from rstyle.values.shaping import strings_from
from rstyle.values.traits import traits
from rstyle.values.vector import Vector, new_vector

MEASURES = ("OR", "RR", "RD", "AS", "PAS", "MD", "SMD")
RAW_DATA = "ai bi ci di n1i n2i m1i m2i sd1i sd2i xi mi ni"
_COMPLEMENTS = {"bi": ("n1i", "ai"), "di": ("n2i", "ci"), "mi": ("ni", "xi")}


def _needed(measure: str, given: dict[str, Any], names: str) -> Floats:
    """A row for each of these arguments. A count of failures may come from the size of its group."""
    columns = {name: as_vector(given[name], name) for name in RAW_DATA.split() if name in given}
    if len(set(map(len, columns.values()))) > 1:
        raise ValueError(f"{', '.join(columns)} must all have the same length")
    for name, (size, events) in _COMPLEMENTS.items():
        if name not in columns and size in columns and events in columns:
            columns[name] = columns[size] - columns[events]
    if absent := [name for name in names.split() if name not in columns]:
        raise TypeError(f"the measure {measure!r} needs {', '.join(absent)}")
    if negative := [
        name for name in names.split() if name not in ("m1i", "m2i") and (columns[name] < 0).any()
    ]:
        raise ValueError(f"'{negative[0]}' cannot be negative, nor a count larger than its group")
    return np.array([columns[name] for name in names.split()])


def _of_counts(measure: str, cells: Floats, add: Any, to: str, drop00: bool) -> tuple[Floats, Floats]:
    if as_flag(drop00, "drop00") and measure != "PAS":
        cells = np.where((cells[0] + cells[2] == 0) | (cells[1] + cells[3] == 0), np.nan, cells)
    has_zero = (cells == 0).any(0)
    where = {"only0": has_zero, "all": True, "if0all": has_zero.any(), "none": False}
    add = (0 if measure in ("AS", "PAS") else 0.5) if add is None else as_number(add, "add")
    cells = cells + add * where[as_choice(to, "to", list(where))]
    sizes = cells[::2] + cells[1::2]
    risks = cells[::2] / sizes
    if measure == "OR":
        return np.log(cells[0] * cells[3] / (cells[1] * cells[2])), (1 / cells).sum(0)
    if measure == "RR":
        return np.log(risks[0] / risks[1]), (1 / cells[::2] - 1 / sizes).sum(0)
    if measure == "RD":
        return risks[0] - risks[1], (risks * (1 - risks) / sizes).sum(0)
    angles = np.arcsin(np.sqrt(risks))
    return angles[0] - (angles[1] if measure == "AS" else 0), (1 / (4 * sizes)).sum(0)


def _of_means(measure: str, columns: Floats) -> tuple[Floats, Floats]:
    m1, m2, sd1, sd2, n1, n2 = columns
    if measure == "MD":
        return m1 - m2, sd1**2 / n1 + sd2**2 / n2
    df = n1 + n2 - 2
    pooled = np.sqrt(((n1 - 1) * sd1**2 + (n2 - 1) * sd2**2) / df)
    gammas = [math.lgamma(m / 2) - math.lgamma((m - 1) / 2) if m > 1 else math.nan for m in df.tolist()]
    hedges_g = np.exp(gammas) / np.sqrt(df / 2) * (m1 - m2) / pooled
    return hedges_g, 1 / n1 + 1 / n2 + hedges_g**2 / (2 * (n1 + n2))


def effect_sizes(measure: Any, given: dict[str, Any], add: Any, to: str, drop00: bool) -> tuple[Any, ...]:
    """The estimates, their variances and the studies' sizes."""
    if not isinstance(measure, str) or measure not in MEASURES:
        raise ValueError(f"rstyle does not have the measure {measure!r}; it has {', '.join(MEASURES)}")
    with np.errstate(all="ignore"):
        if measure in ("MD", "SMD"):
            columns = _needed(measure, given, "m1i m2i sd1i sd2i n1i n2i")
            (yi, vi), sizes = _of_means(measure, columns), columns[4:].sum(0)
        else:
            cells = _needed(measure, given, "xi mi" if measure == "PAS" else "ai bi ci di")
            (yi, vi), sizes = _of_counts(measure, cells, add, to, drop00), cells.sum(0)
    if np.isinf([yi, vi]).any():
        warn("Some 'yi' and/or 'vi' values equal to +-Inf. Recoded to NAs.")
    is_known = np.isfinite(yi) & np.isfinite(vi)
    return np.where(is_known, yi, NA), np.where(is_known, vi, NA), sizes


@traits(effects=True, in_data=f"{RAW_DATA} slab subset", choices={"measure": MEASURES})
def escalc(
    measure: str,
    ai: Any = None,
    bi: Any = None,
    ci: Any = None,
    di: Any = None,
    n1i: Any = None,
    n2i: Any = None,
    *,
    m1i: Any = None,
    m2i: Any = None,
    sd1i: Any = None,
    sd2i: Any = None,
    xi: Any = None,
    mi: Any = None,
    ni: Any = None,
    data: Any = None,
    slab: Any = None,
    subset: Any = None,
    add: float | None = None,
    to: str = "only0",
    drop00: bool = False,
    var_names: Any = ("yi", "vi"),
    append: bool = True,
    digits: int = 4,
) -> DataFrame:
    """The data with two more columns: each study's effect size `yi`, and its sampling variance `vi`.

    "OR", "RR", "RD" and "AS" take the cells of 2 x 2 tables, "PAS" takes `xi` events and `mi` others, and
    "MD" and "SMD" take two groups' means, standard deviations and sizes. `add` goes to each cell of a table
    that has a zero: by default 1/2, or nothing for the arcsine measures.
    A string is R code about the columns of `data`.

    >>> print_(escalc("OR", ai=7, bi=93, ci=15, di=85).vi)
    [1] 0.2320412
    """
    arguments = locals()
    frame = None if data is None else as_frame(data)
    given = looked_up(frame, {name: arguments[name] for name in (*RAW_DATA.split(), "slab")})
    yi, vi, sizes = effect_sizes(measure, given, add, to, drop00)
    if len(names := words_of(var_names)) != 2 or names[0] == names[1]:
        raise ValueError("'var_names' must be two different names")
    rows, labels = chosen_studies(subset, frame, len(yi)), study_labels(given.get("slab"), None, len(yi))
    notes = {"ni": new_vector(sizes[rows])}
    if labels:
        notes["slab"] = strings_from([labels[at] for at in rows])
    columns = [new_vector(yi[rows], None, notes | {"measure": strings_from([measure])}), new_vector(vi[rows])]
    result = new_frame(columns, names)
    if frame is not None and as_flag(append, "append"):
        if frame._rows.count != len(yi):
            raise ValueError(f"'data' has {frame._rows.count} rows, for {len(yi)} studies")
        kept = take_rows(frame, rows)
        merged = dict(zip([*kept._names, *names], [*kept._values, *columns], strict=True))
        result = new_frame(list(merged.values()), list(merged), None if subset is None else kept._rows)
    return set_attributes(
        result,
        {
            "class": ("escalc", "data.frame"),
            "digits": np.float64(as_count(digits, "digits")),
            "yi.names": strings_from(names[:1]),
            "vi.names": strings_from(names[1:]),
        },
    )


@method("rows taken", "escalc")
def _keep_notes(whole: DataFrame, part: DataFrame, positions: Any) -> None:
    """The labels and sizes that the estimates carry follow their rows."""
    if (name := effect_names(whole)[0]) in part._names:
        notes = dict(attributes_of(whole[name]))
        for key in notes.keys() & {"ni", "slab"}:
            notes[key] = notes[key][positions]
        set_attributes(part[name], notes)


@method("cbind", "escalc")
def _with_more_columns(values: Sequence[Any], keywords: dict[str, Any]) -> Any:
    joined = find_method("cbind", new_frame([], []))(values, keywords)
    notes = attributes_of(next(x for x in (*values, *keywords.values()) if inherits(x, "escalc")))
    return set_attributes(
        joined, {name: notes.get(name) for name in ("class", "digits", "yi.names", "vi.names")}
    )


def effect_names(x: DataFrame) -> list[str]:
    return [words_of(attributes_of(x).get(f"{name}.names", name))[0] for name in ("yi", "vi")]


def effects_of(x: DataFrame) -> tuple[Vector, Vector]:
    """The estimates and variances in a result of `escalc`."""
    yi, vi = effect_names(x)
    return x[yi], x[vi]

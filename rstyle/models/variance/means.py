"""`model_tables`: each term's effects or means, cell by cell."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from rstyle.models.design import as_categories
from rstyle.models.fits import decomposition_of, held, new_list, terms_of
from rstyle.models.linear.summary import residual_variance
from rstyle.models.tables import labelled_matrix, named
from rstyle.printing.layouts import console_text, default_text
from rstyle.printing.words import words_of
from rstyle.strings.formatting import zapsmall
from rstyle.values.attributes import classed, dimlabels_of, dimnames_of, names_of, set_attributes
from rstyle.values.coerce import NA, Floats, as_choice, as_flag
from rstyle.values.conditions import warn
from rstyle.values.generics import inherits, method
from rstyle.values.number_text import format_numbers
from rstyle.values.rlist import RList
from rstyle.values.settings import setting
from rstyle.values.traits import UNDECLARED
from rstyle.values.vector import Vector


class Cells(NamedTuple):
    """A term of factors: a number for each combination of their levels, and how many rows have it."""

    values: Vector
    counts: Vector
    variance: float
    """That of the residuals in the term's stratum."""


def _projections(fit: RList) -> dict[int, Floats]:
    """What each term adds to the fitted values of those before it, by its number. The intercept has 0."""
    decomposition = decomposition_of(fit)
    solution = decomposition.solution
    assign = np.array(decomposition.design.assign, int)[decomposition.solution.kept]
    x = decomposition.design.matrix[:, solution.kept]
    return {
        term: x @ (solution.inverse @ (solution.effects * (assign == term)))
        for term in dict.fromkeys(assign.tolist())
    }


def _parts(fit: RList) -> tuple[dict[int, Floats], dict[int, float]]:
    """Each term's projection on the data's rows, and the residual variance of its stratum."""
    if not inherits(fit, "aovlist"):
        if held(fit, "weights") is not None:
            raise ValueError("tables of means are not available for a weighted fit")
        projections = _projections(fit)
        return projections, dict.fromkeys(projections, residual_variance(fit))
    (rotation, strata), projections, variances = fit._attributes["error.qr"], {}, {}
    for at, stratum in zip(np.unique(strata), fit, strict=True):
        for term, part in _projections(stratum).items():
            if term in projections:
                label = terms_of(stratum).expansion.term_labels[term - 1]
                raise ValueError(
                    f"tables of means need each term in one stratum, but {label!r} is in several"
                )
            rotated = np.zeros(strata.size)
            rotated[strata == at] = part
            projections[term] = rotation.qy(rotated) if term else np.full(strata.size, part[0])
            variances[term] = residual_variance(stratum)
    return dict(sorted(projections.items())), variances


def term_cells(fit: RList, are_means: bool) -> tuple[dict[str, Cells], float | None]:
    """The cells of each term of factors, by its label; and the grand mean, if there is an intercept."""
    if not inherits(fit, "aov") and not inherits(fit, "aovlist"):
        raise TypeError("a fit by aov() is needed; after lm(), write aov(fit)")
    if inherits(fit, "mlm"):
        raise ValueError("means and their differences need a fit of one response; fit each column on its own")
    is_list = inherits(fit, "aovlist")
    terms, frame = (fit._attributes[name] if is_list else held(fit, name) for name in ("terms", "model"))
    expansion, (projections, variances), found = terms.expansion, _parts(fit), {}
    for number in filter(None, projections):
        term, label = expansion.terms[number - 1], expansion.term_labels[number - 1]
        factors: list[Any] = [as_categories(frame._values[at]) for at in sorted(term)]
        if any(factor is None for factor in factors):
            warn(f"non-factors ignored: {label}")
            continue
        inner = (
            [at for at in projections if not at or expansion.terms[at - 1] <= term] if are_means else [number]
        )
        shape = [len(factor.levels) for factor in factors]
        cells = np.ravel_multi_index([factor.codes for factor in factors], shape)
        counts = np.bincount(cells, minlength=np.prod(shape))
        totals = np.bincount(cells, sum(projections[at] for at in inner), counts.size)
        values = np.where(counts, totals / np.maximum(counts, 1), NA)
        labels: Any = {
            "dimnames": [f.levels for f in factors],
            "dimlabels": [expansion.names[at] for at in sorted(term)],
        }
        found[label] = Cells(
            Vector(values.reshape(shape), **labels),
            Vector(counts.reshape(shape), **labels),
            variances[number],
        )
    return found, float(projections[0][0]) if 0 in projections else None


@UNDECLARED
def model_tables(x: Any, type: str = "effects", se: bool = False, cterms: Any = None) -> RList:
    """Tables of the "effects" or the "means" of an `aov` fit's terms, or of those in `cterms`.

    `se` adds standard errors, if the design is balanced.

    >>> from rstyle.datasets import PlantGrowth
    >>> model_tables(aov("weight ~ group", PlantGrowth), "means").tables.group
    group
     ctrl  trt1  trt2
    5.032 4.661 5.526
    """
    type = as_choice(type, "type", ("effects", "means"))
    cells, mean = term_cells(x, type == "means")
    if cterms is not None:
        for label in set(wanted := words_of(cterms)) - cells.keys():
            raise ValueError(f"'cterms' has {label!r}, but the terms of factors are {list(cells)}")
        cells = {label: each for label, each in cells.items() if label in wanted}
    tables: dict[str, Any] = {"Grand mean": np.float64(mean)} if type == "means" and mean is not None else {}
    tables |= {label: classed(each.values, "mtable") for label, each in cells.items()}
    counts = {label: x.counts if np.ptp(x.counts) else np.ravel(x.counts)[0] for label, x in cells.items()}
    is_balanced = not any(map(np.ndim, counts.values()))
    fields = {
        "tables": new_list(tables),
        "n": Vector(list(counts.values()), list(counts)) if is_balanced else new_list(counts),
    }
    if as_flag(se, "se") and not is_balanced:
        warn("Design is unbalanced, so there are no standard errors")
    elif se and type == "means" and inherits(x, "aovlist"):
        warn("standard errors of means are not available with Error()")
    elif se:
        factor = 2 if type == "means" else 1  # a difference of two means has twice the variance of one
        fields["se"] = new_list(
            {label: np.sqrt(factor * x.variance / counts[label]) for label, x in cells.items()}
        )
    return set_attributes(new_list(fields, "tables_aov", "list.of"), {"type": type})


def _texts(table: Any, numbers: Floats, first: list[str] | None = None) -> Vector:
    dimnames = [first or dimnames_of(table)[0], *dimnames_of(table)[1:]]
    texts = np.array(format_numbers(numbers.ravel()), object).reshape(numbers.shape)
    return Vector(texts, dimnames=dimnames, dimlabels=dimlabels_of(table))


@method("print", "mtable")
def _table_text(table: Vector, digits: int | None = None, counts: Any = None) -> str:
    numbers, rows, digits = np.asarray(table), dimnames_of(table)[0] or [], digits or setting("digits")
    if counts is not None:  # a row of counts follows each row of values
        if table.ndim == 1:
            return console_text(labelled_matrix(np.array([numbers, counts]), ["", "rep"], rows), digits)
        numbers = np.stack([numbers, np.asarray(counts)], axis=1).reshape(-1, *table.shape[1:])
        rows = [name for row in rows for name in (row, "rep")]
    rounded = np.asarray(zapsmall(numbers, digits))
    if table.ndim == 1:
        return console_text(classed(Vector(rounded, rows, dimlabels=dimlabels_of(table)), "table"))
    return default_text(_texts(table, rounded, rows), quote=False)


def _tables_lines(x: RList, digits: int) -> Iterator[str]:
    type = x._attributes["type"]
    yield f"Tables of {type}"
    for label, table in zip(names_of(x.tables) or [], x.tables, strict=True):
        if label == "Grand mean":
            yield f"{label}\n{console_text(named(np.array([table]), ['']))}"
        else:
            yield f"\n {label} \n{_table_text(table, digits, x.n[label] if np.ndim(x.n[label]) else None)}"
    if (errors := held(x, "se")) is not None:
        yield f"\nStandard errors {'for differences of means' if type == 'means' else 'of effects'}"
        cells = np.array([format_numbers(list(errors), digits), format_numbers(x.n)], object)
        yield default_text(
            Vector(cells, dimnames=[["", "replic."], names_of(errors)]), quote=False, right=True
        )


@method("print", "tables_aov")
def _tables_text(x: RList, digits: int | None = None) -> str:
    return "\n".join(_tables_lines(x, 4 if digits is None else digits))

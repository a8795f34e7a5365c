"""Arguments that describe the studies, which may be R code about the columns of the data."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rstyle.frames.model_frames import chosen_rows, in_data
from rstyle.language.formulas import Formula
from rstyle.language.lookup import Scope, as_table
from rstyle.printing.words import words_of
from rstyle.values.attributes import attributes_of
from rstyle.values.coerce import Floats, as_number, as_vector
from rstyle.values.frame import new_frame
from rstyle.values.row_names import RowNames


def looked_up(data: Any, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The values of those that were given. Names are sought in the data, then where the call stands."""
    given = {name: value for name, value in arguments.items() if value is not None}
    if any(isinstance(value, str | Formula) for value in given.values()):
        scope = Scope((as_table(data, "data"), *Scope.of_caller().tables))
        given = {name: in_data(value, scope, None) for name, value in given.items()}
    return {name: value for name, value in given.items() if value is not None}


def chosen_studies(subset: Any, data: Any, count: int) -> Any:
    """The positions in a subset. R code counts from 1, and a Python value from 0."""
    if (value := looked_up(data, {"subset": subset}).get("subset")) is None:
        return np.arange(count)
    rows = chosen_rows(value, new_frame([], [], RowNames(count)), isinstance(subset, str | Formula))
    return rows[rows >= 0]


def per_study(value: Any, name: str, count: int) -> Floats:
    """A number for each study, or one for all."""
    numbers = as_vector(value, name)
    if len(numbers) not in (1, count):
        raise ValueError(f"'{name}' has {len(numbers)} values, for {count} studies")
    return np.resize(numbers, count)


def variances_from(vi: Any, sei: Any, count: int) -> Floats:
    if vi is None and sei is None:
        raise TypeError("the sampling variances 'vi' or the standard errors 'sei' are needed")
    spreads = per_study(sei, "sei", count) if vi is None else per_study(vi, "vi", count)
    if (spreads < 0).any():
        raise ValueError("'vi' and 'sei' cannot be negative")
    return spreads**2 if vi is None else spreads


def study_labels(slab: Any, yi: Any, count: int) -> list[str] | None:
    """The labels that are given, or else those that `escalc` left on the estimates. Repeats are numbered."""
    if slab is None:
        kept = attributes_of(yi).get("slab")
        return words_of(kept) if kept is not None and len(kept) == count else None
    if len(labels := words_of(slab)) != count:
        raise ValueError(f"'slab' has {len(labels)} labels, for {count} studies")
    places: dict[str, list[int]] = {}
    for at, label in enumerate(labels):
        places.setdefault(label, []).append(at)
    for label, repeats in places.items():
        for number, at in enumerate(repeats if len(repeats) > 1 else [], 1):
            labels[at] = f"{label}.{number}"
    return labels


def measure_of(yi: Any) -> str:
    return words_of(attributes_of(yi).get("measure", "GEN"))[0]


def as_level(level: Any) -> float:
    """A confidence level as a proportion, from either 95 or 0.95."""
    if not 0 < (number := as_number(level, "level")) < 100:
        raise ValueError("'level' must be a percentage between 0 and 100")
    return number / 100 if number >= 1 else number


def transformed(transf: Any, values: Any) -> Floats:
    """The function at each value. It is given one at a time, as in R."""
    values = np.asarray(values, float)
    if transf is None:
        return np.array(values)
    if not callable(transf):
        raise TypeError("'transf' and 'atransf' must be functions, such as exp")
    return np.reshape([as_number(transf(x), "the transformed value") for x in values.ravel()], values.shape)

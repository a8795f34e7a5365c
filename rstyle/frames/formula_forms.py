"""`aggregate` and `split`, with a formula."""

from typing import Any

from rstyle.frames.grouping import aggregate
from rstyle.frames.missing import na_omit
from rstyle.frames.model_frames import as_data, build_model, data_names
from rstyle.language.formulas import Formula, joined, read_formula
from rstyle.language.terms import Expansion
from rstyle.values.attributes import dimnames_of
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.keywords import formula_form
from rstyle.values.quoted import Symbol, is_named
from rstyle.values.rlist import RList
from rstyle.vectors.factors import split


@formula_form(aggregate, "x by")
def _aggregate(
    formula: Any,
    data: Any = None,
    FUN: Any = None,
    *args: Any,
    subset: Any = None,
    na_action: Any = na_omit,
    **options: Any,
) -> Any:
    formula, data = read_formula(formula), as_data(data)
    if formula.left is None:
        raise ValueError("the formula must have the form 'y ~ groups', with both sides")
    if is_named(formula.left, "."):  # each column keeps its type, where R's cbind would make codes of factors
        groups = Expansion(None, formula.right, None, False).names
        if data is None or not (others := [name for name in data_names(data) if name not in groups]):
            raise ValueError("a '.' on the left stands for the other columns of 'data', and there are none")
        both = Formula([joined([formula.right, *map(Symbol, others)])], formula.scope)
        model = build_model(both, data, subset, na_action)
        values = new_frame(model.columns[len(groups) :], others, model.frame._rows)
        keys = RList(model.columns[: len(groups)], groups)
    else:
        model = build_model(formula, data, subset, na_action)
        values, keys = _responses(model.columns[0], model.names[0]), RList(model.columns[1:], model.names[1:])
    return aggregate(values, keys, FUN, *args, **options)


def _responses(left: Any, name: str) -> DataFrame:
    if left.ndim == 1:
        return new_frame([left], [name])
    names = [own or f"V{at}" for at, own in enumerate(dimnames_of(left)[1] or [""] * left.shape[1], 1)]
    return new_frame([left[:, at] for at in range(len(names))], names)


@formula_form(split, "x f", is_first=False)
def _split(formula: Any, data: Any, drop: bool = False, sep: str = ".") -> RList:
    model = build_model(formula, data, na_action=None)
    model.require("'~ groups'", response=False)
    return split(data, model.frame, drop, sep)

"""The parts of a model, from its formula or from its fit: terms, frame, matrix and response."""

from typing import Any

from rstyle.frames.model_frames import as_data, build_model, data_names, without_unused_levels
from rstyle.language.formulas import Formula, read_formula
from rstyle.language.lookup import as_table
from rstyle.language.terms import Terms, expand
from rstyle.language.writing import source_lines
from rstyle.models.design import build_design
from rstyle.models.fits import decomposition_of, held, rows_of, terms_of
from rstyle.models.linear.prediction import with_levels
from rstyle.printing.layouts import console_text
from rstyle.printing.words import words_of
from rstyle.values.atoms import copy_of
from rstyle.values.attributes import attributes_of, dimnames_of, set_attributes
from rstyle.values.coerce import as_flag
from rstyle.values.frame import DataFrame, new_frame
from rstyle.values.generics import inherits, method
from rstyle.values.quoted import Call
from rstyle.values.rlist import RList
from rstyle.values.settings import SETTINGS
from rstyle.values.shaping import with_dimnames
from rstyle.values.traits import UNDECLARED, pure, traits
from rstyle.values.vector import Vector


@UNDECLARED
def terms(x: Any, *, data: Any = None, keep_order: bool = False) -> Terms:
    """A formula expanded into its terms, or the terms of a fit or a model frame.

    Its attributes include `term_labels`, `factors` and `intercept`. A dot means the columns of `data`.

    >>> terms("y ~ (a + b + c)^2 - a:c").term_labels
    [1] "a"   "b"   "c"   "a:b" "b:c"
    """
    if isinstance(x, RList):
        found = attributes_of(x).get("terms") if isinstance(x, DataFrame) or not x.names else held(x, "terms")
        if not isinstance(found, Terms):
            raise TypeError("terms() needs a formula, a fitted model or a model frame")
        return found
    if isinstance(formula := read_formula(x), Terms):
        return formula
    columns = None if data is None else data_names(as_data(data))
    return Terms(formula, expand(formula, columns, as_flag(keep_order, "keep_order")))


@UNDECLARED
def delete_response(termobj: Any) -> Terms:
    """The terms without their left side, as new data needs them.

    >>> formula(delete_response(terms("y ~ a + b")))
    ~a + b
    """
    return terms(termobj).without_response()


@method("formula", "lm", "terms", "summary.lm")
def _formula(x: Any) -> Formula:
    found = terms(x)
    return Formula(found.arguments, found.scope)


@method("print", "terms")
def _terms_text(x: Terms, digits: int | None = None, **_: Any) -> str:
    shown = {name: value for name, value in attributes_of(x).items() if name != "class"}
    parts = (f'attr(,"{name}")\n{console_text(value)}' for name, value in shown.items())
    return "\n".join([*source_lines(Call("~", x.arguments)), *parts])


@traits(effects=True, in_data="subset weights offset")
def model_frame(
    formula: Any,
    data: Any = None,
    subset: Any = None,
    na_action: Any = "na.omit",
    drop_unused_levels: bool = False,
    xlev: Any = None,
    *,
    weights: Any = None,
    offset: Any = None,
) -> DataFrame:
    """The formula's variables as a data frame, or those of a fit.

    Names are looked up in `data`, then where the call stands. `subset` is a condition in R's syntax, or a
    subscript. `na_action` deals with incomplete rows, and `xlev` lists the levels that factors must have.

    >>> model_frame("log2(y) ~ g", data_frame(y=c(2, NA, 8, 1), g=c("a", "b", "c", "d")), subset="y > 1")
      log2(y) g
    1       1 a
    3       3 c
    """
    if inherits(formula, "lm"):
        if data is None:
            return held(formula, "model").copy()  # type: ignore[no-any-return]
        formula, xlev = terms_of(formula), held(formula, "xlevels")
    model = build_model(formula, data, subset, na_action, {"weights": weights, "offset": offset})
    frame = model.frame
    if as_flag(drop_unused_levels, "drop_unused_levels"):
        frame._values[:] = map(without_unused_levels, frame._values)
    for name, levels in as_table(xlev, "xlev").items():
        if (at := frame._exact(name)) is not None:
            frame._values[at] = with_levels(frame[at], name, words_of(levels))
    return set_attributes(frame, {"terms": model.terms})


@UNDECLARED
def model_matrix(object: Any, data: Any = None, contrasts_arg: Any = None, xlev: Any = None) -> Vector:
    """The columns that a formula or a fit regresses on. `contrasts_arg` is as `contrasts` in `lm`.

    >>> model_matrix("~ x * g", data_frame(x=c(2, 5), g=c("a", "b")))[:, :]
      (Intercept) x gb x:gb
    1           1 2  0    0
    2           1 5  1    5
    """
    if inherits(object, "lm"):
        if data is None:
            return decomposition_of(object).design.labelled(rows_of(object).texts())
        contrasts_arg = held(object, "contrasts")
    elif "terms" in attributes_of(data):  # whose columns are the variables, already evaluated
        expansion = terms(object, data=data).expansion
        if all(name in data for name in expansion.names):
            frame = new_frame([data[name] for name in expansion.names], expansion.names, data._rows)
            return build_design(expansion, frame, contrasts_arg).labelled(frame._rows.texts())
    frame = model_frame(object, data, na_action=SETTINGS["na_action"], xlev=xlev)
    return build_design(terms(frame).expansion, frame, contrasts_arg).labelled(frame._rows.texts())


@pure
def model_response(data: Any) -> Any:
    """The left side of a model frame, labelled by its rows.

    >>> model_response(model_frame("sqrt(y) ~ 1", data_frame(y=c(4, 9))))
    1 2
    2 3
    """
    if not terms(data).expansion.response:
        return None
    column = data[0].copy()
    if column.ndim > 1:
        return with_dimnames(column, [data._rows.texts(), dimnames_of(column)[1]])
    return set_attributes(column, {"names": data._rows.texts()})


@pure
def offset(object: Any) -> Any:
    """In a formula, a part of the linear predictor whose coefficient is 1. Elsewhere, the value itself.

    >>> coef(lm("y ~ offset(x)", data_frame(x=c(1, 2), y=c(11, 14))))
    (Intercept)
             11
    """
    return copy_of(object)

"""When a Vector's subscripts pick what R's do, and what reading and assigning with them give.

Python counts from 0, takes a negative subscript from the end, raises past the end, and drops the name of a
single element. R leaves out, gives NA or grows, and keeps the name.
"""

import math
from typing import NamedTuple

from rstyle.language.syntax import Call, Name, Node, Number, Text, is_call, unwrapped
from rstyle.translate.analysis.facts import (
    ANY_LIST,
    ANYTHING,
    ARRAY,
    ATOMIC,
    CLASSED,
    DOUBLE,
    FLAT,
    FOLLOWS_R,
    FOREIGN,
    GRID,
    INTEGER,
    LIST,
    LOGICAL,
    NULL,
    NUMBER,
    NUMERIC,
    OTHER,
    SCALAR,
    SINGLE,
    STRING,
    TEXT,
    UNKNOWN,
    VECTOR,
    Extent,
    Facts,
    asked_for,
    join,
    pool,
)
from rstyle.translate.analysis.operators import rises
from rstyle.translate.analysis.plan import Form, Plan
from rstyle.translate.analysis.spans import ANY_LENGTH, Span

_SLICES = (Form.RUN, Form.AFTER, Form.BUT_LAST, Form.ALL)
_MOST_FIELDS = 50


class Selection(NamedTuple):
    """What one subscript picks along one axis."""

    form: Form
    length: Extent
    inside: bool
    """Whether it is sure to pick neither NA nor past the end."""


def _reaches_at_most(index: Facts, axis: Extent) -> bool:
    by_size = index.limit and index.limit.size is axis.size and index.limit.offset <= 0
    return bool(by_size) or index.span.high <= axis.span.low


def _select(node: Node | None, axis: Extent, stops_past_end: bool, plan: Plan) -> Selection:
    """`stops_past_end` is for `[[` and for the axes of a matrix, where R raises as Python does."""
    if node is None:
        return Selection(Form.ALL, axis, True)
    index, node, some = plan.of(node).in_general(), unwrapped(node), Extent(Span(0, axis.span.high))
    if index.kinds == LOGICAL and (index.length.equals(axis) or index.length.span.high <= axis.span.low):
        return Selection(Form.MASK if index.held_as(ARRAY) else Form.HELPER, some, not index.missing)
    if index.kinds == LOGICAL and stops_past_end and index.held_as(VECTOR):
        return Selection(Form.MASK, some, not index.missing)
    if index.only(TEXT, FLAT):
        is_name = stops_past_end and index.held_as(STRING | VECTOR)
        return Selection(Form.NAME if is_name else Form.HELPER, index.length, stops_past_end)
    if not index.only(NUMBER, FLAT):
        return Selection(Form.HELPER, UNKNOWN, False)
    if is_call(node, "-") and len(node.operands) == 1 and index.span.high <= 0 and not index.missing:
        return _left_out(unwrapped(node.operands[0]), axis, plan)
    if index.span.low < 1:
        return Selection(Form.HELPER, UNKNOWN, False)
    fits = _reaches_at_most(index, axis)
    inside, form = (
        (fits or (stops_past_end and index.span.high < math.inf)) and not index.missing,
        Form.HELPER,
    )
    if inside and not index.fractional and index.held_as(SCALAR):
        form = Form.POSITION
    elif inside and not index.fractional and (index.held_as(VECTOR) or not stops_past_end):
        is_run = fits and is_call(node, ":") and rises(*map(plan.of, node.operands))
        form = Form.RUN if is_run else Form.POSITIONS
    return Selection(form, index.length, inside)


def _left_out(dropped: Node, axis: Extent, plan: Plan) -> Selection:
    facts, form = plan.of(dropped), Form.HELPER
    left = Span(max(axis.span.low - facts.length.span.high, 0), axis.span.high)
    first = dropped.operands[0] if is_call(dropped, ":") else dropped
    parts = dropped.operands if isinstance(dropped, Call) and not plan.effects.get(dropped) else [dropped]
    if isinstance(first, Number) and first.value == 1 and facts.span.low == 1 and not facts.fractional:
        form, left = Form.AFTER, Span(left.low, max(left.high - facts.length.span.low, 0))
    elif (
        facts.is_whole and asked_for(facts).equals(axis) and all(isinstance(x, Name | Number) for x in parts)
    ):
        form, left = Form.BUT_LAST, Span(left.low, max(left.high - 1, 0))
    return Selection(form, Extent(left), True)


def _selections(node: Call, x: Facts, subscripts: list[Node | None], plan: Plan) -> list[Selection]:
    axes = [x.length] if len(subscripts) == 1 else [x.rows, x.columns, *[UNKNOWN] * len(subscripts)]
    stops = len(subscripts) > 1 or node.name.startswith("[[")
    picks = [_select(subscript, axis, stops, plan) for subscript, axis in zip(subscripts, axes, strict=False)]
    plan.forms.update({(node, position): pick.form for position, pick in enumerate(picks)})
    return picks


def _is_scalar(pick: Selection, subscript: Node | None, plan: Plan) -> bool:
    return bool(pick.form in (Form.POSITION, Form.NAME) and subscript and plan.of(subscript).held_as(SCALAR))


def _python_agrees(node: Call, x: Facts, picks: list[Selection], scalars: list[bool], plan: Plan) -> bool:
    """Whether Python picks the same cells, in the same layout."""
    if not picks or any(pick.form is Form.HELPER for pick in picks):
        return False
    if len(picks) == 1:  # on a matrix, Python's single subscript picks rows, unless it is a matrix of flags
        is_grid = picks[0].form is Form.MASK and plan.of(node.operands[1]).held_as(GRID)
        return x.only(ATOMIC, ARRAY if is_grid else VECTOR)
    if x.kinds & NULL or (all(scalars) and not x.only(ATOMIC)):  # whatever else is no matrix raises in both
        return False
    if x.holders & CLASSED and not (picks[0].form is Form.ALL and scalars == [False, True]):
        return False  # of a data frame, only a column is sure to be R's
    vectors = [
        pick for pick, scalar in zip(picks, scalars, strict=True) if not (scalar or pick.form in _SLICES)
    ]
    return not vectors or (len(vectors) == 1 and (len(picks) == 2 or not any(scalars)))  # or they pair off


def _is_long(pick: Selection) -> bool:
    """R names a single cell otherwise. A whole row or column is taken to be longer, if it may be."""
    return (pick.length.span.high if pick.form is Form.ALL else pick.length.span.low) > 1


def read(node: Call, x: Facts, may_view: bool, plan: Plan) -> Facts:
    """`x[...]` and `x[[...]]`."""
    subscripts = [value for name, value, _ in node.arguments[1:] if not name]
    picks = _selections(node, x, subscripts, plan)
    scalars = [_is_scalar(pick, each, plan) for pick, each in zip(picks, subscripts, strict=True)]
    axes = [pick for pick, scalar in zip(picks, scalars, strict=True) if not scalar]
    is_view = bool(axes) and all(pick.form in _SLICES for pick in axes)
    is_vector = all(not each or plan.of(each).held_as(ARRAY) for each in subscripts)
    named, drops = x.named and node.name == "[", len(subscripts) == len(node.arguments) - 1
    may_drop = drops and len(picks) > 1 and len(axes) > 1 and any(pick.length.span.has(1) for pick in axes)

    if len(picks) == 1:
        suits = drops and (not named or is_vector or is_view)
    elif drops:
        suits = not named or any(_is_long(pick) for pick in axes)
    else:
        suits = not any(scalars) and plan.of(node.operands[-1]).span == (0, 0)
    suits = suits and (node.name == "[" or not axes) and (may_view or not is_view)
    is_item = node.name == "[[" and x.kinds == LIST and x.held_as(OTHER) and scalars == [True]
    plain = plan.allow(
        node,
        (suits and _python_agrees(node, x, picks, scalars, plan))
        or (is_item and picks[0].form is Form.POSITION),
    )
    plan.forms[node] = Form.DROPPED if plain and may_drop else plan.forms[node]

    if not x.only(ATOMIC) or not picks:
        if len(picks) > 1 and plain and not may_drop:
            return x._replace(
                holders=x.holders & FOLLOWS_R | VECTOR,
                length=UNKNOWN,
                rows=UNKNOWN,
                columns=UNKNOWN,
                fields=(),
            )
        return (ANY_LIST if x.only(LIST, OTHER) and node.name == "[" else ANYTHING)._replace(
            volatile=x.volatile
        )
    limit = x.limit if x.limit and not x.limit.exact else None
    elements = x.elements()._replace(limit=limit, missing=x.missing or not all(pick.inside for pick in picks))
    elements = elements._replace(narrow=elements.narrow or bool(x.kinds & LOGICAL))
    if node.name == "[[" or (not axes and (plain or not named)):
        return elements.scalar()
    if len(picks) == 1 and picks[0].form is not Form.ALL:  # `r_index` gives one element bare
        is_whole_vector = plain and (is_vector or is_view)
        result = (elements.vector if is_whole_vector else elements.flat)(picks[0].length, named)
    elif len(picks) > 1 and len(axes) < 2 and drops:
        result = (elements.vector if plain else elements.flat)(axes[0].length if axes else SINGLE, named)
    elif len(axes) == len(picks) == 2 and not may_drop:
        result = elements.matrix(axes[0].length, axes[1].length, named)
    else:
        result = (
            elements.array(named)
            if plain and not may_drop
            else join(elements.array(named), elements.scalar())
        )
    return result.viewing(x) if is_view and plain else result


def read_field(node: Call, x: Facts, plan: Plan) -> Facts:
    """`x$name`, and `x[["name"]]` of a list."""
    name = node.operands[1]
    known = x.field(name.value) if isinstance(name, Text) else None
    plan.allow(node, known is not None)
    return (known or ANYTHING)._replace(shares=FOREIGN, volatile=x.volatile)


def _can_hold(x: Facts, value: Facts) -> bool:
    """Whether x's storage takes the value as it is. Its type then changes as in R."""
    if x.kinds == TEXT:
        return value.only(ATOMIC)
    if not (x.only(NUMERIC) and value.only(NUMERIC)):
        return False
    return not x.narrow or (
        not value.missing and value.only(LOGICAL if x.kinds & LOGICAL else LOGICAL | INTEGER)
    )


def update(node: Call, x: Facts, value: Facts, in_place: bool, plan: Plan) -> Facts:
    """`x[...] <- value`, and `x[[...]] <- value`."""
    subscripts = [subscript for _, subscript, _ in node.arguments[1:-1]]
    picks = _selections(node, x, subscripts, plan)
    scalars = [_is_scalar(pick, each, plan) for pick, each in zip(picks, subscripts, strict=True)]
    axes = [pick.length for pick, scalar in zip(picks, scalars, strict=True) if not scalar]
    if len(picks) == 1:  # `[[` too grows a vector, where reading would stop
        picks = [_select(subscripts[0], x.length, False, plan)]
    # R only warns of a value that is too long for a vector, but stops at one that does not fit a matrix.
    fits = value.is_single or len(picks) > 1 or (len(axes) == 1 and value.length.equals(axes[0]))
    suits = fits and (node.name == "[<-" or not axes) and _python_agrees(node, x, picks, scalars, plan)
    plain = plan.allow(node, in_place and suits and _can_hold(x, value) and (bool(axes) or value.is_single))
    if x.kinds == LIST:
        return ANY_LIST
    if not (x.only(ATOMIC | NULL) and value.only(ATOMIC)) or (x.kinds & NULL and node.name == "[[<-"):
        return ANYTHING

    grows = len(picks) < 2 and not all(pick.inside for pick in picks)
    result = pool([x, value])
    kinds = result.kinds | (x.kinds & NULL if value.length.span.low == 0 else 0)
    if kinds & NULL:
        return ANYTHING
    if x.kinds & INTEGER and value.holders & SCALAR:  # a Python int counts as a double
        kinds |= DOUBLE
    if not x.kinds & (LOGICAL | NULL):
        kinds &= ~LOGICAL
    kinds = x.kinds if x.kinds == TEXT or (x.kinds == DOUBLE and not kinds & TEXT) else kinds
    narrow = x.narrow if plain or (x.kinds == DOUBLE and x.held_as(ARRAY)) else True
    result = result._replace(kinds=kinds, missing=result.missing or grows, narrow=narrow)
    if not grows and x.held_as(ARRAY):
        return result.shaped_like(x)
    named = x.named or any(each and plan.of(each).kinds & TEXT for each in subscripts)
    length = Extent(Span(x.length.span.low, ANY_LENGTH.high)) if grows else x.length
    return result.array(named) if x.holders & GRID else result.vector(length, named)


def update_field(node: Call, x: Facts, value: Facts) -> Facts:
    """`x$name <- value`."""
    if not x.only(ATOMIC | NULL | LIST):
        return ANYTHING
    name = node.operands[1].value if isinstance(node.operands[1], Text) else ""
    others = [(known, facts) for known, facts in x.fields if known != name and x.kinds == LIST]
    if value.kinds & NULL:
        return with_fields(others)._replace(kinds=LIST | x.kinds & NULL)
    return with_fields([*others, (name, value)])


def with_fields(fields: list[tuple[str, Facts]]) -> Facts:
    """A list that has these elements, among others. Lists in lists in lists are not looked into."""
    spellings = [name.replace(".", "_").rstrip("_") for name, _ in fields[:_MOST_FIELDS]]
    kept = [
        (name, facts._replace(fields=tuple((key, inner._replace(fields=())) for key, inner in facts.fields)))
        for (name, facts), spelling in zip(fields, spellings, strict=False)
        if spelling and spellings.count(spelling) == 1
    ]
    return ANY_LIST._replace(fields=tuple(kept))

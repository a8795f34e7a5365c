"""Generated frames, with mixed modes, NA, repeated keys and no rows, give what they give in live R."""

import warnings

from hypothesis import assume, given
from hypothesis import strategies as st

import rstyle
from rstyle.printing.layouts import console_text
from tests.oracle import RError
from tests.twins import in_r

# Each piece is a pair: its code in Python, and in R.
KINDS = {
    "double": ("as_numeric({})", "as.numeric({})", ["0.5", "2", "10", "NA"]),
    "integer": ("as_integer({})", "as.integer({})", ["1", "2", "10", "NA"]),
    "logical": ("as_logical({})", "as.logical({})", ["1", "0", "NA"]),
    "character": ("as_character({})", "as.character({})", ["'b'", "'a'", "'B'", "NA"]),
    "factor": ("factor({}, c('b', 'a', 'c'))", "factor({}, c('b', 'a', 'c'))", ["'a'", "'b'", "NA"]),
}
kinds = st.sampled_from(list(KINDS))


def same(code):
    return code, in_r(code)


def filled(python, r, *pieces):
    return python.format(*(piece[0] for piece in pieces)), r.format(*(piece[1] for piece in pieces))


def vector(items):
    return f"c({', '.join(map(str, items))})" if items else "numeric(0)"


@st.composite
def columns(draw, kind, count):
    python, r, items = KINDS[kind]
    return filled(
        python, r, same(vector(draw(st.lists(st.sampled_from(items), min_size=count, max_size=count))))
    )


@st.composite
def frames(draw, names, own_kinds=None, most=5):
    count = draw(st.integers(0, most))
    pieces = [draw(columns(kind or draw(kinds), count)) for kind in own_kinds or [None] * len(names)]
    arguments = ", ".join(f"{name}={{}}" for name in names)
    frame = filled(f"data_frame({arguments})", f"data.frame({arguments})", *pieces)
    labels = draw(st.sampled_from([None, None, ["'p'", "'q'", "'rr'", "'s'", "'t'"], [3, 1, 2, 5, 4]]))
    if labels is None or not 0 < count <= len(labels):
        return frame
    return filled("set_rownames({}, {})", "`rownames<-`({}, {})", frame, same(vector(labels[:count])))


def subscripts(names, **limits):
    def several(items):
        return st.lists(st.sampled_from(items), max_size=3, **limits).map(vector).map(same)

    single = st.sampled_from(["1", "2", "3", "-1", names[0], "True"]).map(same)
    choices = [[1, 2, 3, 6, "NA"], [-1, -2, -7], ["True", "False"], ["True", "False", "NA"], names]
    return st.one_of(st.just(("...", "")), single, *map(several, choices))


ROWS, COLUMNS = ["'p'", "'r'", "'2'", "'new'"], ["'y'", "'x'", "'new'"]
rows, cells = subscripts(ROWS), subscripts(COLUMNS)
values = st.tuples(kinds, st.integers(1, 2)).flatmap(lambda shape: columns(*shape))


def described(x):
    kinds = rstyle.unlist(rstyle.lapply(x, rstyle.class_)) if rstyle.is_data_frame(x) else rstyle.class_(x)
    return f"{console_text(x)}\n{console_text(kinds)}\n"


def assert_same(live_r, python, r):
    try:
        expected = live_r.text(f"x <- {r}; x; if (is.data.frame(x)) unlist(lapply(x, class)) else class(x)")
    except RError:
        expected = "an error"
    try:
        with warnings.catch_warnings(action="ignore", category=rstyle.RWarning):
            found = described(eval(python, dict(vars(rstyle))))
    except (ValueError, TypeError, IndexError):
        found = "an error"
    assert found == expected, r


@given(frames("xyz"), rows, cells, st.sampled_from(["", ", drop=False"]).map(same))
def test_reading(live_r, frame, down, across, drop):
    assert_same(live_r, *filled("r_index({}, {}, {}{})", "{}[{}, {}{}]", frame, down, across, drop))


@given(frames("xyz"), cells)
def test_reading_columns(live_r, frame, across):
    assert_same(live_r, *filled("r_index({}, {})", "{}[{}]", frame, across))


@given(frames("xyz"), subscripts(ROWS, unique=True), subscripts(COLUMNS, unique=True, min_size=1), values)
def test_assigning(live_r, frame, down, across, value):
    is_empty = "numeric(0)" in frame[1] + down[1] or down[1] in ("c(FALSE)", "-1") or "c(-" in down[1]
    assume(not is_empty or "new" not in across[1])  # a new column for no rows, where R often stops
    python, r = "r_assign({}, {}, {}, value={})", "{{ d <- {}; d[{}, {}] <- {}; d }}"
    assert_same(live_r, *filled(python, r, frame, down, across, value))


@st.composite
def merges(draw):
    keys = draw(st.lists(kinds, min_size=1, max_size=2))
    swaps = {"double": "integer", "factor": "character", "character": "factor"}
    others = [swaps.get(kind, kind) if draw(st.booleans()) else kind for kind in keys]
    x = draw(frames([*"jk"[: len(keys)], "a", "v"], [*keys, None, None], 20))
    y = draw(frames([*"jk"[: len(keys)], "b", "v"], [*others, None, None], 20))
    by = same(vector(["'j'", "'k'"][: len(keys)]))
    flags = [same(str(draw(st.booleans()))) for _ in range(3)]
    python, r = (
        "merge({}, {}, {}, all_x={}, all_y={}, sort={})",
        "merge({}, {}, {}, all.x={}, all.y={}, sort={})",
    )
    return filled(python, r, x, y, by, *flags)


@given(merges())
def test_merge(live_r, call):
    assert_same(live_r, *call)


@given(
    frames("xyjk", ["double", "integer", None, None], 12),
    st.sampled_from(["3", "c(3, 4)"]).map(same),
    st.sampled_from([("sum", "sum"), ("mean", "mean"), ("length", "length"), ("range_", "range")]),
    st.sampled_from(["True", "True", "False"]).map(same),
)
def test_aggregate(live_r, frame, keys, function, drop):
    python = "(lambda d: aggregate(r_index(d, c(1, 2)), r_index(d, {1}), {2}, drop={3}))({0})"
    r = "{{ d <- {0}; aggregate(d[1:2], d[{1}], {2}, drop={3}) }}"
    assert_same(live_r, *filled(python, r, frame, keys, function, drop))


@given(
    st.lists(
        frames("xy", most=3) | st.just(("list_(1, 'a')", "list(1, 'a')")) | st.just(same("c(1, 2)")),
        max_size=3,
    ),
    frames("xy"),
)
def test_rbind(live_r, others, frame):
    slots = ", ".join(["{}"] * (len(others) + 1))
    assert_same(live_r, *filled(f"rbind({slots})", f"rbind({slots})", frame, *others))

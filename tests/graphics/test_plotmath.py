"""Plotmath, and that a user's text stays text."""

from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from matplotlib import pyplot
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from rstyle import *
from tests.translate.running import printed

PLOTMATH = Path(__file__).with_name("plotmath.R").read_text().splitlines()


def glyphs(text):
    """The character, style, size, x and y of each glyph that a matplotlib text draws as maths, but spaces."""
    lines = filter(None, text.get_text().split("\n"))
    parsed = (text_to_path.mathtext_parser.parse(line, 72, text.get_fontproperties()) for line in lines)
    found = [(chr(g[2]), g[0].style_name, g[1], *g[-2:]) for line in parsed for g in line.glyphs]
    return [glyph for glyph in found if glyph[0] != " "]


def letters(text):
    return "".join(glyph[0] for glyph in glyphs(text))


def drawn(label):
    plot_new()
    text(0.5, 0.5, label, family="DejaVu Sans")  # which comes with matplotlib, and so is the same everywhere
    return pyplot.gca().texts[0]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("phi ~ varphi ~ phi1", "φϕϕ"),
        ("paste('cost in $ per ', theta)", "costin$perθ"),
        ("list(x[1], ..., x[n])", "x1,…,xn"),
        ("list(3.14159265, 1e5, 100000L)", "3.141593,1e+05,100000"),
        ("group('(', a, ']') * group('', b, '|')", "(a]b|"),
        ("symbol('abc') + phantom(d)", "αβχ+"),
        ("''^14 * C * phantom(0)[2] * ' '^3", "14C23"),
        ("f(a, b) %in% A", "f(a,b)∈A"),
        (" + ".join("x" * 200), "+".join("x" * 200)),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_drawn(code, expected):
    assert letters(drawn(quote(code))) == expected


@pytest.mark.parametrize(
    ("code", "mathtext"),
    [
        ("sigma[i]^2", r"{\sigma }_{i}^{2}"),
        ("frac(1, sqrt(2 * pi))", r"\frac{1}{\sqrt{2\pi }}"),
        ("paste('50% of $', hat(mu) == -1.5)", r"50\%\ of\ \$\hat{\mu }=-1.5"),
        ("p(x, {a + b}) ~ italic(y)", r"p(x,\ {a+b})\ \mathit{y}"),
    ],
)
def test_mathtext_draws_what_its_plotmath_does(code, mathtext):
    assert letters(drawn(expression(code))) == letters(drawn(expression(mathtext)))


def test_only_text_takes_a_face():
    faces = [glyph[1] for glyph in glyphs(drawn(expression("italic(x * mu * 2 * plain(y)) * bold(z * mu)")))]
    assert [face in ("Book", "Regular") for face in faces] == [False, True, True, True, False, True]


def test_only_an_inner_fraction_is_small():
    sizes = {
        glyph[0]: glyph[2] for glyph in glyphs(drawn(expression("x + frac(a, b + frac(c, d)) + atop(e, f)")))
    }
    assert sizes["x"] == sizes["a"] == sizes["b"] == sizes["e"] == pytest.approx(sizes["c"] / 0.7)


def test_maths_stands_on_its_lowest_point():
    plot_new()
    text(0.5, 0.5, expression("g * frac(a, b)"), adj=c(0, 0))
    ax = pyplot.gca()
    assert ax.texts[0].get_window_extent().y0 == pytest.approx(ax.transData.transform((0.5, 0.5))[1], abs=2)


def test_a_phantom_takes_the_room_of_its_contents():
    widths = strwidth(expression("a * phantom(mimic) * b", "a * mimic * b"), "inches")
    assert widths[0] == pytest.approx(widths[1], rel=0.12)  # it is measured in the default font


def test_every_construct_is_drawn_with_glyphs_that_the_font_has(caplog):
    plot_new()
    text(0.5, 0.5, parse(text=PLOTMATH))
    pyplot.gcf().canvas.draw()
    assert len(pyplot.gca().texts) == len(PLOTMATH) and not caplog.records


def test_by_hand_and_translated_labels_are_the_same():
    printed("k <- 2; plot(1, main = expression(alpha^2), xlab = bquote(alpha^.(k)), ylab = quote(alpha^2))")
    ax = pyplot.gca()
    labels = {ax.get_title(), ax.get_xlabel(), ax.get_ylabel()}
    assert labels == {drawn(expression("alpha^2")).get_text()}


@pytest.mark.parametrize(
    ("label", "expected"),
    [(r"\theta^2", "θ2"), (r"cost\ \$", "cost$"), ("{x}_{i}", "xi"), (r"a $\mu$", "aμ")],
)
def test_mathtext_by_hand(label, expected):
    assert letters(drawn(expression(label))) == expected


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("group('<', x, '>')", "'<' is not a bracket"),
        ("bgroup(x)", "takes a bracket"),
        ("x^" * 50 + "x", "nested"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_labels(code, message):
    with pytest.raises(ValueError, match=message):
        plot(1, main=quote(code))


def test_the_deepest_label_is_drawn():
    assert letters(drawn(quote("sqrt(" * 8 + "x" + ")" * 8))).endswith("x")


PIECES = [*"\"'`\\${}^_%#&~ \n\t\r-+=<>*,.;:!?@[]()|/aμé1", r"\alpha", r"\frac{", "$$", r"\$", r"\n", "%s"]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip)


def label_everything(label):
    """The matplotlib texts that show the label, wherever one can go."""
    graphics_off()
    pdf(None, 4, 4)
    plot(1, main=label, sub=label, xlab=label, ylab=label, axes=False)
    axis(1, 1, label), text(1, 1, label), mtext(label), legend("top", legend=label, title=label)
    pyplot.gcf().canvas.draw()
    texts = [each for each in pyplot.gcf().findobj(Text) if each.get_visible() and each.get_text()]
    assert len(texts) >= 9
    return texts


@given(hostile)
@example(r"$\alpha$")
@example(r"\$")
def test_a_string_is_drawn_as_typed(label):
    for each in label_everything(label):
        assert each.get_text().split() == label.split()
        assert "$" not in label or not each.get_parse_math()


@settings(max_examples=15)
@given(hostile, st.sampled_from(["{}", "paste({})", "italic({})", "bold({})^phantom(0)"]), st.booleans())
@example("a$b$\\", "{}", False)
@example("$\n\n}\\", "paste({})", True)
def test_a_string_or_a_name_within_maths_is_drawn_as_typed(label, form, is_name):
    quoted = deparse(label)
    code = form.format("`" + quoted[1:-1].replace("`", "\\`") + "`" if is_name else quoted)
    for each in label_everything(as_expression([quote(code)])):
        assert letters(each) == "".join(label.split())
    printed(f"plot(1, main = expression({code}))")
    assert letters(pyplot.gca().title) == "".join(label.split())

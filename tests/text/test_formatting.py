"""Numbers and strings as text, against R."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rstyle import *
from rstyle.values.number_text import as_text, format_number
from tests.text.samples import literal, samples
from tests.twins import assert_same_text

SNIPPETS = r"""
paste("n =", 10, 1/3, 1e5, 1e-5, TRUE, NA, 0.1 + 0.2)
paste(c(1e15, 123456789012345678.0, 1234567890123456.0, 100000000000000.2, NaN, -Inf))
paste(c("a", NA), c(1, 2, 3, 4), sep="-", collapse="|")
paste("a", None, character(0), "b")
paste("a", character(0), recycle0=TRUE)
paste(character(0), collapse="")
paste()
paste(factor(c("u", "v")), matrix(seq(1, 4), 2), c(TRUE, NA))
paste(list_(c(1.5, 2), "a", c("a", NA), None, list_("b", x=1), c(u=1, v=3), numeric(0)))
paste("a", sep=1)
toString(seq(1, 20), width=12)
toString(seq(1, 20), width=3)
toString(c(1.5, NA), width=50)
nchar(c(a="coin", b=NA, c="ベイズ"))
nchar(c("ベイズ", NA), "width")
nchar(c("ベイズ", NA), "bytes", keepNA=FALSE)
nchar(matrix(c(1, 10, 100.5, 1e5), 2))
nchar(character(0))
toupper(c(a="beta", b=NA))
tolower(factor("Q"))
toupper(c("straße", "ᾳ"))
tolower(c("İzmir", "ΟΔΟΣ"))
trimws(c(" a ", "\tb\n"), "left")
substr(c("abcdef", NA, "xyz"), c(0, 2), 2)
substr("abcdef", c(1, 2), 4)
substr("abcdef", NA, 4)
substr("abcdef", numeric(0), 4)
substring("abcdef", c(1, 2, 9), c(3, 1, 10))
substring("abcdef", 3)
cat(1, 1/3, 1e5, 123456789.0, NA, NaN, TRUE, "a", "\n")
cat("a\n", "b", None, "", character(0), "c\n")
cat(None, 2, numeric(0), 3, "\n", sep="-")
cat(seq(1, 5), 6, sep=c(",", "\n"))
cat("a", "b", sep="\n")
cat(factor(c("u", "v")), matrix(seq(1, 4), 2), c(TRUE, NA), c("a", NA), "\n")
cat(seq(1, 30), fill=20, labels=c("A", "B"))
cat(seq(1, 12), fill=10, sep=", ")
cat("aaaaaaaaaaaaaaa", "b", fill=10)
cat(seq(1, 40), fill=TRUE)
cat(list_(c(1, 2)))
cat(1, sep=2)
options(digits=3); cat(pi, "\n")
writeLines(c("a", NA), sep="|\n")
writeLines(1)
format_(c(a=1, b=10.5, c=NA))
format_(c(1, 10), trim=TRUE)
format_(13.7, nsmall=3)
format_(5, nsmall=2)
format_(c(6, 13.1), digits=2, nsmall=1)
format_(1e-10, nsmall=2)
format_(1, nsmall=21)
format_(c(1e5, 0.1), scientific=FALSE)
format_(1234, scientific=TRUE)
format_(1e5, scientific=1)
format_(matrix(c(1.5, 2, 3, 400), 2), width=7)
format_(c(TRUE, NA))
format_(c("a", NA, "b\nc", "ベ"))
format_(c("a", NA, "bcd"), justify="centre", na_encode=FALSE, width=6)
format_(c("a", "bcd"), justify="none")
format_(factor(c("a", NA, "bcd")), justify="right")
format_(numeric(0))
format_(None)
format_(table(a=c(1, 1, 2)))
format_(list_(a=c(1, 2), b=c(1.5, 10), c=None, d=list_(1, "a")))
format_(c(1, 1234567, NA), big_mark=",", nsmall=1)
format_(c(1, 1234567), big_mark=",", trim=TRUE)
format_(c(1, 1234567), big_mark=",", width=12)
format_(-1234.5, decimal_mark=",", big_mark=".")
format_(0.123456789012, digits=12, small_mark=" ")
format_(c(0, 1.5, 10), zero_print="-")
format_(c(0, 10), zero_print="zero")
format_(c(0, 1.5, 10), drop0trailing=TRUE)
format_(c(0, 1.5, 1e10), drop0trailing=TRUE)
prettyNum(c(1, 123456, 1234567.891), big_mark=",")
prettyNum(c("76491283764.97430", "-100.1", "x"), big_mark="'")
prettyNum(c(1, 123456), big_mark=",", preserve_width="common")
format_pval(c(0.1, 0.0001, 1e-27))
format_pval(1e-27)
format_pval(c(0.1234567, 0.001, 1e-4, 1.23456e-5, NA, 0), eps=1e-6)
format_pval(c(0.12345678, 1e-27), digits=7)
format_pval(c(0.5, 1e-4, 0.001), digits=1)
format_pval(c(a=0.5, b=NA), na_form="-", nsmall=2)
zapsmall(pi * 100**seq(-2, 2) / 10, 4)
zapsmall(c(12.3456789, 1e-20, NA), 3)
zapsmall(1e6 * pi * 100**seq(-2, 2), 4, min_d=-324)
zapsmall(c(0.4, Inf))
zapsmall(c(0, 0))
sprintf("%5.2f%% of %d", pi, 10)
sprintf("%5d|%5s|%5.2f|%+f|% f|%05f|%-5f|% f", NA, NA, NaN, Inf, Inf, -Inf, NA, NA)
sprintf("%s and %.2s and %s and %d", c(1e5, 1/3), pi, TRUE, TRUE)
sprintf("%5s|%-5s|%05s|%.2s", "あ", "a", "b", "éab")
sprintf("%2$s %1$s %1$s", 1, 2)
sprintf("%*d|%-*d|", 5, 1, 3, 2)
sprintf("%x %X %#x %o %#o %+d %05d %08.3d", -1, 255, 255, 8, 8, 1, -42, 7)
sprintf("%e %E %g %G %#g %10.3e", 1234.5, 1e-5, 1e-5, 1e10, 1, pi)
sprintf("%a %.3a %A", c(1, 0.1, 0), -pi, 0.5)
sprintf(c(a="%d", b="%5d"), 1)
sprintf("%s %d", factor("u"), factor("u"))
sprintf("%d", numeric(0))
sprintf("%s", 1, 2)
sprintf("%d", 1.5)
sprintf("%d", "a")
sprintf("%d %d", 1)
sprintf("%y", 1)
sprintf("%d %d", c(1, 2), c(1, 2, 3))
sprintf(1)
formatC(c(pi, 1e6 * pi, 1, NA, Inf, NaN))
formatC(c(a=1, b=pi), digits=5)
formatC(1.5, width=0)
formatC(c(1.5, NA), width=-6)
formatC(int(42), digits=5)
formatC(c(1.5, NA, Inf), format="f", digits=2, width=7, flag="0")
formatC(matrix(c(1, 2.5, 3.5, 4), 2), format="d")
formatC(pi, format="e")
formatC(c("a", NA), width=4, flag="-")
formatC(c(1, 1234567), big_mark=",", format="d", width=8)
formatC(c(123456.789, 0.000012345, 0, 1, 99.99), format="fg", digits=3)
formatC(c(123456.789, 0.000012345, 0, 1, 99.99), format="fg", digits=3, flag="#")
formatC(c(999.99, 0.099999, 0.000099999, -0.000012), format="fg", digits=2)
formatC(c(0, 1.5), zero_print="-", width=4)
formatC(c(1.5, 2), format="f", drop0trailing=TRUE, width=8)
formatC(3, mode="double", digits=2, format="f")
formatC(c(-3.9, 3.5), format="d")
formatC(1001.5, format="fg", width=11, flag="'")
formatC(1, flag="q")
formatC(1, format="q")
"""


@pytest.mark.parametrize("snippet", SNIPPETS.strip().splitlines())
def test_text_is_r_s(r, snippet):
    assert_same_text(r, snippet)


ANY_NUMBERS = st.lists(st.floats() | st.none(), max_size=4).map(literal)
FORMATS = [
    "print_({x}, digits={digits})",
    "format_({x}, digits={digits}, nsmall=2)",
    'format_({x}, big_mark=",")',
    'cat({x}, "\\n")',
    "paste({x})",
    "formatC({x}, digits={digits})",
    'formatC({x}, digits={digits}, format="e", width=12)',
    'sprintf("%10.{digits}g", {x})',
    "format_pval(abs({x}), digits={digits})",
    "print_(matrix(rep({x}, 6), 2), digits={digits})",
]


@pytest.mark.parametrize("template", FORMATS)
@given(x=samples() | ANY_NUMBERS, digits=st.integers(1, 15))
def test_any_numbers_against_live_r(live_r, template, x, digits):
    assert_same_text(live_r, template.format(x=x, digits=digits))


@given(
    st.floats(allow_nan=False, allow_infinity=False, max_value=1e308, min_value=-1e308), st.integers(1, 17)
)
def test_text_reads_back_to_the_digits_asked_for(x, digits):
    assert float(format_number(x, digits)) == pytest.approx(x, rel=0.51 * 10.0 ** (1 - digits), abs=0)


def test_python_values_as_text():
    assert [as_text(x) for x in (None, True, 100000, 1e5, 1 - 2.5j)] == [
        "NA",
        "TRUE",
        "100000",
        "1e+05",
        "1-2.5i",
    ]
    assert paste(list_(range(1, 4))) == "1:3"
    assert paste(["a", "b"], collapse=["+"]) == "a+b"


def test_cat_takes_lists_of_single_values_and_complex_numbers(capsys):
    cat(list_(1.5, "a"), 1 / 3 + 2j)
    assert capsys.readouterr().out == "1.5 a 0.3333333+2i"


def test_writing_to_files(tmp_path):
    path, stream = tmp_path / "out.txt", io.StringIO()
    writeLines("表", path)
    cat(1, 2, file=str(path), append=True)
    cat("x", file=stream)
    assert (path.read_text("utf-8"), stream.getvalue()) == ("表\n1 2", "x")


def test_message_goes_to_standard_error(capsys):
    message("step ", c(1, 2))
    message("done", appendLF=False)
    assert capsys.readouterr() == ("", "step 12\ndone")


@pytest.mark.parametrize(
    "call",
    [
        lambda: sprintf("%999999999d", 1),
        lambda: formatC(1.5, width=1e12),
        lambda: formatC(1.5, digits=NA),
        lambda: format_(1000, big_mark=",", big_interval=0),
    ],
)
def test_absurd_fields_are_refused(call):
    with pytest.raises(ValueError, match=r"width|digits|big_interval"):
        call()

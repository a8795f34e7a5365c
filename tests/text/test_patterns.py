"""Regular expressions and other work on strings, against R."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rstyle import *
from rstyle.strings import patterns
from tests.twins import assert_same_text

SNIPPETS = r"""
grepl("^trial", c("trial_01.csv", "Trial 2.txt", NA))
grepl("^TRIAL", factor(c("trial", "x")), ignore_case=TRUE)
grepl(".", c("a.b", "ab"), fixed=TRUE)
grepl("1", c(10, 2.5, NA))
grepl(NA, c("a", "b"))
grepl("a", character(0))
grepl(NA, character(0))
grepl("a$", "a\n")
grepl("a$", "a\n", perl=TRUE)
grepl("a.b", "a\nb")
grepl("a.b", "a\nb", perl=TRUE)
grepl("ß", "SS", ignore_case=TRUE)
grep("a", c(u="a", v=NA, w="b"), invert=TRUE)
grep("a", c(u="a", v=NA, w="ba"), value=TRUE)
grep("z", c("a", "b"))
grep(NA, c("a", "b"))
sub("\\.[[:alpha:]]+$", "", c("trial_01.csv", "Trial 2.txt", NA))
sub("a|ab|abc", "_", "abcd")
sub("a|ab|abc", "_", "abcd", perl=TRUE)
sub("a?(ab)?", "_", "ab")
sub("<.+?>", "_", "<a><b>")
sub("a", NA, c("a", "b"))
sub(NA, "a", c("a", "b"))
sub("a", "b", matrix(c("a", "ca"), 1))
sub("a", "b", c(u="a"))
gsub("([a-z])([a-z])", "\\2\\1", "trial_01.csv")
gsub("(a)", "\\U\\1\\0\\2\\\\x\\", "a")
gsub("(\\w)(\\w*)", "\\U\\1\\L\\2\\E.", "one TWO", perl=TRUE)
gsub("a", "\\1\\\\", "banana", fixed=TRUE)
gsub("", "x", "a", fixed=TRUE)
gsub("", "-", c("abc", ""))
gsub("b*", "X", "abc")
gsub("^a", "", "aaa")
gsub("\\b", "|", "the cat", perl=TRUE)
gsub("\\<c|e\\>", "_", "the cat ace")
gsub("[\\w]", "_", "a\\w1")
gsub("[\\w]", "_", "a\\w1", perl=TRUE)
gsub("[][]", "_", "mu[1]")
gsub("[^]a-c-]", "_", "a]-z")
gsub("[a&&b||~~]", "_", "a&|~c")
gsub("[[:punct:]]", "_", "$+<^`|~、€é_")
gsub("[[:alpha:]]", "_", "é1あ漢")
gsub("[[:alpha:]]", "_", "aé1あ", perl=TRUE)
gsub("[[:space:][:upper:]]", "_", "aÉ \t\u3000\u00a0")
gsub("\\s+|\\d", "_", "a  1\n２")
gsub("\\W", "", "é-あ_1")
gsub("\\p{Lu}|\\x{3042}|\\h", "_", "aÉあ ", perl=TRUE)
gsub("(?<=\\d)(?=(\\d{3})+$)", ",", "1234567", perl=TRUE)
gsub("(?<x>a)\\k<x>|b\\Kc", "_", "aabc", perl=TRUE)
gsub("a{e}", "_", "a{e} b", perl=TRUE)
gsub("(.)\\1", "<\\1>", "coffee")
gsub("\\Q.*\\E", "_", "a.*b")
gsub("(?i)A", "_", "aA")
gsub("a{2}|b{,1}c", "_", "aaabbc")
sub("*a", "_", "aa")
sub(")", "_", "a)")
sub("(", "_", "a")
sub("[", "_", "a")
sub("a{", "_", "a")
sub("a**", "_", "a")
sub("\\", "_", "a")
sub("[z-a]", "_", "a")
sub("[[:foo:]]", "_", "a")
sub("(?=a)", "_", "a")
sub(character(0), "_", "a")
regexpr("a+", c("baa", NA, "c"))
regexpr("é", "aé")
regexpr("é", "aé", perl=TRUE)
regexpr("é", "aé", fixed=TRUE)
regexpr("(?<n>a)(x)?", c("ba", "c", NA), perl=TRUE)
gregexpr("a*", c("baac", NA, ""))
gregexpr("é", "éaé")
gregexpr("(a)", c("aba", "c"), perl=TRUE)
regexec("(a)(x)?", c("ba", NA, "c"))
regexec("(é)", "aé")
x = c(u="ba1", v=NA, w="c"); regmatches(x, regexpr("a", x))
x = c(u="ba1", v=NA, w="c"); regmatches(x, gregexpr("[a1]", x))
x = c(u="ba1", v=NA, w="c"); regmatches(x, regexpr("a", x), invert=TRUE)
x = c(u="ba1", v=NA, w="c"); regmatches(x, gregexpr("a", x), invert=NA)
x = c("n=25", "k"); regmatches(x, regexec("(.)=(x)?(.*)", x))
x = "n=25"; regmatches(x, regexec("(?<key>.)=(.*)", x, perl=TRUE))
strsplit(c(u=" a b ", v=NA, w=""), " ")
strsplit(c("a.b", "a b  c"), c("[.]", " +"))
strsplit("a.b", ".")
strsplit("a.b", ".", fixed=TRUE)
strsplit("abc", "b*")
strsplit("aab", "^a")
strsplit("aBcD", "(?<=[A-Z])", perl=TRUE)
strsplit("aBcD", "(?=[A-Z])", perl=TRUE)
strsplit("ベイズ", None)
strsplit(1, "a")
startsWith(c("Trial", NA, "a"), "Tr")
endsWith("a.csv", c(".csv", ""))
startsWith(1, "1")
nzchar(c("a", "", NA))
nzchar(c("a", NA), keepNA=TRUE)
trimws(c("..a.b.", NA), whitespace="[.]")
lengths(strsplit(c(u="a b", v=""), " "))
format_(list_(c("a", "bbb"), "cc"))
casefold("Ab")
chartr("a-c", "D-F", c(a="abz-", b=NA))
chartr("abc", "x", "a")
strrep(c(a="x", b=NA), 2)
strrep("-", c(0, 3, NA))
strrep("-", -1)
strtrim(c(a="あいう", b=NA, c="abcd"), c(3, 1, 2))
strtoi(c("010", "0x1f", "12", "", "z", " 7", "7 ", "-3", "99999999999", NA))
strtoi(c("ff", "0xFF", "g"), 16)
strtoi("zz", 36)
utf8ToInt("aあ")
intToUtf8(c(65, 0, 12354))
intToUtf8(c(65, 0, NA, 55296), TRUE)
c(sQuote(c("x", NA)), dQuote("x"), dQuote("x", FALSE), sQuote(1, "TeX"))
shQuote(c("a'b$", "c"))
shQuote("a\"b\\", "cmd")
encodeString(c("a\n\"", NA), quote="\"", width=NA, justify="right")
encodeString(c("a\\", NA))
strwrap("All are wrong.  Some are useful,\nand some are not.\n\n A second paragraph, extraordinarily so.", 16)
strwrap(c("one two three four", "", NA), 12, indent=2, exdent=1, prefix="> ", initial="* ")
strwrap(c("one two", "ベイズ 統計 です"), 8, simplify=FALSE)
make_names("NA_complex_")
make_names(c("a b", "1", "_a", ".1", "if", NA, "", "a.b", "...", "é"), unique=TRUE)
make_unique(c("a", "a", "a.1", "a", NA, NA))
c(month_name, month_abb)
file_path("a", c("b", "c"), 1)
file_path("a", character(0))
basename(c("a/b/", "/", "", NA, "a"))
dirname(c("a/b/", "/", "", NA, "a", "/a", "a//b"))
""".strip().splitlines()


@pytest.mark.parametrize("snippet", SNIPPETS)
def test_prints_as_r_does(r, snippet):
    assert_same_text(r, snippet)


def printed(value):
    return f"{c(value)}\n"


PATHS = ["a.tar.gz", "a", ".rc", "a.b-c", "a/.rc", "a..b", "v1.2/data"]
TITLES = [
    'the quick fox of the world: a tale in two-part iPhone "quoted" x',
    "bayesian is not as it was with all that for via vs. by from into than so very we",
    "A Study Of Priors - the first part",
]


@pytest.mark.parametrize(
    "function, inputs", [(file_ext, PATHS), (file_path_sans_ext, PATHS), (toTitleCase, TITLES)]
)
def test_the_functions_of_tools(r, function, inputs):
    code = f"tools::{function.__name__}(c({', '.join(map(repr, inputs))}))"
    assert printed(function(inputs)) == r.text(code)


def test_replacement_forms(r):
    x = c("3 of 12", "none", "7")
    start = 'x <- c("3 of 12", "none", "7"); '
    for ours, code in [
        (set_substr(x, 2, c(3, 9), "XYZ"), 'substr(x, 2, c(3, 9)) <- "XYZ"'),
        (set_substring(x, 1, value=c("ab", "")), 'substring(x, 1) <- c("ab", "")'),
        (
            set_regmatches(x, regexpr("\\d+", x), value=c("a", "b")),
            'regmatches(x, regexpr("\\\\d+", x)) <- c("a", "b")',
        ),
        (set_regmatches(x, gregexpr("\\d+", x), value="N"), 'regmatches(x, gregexpr("\\\\d+", x)) <- "N"'),
        (
            set_regmatches(x, gregexpr("\\d+", x), True, list_(c("<", ">"))),
            'regmatches(x, gregexpr("\\\\d+", x), TRUE) <- list(c("<", ">"))',
        ),
    ]:
        assert printed(ours) == r.text(f"{start}{code}; x")


def test_a_pattern_that_would_take_for_ever_is_stopped(monkeypatch):
    monkeypatch.setattr(patterns, "PATIENCE", 0.05)
    for search in grepl, regexpr, lambda pattern, x: gsub(pattern, "", x), lambda p, x: strsplit(x, p):
        with pytest.raises(ValueError, match="took over"):
            search("^(a|aa)+\\1$", "a" * 100 + "b")


@pytest.mark.parametrize("perl", [False, True])
def test_counts_that_would_fill_the_memory_are_refused(perl):
    with pytest.raises(ValueError, match="too large"):
        grepl("((a{250}){250}){250}", "a", perl=perl)
    assert grepl(r"\w{200}" * 10, "a" * 2000, perl=perl)


def test_bytes_are_refused_by_name():
    with pytest.raises(ValueError, match="useBytes"):
        grepl("a", "a", useBytes=True)


hostile = st.lists(
    st.sampled_from([*"\"'\\${}[]()^.*+?|%&`#~-\n\t é漢", "\\1", "\\U", "\\g<0>", "{0}", "%s", "(?i)", "NA"]),
    min_size=1,
).map("".join)


@given(hostile, hostile)
def test_hostile_text_stays_text(text, other):
    whole = f"x{text}y"
    quoted = gsub("([][{}()^$.*+?|\\])", r"\\\1", text)
    for pattern, options in [(text, {"fixed": True}), (quoted, {}), (quoted, {"perl": True})]:
        assert regmatches(whole, regexpr(pattern, whole, **options)).tolist() == [text]
        assert strsplit(whole, pattern, **options)[0].tolist() == ["x", "y"]
    assert sub(text, other, whole, fixed=True) == f"x{other}y"
    assert sub("x(.*)y", r"\1\1", whole) == text * 2
    assert set_regmatches(whole, regexpr("y", whole), value=other).tolist() == [f"x{text}{other}"]
    assert intToUtf8(utf8ToInt(text)) == text == "".join(strsplit(text, "")[0])
    assert startsWith(text + other, text) and endsWith(text + other, other)
    assert (strrep(text, 2), sQuote(text), file_path(text, other)) == (
        text * 2,
        f"‘{text}’",
        f"{text}/{other}",
    )
    assert " ".join(strwrap(text, 5)).split() == text.split()
    assert re.fullmatch(r"[\w.]+", make_names(text)[0])
    assert readLines(textConnection(text)).tolist() == text.split("\n")
    plain = text.replace("%", "%%")
    assert format_(as_Date("2020-02-27"), f"%Y{plain}") == f"2020{text}"
    assert as_Date(f"2020{text}02-27", f"%Y{plain}%m-%d") == "2020-02-27"


atoms = st.sampled_from(
    [*"abc. ", "[ab]", "[^a]", "[[:alpha:]]", "[[:punct:]1]", r"\.", r"\d", r"\w", r"\s", r"\W"]
)
repeats = st.sampled_from(["", "", "*", "+", "?"])
nested = st.recursive(
    st.builds(str.__add__, atoms, repeats),
    lambda inner: st.builds(str.__add__, inner, inner) | st.builds("({}|{}){}".format, inner, inner, repeats),
    max_leaves=6,
)
# Counts stay outside repeated groups, where R errs: its "((a|a{2}){2}|b)*" matches the whole of "a".
expressions = st.builds(str.__add__, nested, st.sampled_from(["", "", "a{2}", "[ab]{1,2}"]))
anchored = st.builds(
    "{}{}{}".format, st.sampled_from(["", "", "^"]), expressions, st.sampled_from(["", "", "$"])
)


@given(anchored, st.text("abc1. ", max_size=8), st.sampled_from(["FALSE", "TRUE"]))
@example("(a|ab)(c|bc1)?", "abc1", "FALSE")
def test_generated_patterns_match_as_in_r(live_r, pattern, text, perl):
    p, x = (f'"{each}"'.replace("\\", "\\\\") for each in (pattern, text))
    calls = [
        f"grepl({p}, {x}, perl={perl})",
        f'gsub({p}, "_", {x}, perl={perl})',
        f"regmatches({x}, gregexpr({p}, {x}, perl={perl}))",
        f"strsplit({x}, {p}, perl={perl})",
    ]
    assert_same_text(live_r, f"list_({', '.join(calls)})")

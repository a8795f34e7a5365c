"""Whatever a string or a name holds, it stays text; and whatever the source, nothing crashes."""

import random

from hypothesis import given
from hypothesis import strategies as st

from rstyle import as_name, call, deparse1, eval_, identical, quote
from tests.language.fuzz import check, sample
from tests.language.test_expressions import printed

PIECES = [*"\"'`\\${}\n\t#%()_.;é表 a1", "\\n", "'''", '"""', "{x}", "%s", '"); stop("', "__import__('os')"]
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join)


def spelled(text, mark):
    """The text between marks, with every character as an escape, so as to rely on nothing that is tested."""
    if mark == "`":
        return "`" + "".join("\\" + each if each in "`\\" else each for each in text) + "`"
    return '"' + "".join(f"\\u{{{ord(each):x}}}" for each in text) + '"'


@given(hostile)
def test_text_survives_deparse_and_parse(text):
    code = call("f", text, as_name(text), **{text: 1.0})
    assert identical(quote(deparse1(code)), code)
    assert eval_(quote(deparse1(text))) == text


@given(hostile)
def test_a_string_stays_text_in_quoted_code_and_labels(text):
    string = spelled(text, '"')
    code = f"""x <- c(1, 5, 2); names(x) <- c({string}, "b", "c")
        text_of <- function(v) substitute(v); used <- function(v) {{ code <- substitute(v); v; code }}
        cat(eval(quote({string})), eval(expression({string})), bquote(.({string})), text_of(f({string}))[[2]],
            used(x[{string}])[[3]], str2lang(hist(x[{string}], plot = FALSE)$xname)[[3]], sep = "")"""
    assert printed(code) == text * 6


@given(hostile.filter(lambda text: text not in ("...", "(", "{", "$") and not text.startswith("..")))
def test_a_name_stays_text_in_quoted_code_and_labels(text):
    name = spelled(text, "`")
    code = f"""{name} <- c(1, 5, 2); name_of <- function(v) deparse(substitute(v))
        cat(deparse(quote({name})), name_of({name}), hist({name}, plot = FALSE)$xname,
            names(dimnames(table({name}))), colnames(cbind({name})), sum(eval(quote({name}))), sep = "")"""
    assert printed(code) == text * 5 + "8"


def test_damaged_source_is_translated_or_refused():
    check("for (n in seq_len()) 1")
    check("function(v = 'a'(1)) 1; function(v = ('a')(1)) 1")
    check("f <- function(...) ...(1)")
    for seed in range(300):
        check(sample(random.Random(seed)))

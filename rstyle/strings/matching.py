"""Finding, replacing and splitting by pattern."""

import functools
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from rstyle.printing.words import texts_of
from rstyle.strings import patterns
from rstyle.strings.patterns import (
    as_pattern,
    compiled,
    explaining_delay,
    first_string,
    kind_of_pattern,
    matches,
)
from rstyle.strings.pieces import recycled, shaped_like, strings_only
from rstyle.values.atoms import as_value, is_scalar
from rstyle.values.attributes import names_of
from rstyle.values.coerce import NA, Array, as_flag
from rstyle.values.rlist import RList
from rstyle.values.shaping import gaps, logical_from, scalar_if, strings_from, with_names
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector, new_vector


def _found(engine: Any, texts: list[str | None]) -> Array:
    search, patience = engine.search, patterns.PATIENCE
    with explaining_delay():
        return np.array([text is not None and bool(search(text, timeout=patience)) for text in texts], bool)


@traits("converted", of="logical", data="x")
def grepl(
    pattern: object,
    x: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> Any:
    """Whether each string has a match for the regular expression. NA has none.

    The pattern is POSIX's extended kind, or with `perl` Perl's, or with `fixed` plain text.

    >>> grepl("^trial_[[:digit:]]+", c("trial_01.csv", "notes.txt"))
    [1]  TRUE FALSE
    """
    engine, texts = as_pattern(pattern, ignore_case, perl, fixed, useBytes, longest=False), texts_of(x)
    if engine is None:
        return scalar_if(is_scalar(x), new_vector(np.full(len(texts), NA), "logical"))
    return scalar_if(is_scalar(x), _found(engine, texts))


@traits("vector", of="integer", within=(1, 2**31), unless="value")
def grep(
    pattern: object,
    x: object,
    ignore_case: bool = False,
    perl: bool = False,
    value: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
    invert: bool = False,
) -> Vector:
    """The positions of the strings that match, counted from 1 as in R, or with `value` those strings.

    `invert` picks the others. To pick from a vector, write `x[grepl(pattern, x)]`.

    >>> grep("^beta", c("alpha", "beta[1]", "beta[2]"), value=True)
    [1] "beta[1]" "beta[2]"
    """
    engine, texts = as_pattern(pattern, ignore_case, perl, fixed, useBytes, longest=False), texts_of(x)
    strings = with_names(strings_from(texts), names_of(as_value(x)))
    if engine is None:
        unknown = new_vector(np.full(len(texts), NA), "integer")
        return with_names(gaps(len(texts), strings), strings.names) if as_flag(value, "value") else unknown
    chosen = _found(engine, texts) != as_flag(invert, "invert")
    return strings[chosen] if as_flag(value, "value") else new_vector(np.flatnonzero(chosen) + 1)


def _template(replacement: str, kind: str, groups: int) -> str | Callable[[Any], str]:
    """The replacement as the engine takes it: its own kind of template, or a function if the case changes."""
    if kind == "fixed" or "\\" not in replacement:
        return replacement.replace("\\", "\\\\")
    cases: dict[str, Callable[[str], str]] = {"U": str.upper, "L": str.lower, "E": str}
    parts: list[tuple[str, Callable[[str], str]]] = []
    case = cases["E"]
    for plain, escaped in re.findall(r"([^\\]+)|\\(.?)", replacement, re.DOTALL):
        if escaped in cases and kind == "perl":
            case = cases[escaped]
        elif not escaped or escaped not in "123456789":
            parts.append((plain or escaped.replace("\\", "\\\\"), str))
        elif int(escaped) <= groups:
            parts.append((f"\\g<{escaped}>", case))
    if all(case is str for _, case in parts):
        return "".join(part for part, _ in parts)
    return lambda match: "".join(case(match.expand(part)) for part, case in parts)


def _replacer(engine: Any, template: Any, every: bool) -> Callable[[str], str]:
    # The engine's own loop is quicker, but has other rules for empty matches.
    if not every or not (re.search(r"\(\?<?[=!]|\\K", engine.pattern) or matches(engine, "", False)):
        return functools.partial(engine.sub, template, count=int(not every), timeout=patterns.PATIENCE)

    def replace(text: str) -> str:
        pieces: list[str] = []
        end = 0
        for match in matches(engine, text, every):
            if not pieces or match.end() > end:  # an empty match right after another does not count
                pieces += (
                    text[end : match.start()],
                    template(match) if callable(template) else match.expand(template),
                )
            end = match.end()
        return "".join(pieces) + text[end:]

    return replace


def _replaced(pattern: object, replacement: object, x: object, every: bool, *options: Any) -> Any:
    engine, new = as_pattern(pattern, *options), first_string(replacement, "replacement")
    texts: list[str | None] = [x] if type(x) is str else texts_of(x)
    if engine is None or new is None:
        lost = _found(engine, texts).tolist() if engine else [True] * len(texts)
        return shaped_like(x, [None if gone else text for text, gone in zip(texts, lost, strict=True)])
    replace = _replacer(engine, _template(new, kind_of_pattern(*options[1:]), engine.groups), every)
    with explaining_delay():
        results = [None if text is None else replace(text) for text in texts]
    return results[0] if type(x) is str else shaped_like(x, results)


@traits("widest", of="character", data="x", like="x")
def sub(
    pattern: object,
    replacement: object,
    x: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> Any:
    r"""The strings with the first match in each replaced.

    In the replacement, `\1` to `\9` are the pattern's groups. With `perl`, `\U` and `\L` change the case of
    the groups that follow, up to `\E`.

    >>> sub(r"\.[[:alpha:]]+$", ".pdf", "figure_3.R")
    'figure_3.pdf'
    """
    return _replaced(pattern, replacement, x, False, ignore_case, perl, fixed, useBytes)


@traits("widest", of="character", data="x", like="x")
def gsub(
    pattern: object,
    replacement: object,
    x: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> Any:
    r"""As `sub`, but every match is replaced.

    >>> gsub(r"\b(\w)", r"\U\1", "highest density interval", perl=True)
    'Highest Density Interval'
    """
    return _replaced(pattern, replacement, x, True, ignore_case, perl, fixed, useBytes)


def _split(text: str, separator: str, kind: str) -> list[str]:
    if kind == "fixed" or separator.isalnum() or separator in (" ", ",", ";", "\t", "\n", "-", "_", "/", ":"):
        pieces = text.split(separator)
        return pieces if pieces[-1] else pieces[:-1]
    engine, pieces = compiled(separator, kind), []
    # R searches what is left as if it were the whole, so that `^` matches again.
    while text and (match := engine.search(text, timeout=patterns.PATIENCE)):
        pieces.append(text[: match.start() if match.end() else 1])
        text = text[match.end() or 1 :]
    return [*pieces, text] if text else pieces


@traits("list")
def strsplit(
    x: object, split: object, fixed: bool = False, perl: bool = False, useBytes: bool = False
) -> RList:
    """A list of each string's pieces between the matches of `split`. An empty `split` gives its characters.

    >>> strsplit("a,b,,c", ",")[0]
    [1] "a" "b" ""  "c"
    """
    texts, kind = strings_only(x, "x"), kind_of_pattern(perl, fixed, useBytes)

    def pieces(text: str | None, separator: str | None) -> Vector:
        if text is None or separator is None:
            return strings_from([text])
        return strings_from(_split(text, separator, kind) if separator else list(text))

    pairs = list(recycled(texts, texts_of(split) or [""]))[: len(texts)]
    with explaining_delay():
        return RList([pieces(*pair) for pair in pairs], names_of(as_value(x)))


def _has_affix(test: Callable[[str, str], bool], x: object, affix: object, name: str) -> Any:
    pairs = recycled(strings_only(x, "x"), strings_only(affix, name))
    truth = np.array([NA if None in pair else test(*pair) for pair in pairs], float)
    return scalar_if(is_scalar(x) and is_scalar(affix), logical_from(truth > 0, np.isnan(truth)))


@pure
def startsWith(x: object, prefix: object) -> Any:
    """Whether each string begins with the prefix, which is plain text.

    >>> startsWith(c("mu[1]", "sigma"), "mu[")
    [1]  TRUE FALSE
    """
    return _has_affix(str.startswith, x, prefix, "prefix")


@pure
def endsWith(x: object, suffix: object) -> Any:
    """Whether each string ends with the suffix, which is plain text.

    >>> endsWith(c("a.csv", "b.txt"), ".csv")
    [1]  TRUE FALSE
    """
    return _has_affix(str.endswith, x, suffix, "suffix")

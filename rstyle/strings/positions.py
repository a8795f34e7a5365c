"""Where patterns match, and the text at those places. Positions count from 1, as `substr` takes them."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from rstyle.printing.words import texts_of
from rstyle.strings.patterns import as_pattern, explaining_delay, kind_of_pattern, matches
from rstyle.strings.pieces import integers_from
from rstyle.values.atoms import as_value, elements
from rstyle.values.attributes import attributes_of, names_of, set_attributes
from rstyle.values.coerce import as_flag, as_number, as_vector
from rstyle.values.rlist import RList
from rstyle.values.shaping import shaped, strings_from, with_dimnames, with_names
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector

Place = tuple[int | None, int | None]
"""A match's start and length. Both are -1 if there is none, and None if the string is NA."""


class _Search:
    """The matches of one pattern in each string, with None for NA."""

    def __init__(self, pattern: object, text: object, every: bool, *options: Any) -> None:
        self.engine, self.texts = as_pattern(pattern, *options), texts_of(text)
        self.is_perl = kind_of_pattern(*options[1:]) == "perl"
        self.is_ascii = all(each.isascii() for each in [*texts_of(pattern), *self.texts] if each)
        with explaining_delay():
            self.found = [
                None if each is None or not self.engine else matches(self.engine, each, every)
                for each in self.texts
            ]

    def positions(self, places: list[Place]) -> Vector:
        starts = set_attributes(
            integers_from([start for start, _ in places]),
            {"match.length": integers_from([length for _, length in places])},
        )
        return set_attributes(starts, {"index.type": "chars", "useBytes": True}) if self.is_ascii else starts

    def whole_matches(self, found: list[list[Any] | None]) -> Vector:
        """The positions of the matches in these strings, and for Perl's patterns those of their groups."""
        result = self.positions([place for each in found for place in _places(each, 0)])
        if not (self.is_perl and self.engine and self.engine.groups):
            return result
        groups = range(1, self.engine.groups + 1)
        titles = {group: name for name, group in self.engine.groupindex.items()}
        names = [titles.get(group, "") for group in groups]
        places = [place for group in groups for each in found for place in _places(each, group)]
        starts, lengths = (
            with_dimnames(
                shaped(integers_from([p[i] for p in places]), (len(result), len(names))), [None, names]
            )
            for i in (0, 1)
        )
        captures = {"capture.start": starts, "capture.length": lengths, "capture.names": strings_from(names)}
        return set_attributes(result, captures)


def _place(match: Any, group: int) -> Place:
    start, end = match.span(group)
    return start + 1, end - start


def _places(found: list[Any] | None, group: int) -> list[Place]:
    return [(None, None)] if found is None else [_place(match, group) for match in found] or [(-1, -1)]


def _unknown() -> Vector:
    return set_attributes(integers_from([None]), {"match.length": integers_from([None])})


@pure
def regexpr(
    pattern: object,
    text: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> Vector:
    """Where the first match in each string starts, or -1. Its length is in the attribute `match_length`.

    >>> m = regexpr("[0-9]+", c("trial_01", "pilot"))
    >>> c(m, m.match_length)
    [1]  7 -1  2 -1
    """
    search = _Search(pattern, text, False, ignore_case, perl, fixed, useBytes)
    return search.whole_matches(search.found)


@traits("list")
def gregexpr(
    pattern: object,
    text: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> RList:
    """As `regexpr`, but a list that has every match in each string.

    >>> c(gregexpr("H+", "HHTHT")[0])
    [1] 1 4
    """
    search = _Search(pattern, text, True, ignore_case, perl, fixed, useBytes)

    def begun_inside(found: list[Any]) -> list[Any]:
        """R starts no search at a string's end, though one that starts earlier may find a match there."""
        return [match for match in found if match.pos < max(len(match.string), search.is_perl)]

    return RList(
        _unknown() if found is None else search.whole_matches([begun_inside(found)]) for found in search.found
    )


@traits("list")
def regexec(
    pattern: object,
    text: object,
    ignore_case: bool = False,
    perl: bool = False,
    fixed: bool = False,
    useBytes: bool = False,
) -> RList:
    """As `regexpr`, but a list that has, for each string, the first match and then each of its groups.

    >>> regmatches("n=25", regexec("([a-z]+)=([0-9]+)", "n=25"))[0]
    [1] "n=25" "n"    "25"
    """
    search = _Search(pattern, text, False, ignore_case, perl, fixed, useBytes)

    def with_groups(match: Any) -> Vector:
        result = search.positions([_place(match, group) for group in range(len(match))])
        if titles := {group: name for name, group in match.re.groupindex.items()}:
            result.names = [titles.get(group, "") for group in range(len(match))]
        return result

    return RList(
        _unknown() if found is None else with_groups(found[0]) if found else search.positions([(-1, -1)])
        for found in search.found
    )


def _spans(m: Any) -> list[slice | None]:
    """The slice of each match, or None where there is none."""
    if "match.length" not in attributes_of(m):
        raise TypeError("'m' must be a result of regexpr, gregexpr or regexec")
    pairs = zip(as_vector(m, "m").tolist(), as_vector(m.match_length, "m").tolist(), strict=True)
    return [slice(int(start) - 1, int(start + size) - 1) if start >= 0 else None for start, size in pairs]


def _spans_by_string(m: Any, count: int) -> list[list[slice]]:
    if len(m) != count:
        raise ValueError("'x' and 'm' must have the same length")
    each = map(_spans, m) if isinstance(m, RList) else ([span] for span in _spans(m))
    return [[span for span in spans if span] for spans in each]


def _alternating(text: str, spans: list[slice]) -> list[str]:
    """The text in pieces: what comes before a match, the match, and so on to what follows the last."""
    cuts = [0, *(end for span in spans for end in (span.start, span.stop)), len(text)]
    if cuts != sorted(cuts):
        raise ValueError("the matches in 'm' must not overlap")
    return [text[start:end] for start, end in itertools.pairwise(cuts)]


@pure
def regmatches(x: object, m: Any, invert: Any = False) -> Any:
    """The text at the matches `m`: a vector for `regexpr`'s, and a list for `gregexpr`'s and `regexec`'s.

    `invert=True` gives the text around the matches, and `invert=NA` both in turn.

    >>> regmatches("3 of 12", gregexpr("[0-9]+", "3 of 12"))[0]
    [1] "3"  "12"
    """
    texts, names = texts_of(x), names_of(as_value(x))
    if not (choice := as_number(invert, "invert")) and not isinstance(m, RList) and len(m) == len(texts):
        firsts = [
            text[span] if span and text is not None else None
            for text, span in zip(texts, _spans(m), strict=True)
        ]
        return with_names(strings_from(firsts), names)[np.array([text is not None for text in firsts], bool)]
    spans = _spans_by_string(m, len(texts))
    if choice:
        step = 1 if choice != choice else 2
        pairs = zip(texts, spans, strict=True)
        return RList(
            (strings_from([t] if t is None else _alternating(t, s)[::step]) for t, s in pairs), names
        )
    pieces = [[(text or "")[span] for span in each] for text, each in zip(texts, spans, strict=True)]
    return RList((with_names(strings_from(p), names_of(q)) for p, q in zip(pieces, m, strict=True)), names)


@pure
def set_regmatches(x: object, m: Any, invert: bool = False, value: Any = None) -> Vector:
    """R's `regmatches(x, m) <- value`: the strings with the matches, or with `invert` the rest, replaced.

    For `regexpr`'s matches the value has a string for each match, and otherwise it is a list with an element
    for each string.

    >>> set_regmatches("3 of 12", gregexpr("[0-9]+", "3 of 12"), value=list_(c("k", "n")))
    [1] "k of n"
    """
    texts, invert = texts_of(x), as_flag(invert, "invert")
    if not len(elements(value)):
        raise ValueError("'value' must have replacements")
    supply: Iterator[Any] = itertools.cycle(elements(value))
    results = []
    for text, spans in zip(texts, _spans_by_string(m, len(texts)), strict=True):
        new = texts_of(next(supply)) if spans or invert or isinstance(m, RList) else []
        pieces = _alternating(text or "", spans)
        places = range(not invert, len(pieces), 2)
        if places and text is not None and (not new or None in new):
            raise ValueError("'value' must have a replacement for each match, and no NA")
        for place, replacement in zip(places, itertools.cycle(new), strict=False):
            pieces[place] = replacement or ""
        results.append(None if text is None else "".join(pieces))
    return with_names(strings_from(results), names_of(as_value(x)))  # type: ignore[no-any-return]

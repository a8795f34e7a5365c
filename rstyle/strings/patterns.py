r"""R's three kinds of pattern, respelled for the `regex` package, which loads at the first search.

Extended patterns, the default, follow POSIX: a backslash in brackets is itself, `$` is the very end, `.`
matches a line break, and of several alternatives the longest wins. Perl's take the first that fits, and their
`\w` and `[:alpha:]` know only ASCII.
"""

import contextlib
import functools
import re
from collections.abc import Iterator
from typing import Any

from rstyle.printing.words import texts_of
from rstyle.values.coerce import as_flag
from rstyle.values.conditions import warn

PATIENCE = 10.0
"""The seconds that one string may take. A backtracking search can take for ever."""
_LARGEST = 5_000_000

_SPACE = r"\t-\r \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000"
_ALNUM = r"\p{Alphabetic}\p{Nd}"
_GRAPH = rf"[^\p{{Cc}}\p{{Cn}}\p{{Cs}}{_SPACE}]"
_CLASSES = {  # in any script, and in ASCII
    "alpha": (f"[[{_ALNUM}]--[0-9]]", "A-Za-z"), "digit": ("0-9", "0-9"), "alnum": (_ALNUM, "0-9A-Za-z"),
    "upper": (r"\p{Uppercase}", "A-Z"), "lower": (r"\p{Lowercase}", "a-z"), "space": (_SPACE, r"\t-\r "),
    "blank": (rf"[[{_SPACE}]--[\n-\r\u2028\u2029]]", r"\t "), "cntrl": (r"\p{Cc}", r"\x00-\x1f\x7f"),
    "punct": (f"[{_GRAPH}--[{_ALNUM}]]", r"!-/:-@\[-`{-~"), "graph": (_GRAPH, "!-~"),
    "print": (r"[^\p{Cc}\p{Cn}\p{Cs}]", " -~"), "xdigit": ("0-9A-Fa-f", "0-9A-Fa-f"),
    "word": (f"{_ALNUM}_", "0-9A-Za-z_"),
}  # fmt: skip
_SHORTHANDS = {"d": "digit", "s": "space", "w": "word"}
_CONTROLS = {"a": "\a", "e": "\x1b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_PERL_ESCAPES = {
    "h": r"[\t\p{Zs}]",
    "H": r"[^\t\p{Zs}]",
    "Z": r"(?=\n?\Z)",
    "z": r"\Z",
    "N": r"[^\n]",
    "E": "",
}
_PERL_ESCAPES["v"] = r"[\n-\r\x85\u2028\u2029]"

_ESCAPE = r"\\Q.*?(?:\\E|\Z)|\\x\{[0-9a-fA-F]+\}|\\x[0-9a-fA-F]{1,2}"
_PERL_ESCAPE = rf"{_ESCAPE}|\\[pP](?:\{{[^}}]*\}}|.)|\\[gk](?:<\w+>|\{{\w+\}})|\\\d+|\\."
_CLASS = r"\[:\^?\w*:\]"
_REPEAT = r"[*+?]|\{(?:\d+,?\d*|,\d+)\}"
_EXTENDED_TOKENS = rf"{_ESCAPE}|\\.|\[\^?+\]?+(?:{_CLASS}|[^]])*+\]|\(\?i?:|\(\?i\)|(?:{_REPEAT})\??|."
_PERL_TOKENS = rf"{_PERL_ESCAPE}|\[\^?+\]?+(?:{_CLASS}|\\.|[^]])*+\]|(?:{_REPEAT})|."


def _literal(text: str) -> str:
    return "".join(char if char.isalnum() else f"\\U{ord(char):08x}" for char in text)


def _class(name: str, perl: bool, negated: bool = False) -> str:
    if name not in _CLASSES:
        raise ValueError(f"there is no class [:{name}:]")
    return f"[{'^' * negated}{_CLASSES[name][perl]}]"


def _escape(token: str, perl: bool) -> str:
    letter, rest = token[1], token[2:]
    if letter == "Q":
        return _literal(rest.removesuffix("\\E"))
    if letter == "x" and rest:
        return _literal(chr(int(rest.strip("{}"), 16)))
    if letter.lower() in _SHORTHANDS:
        return _class(_SHORTHANDS[letter.lower()], perl, letter.isupper())
    if letter in ("bB" if perl else "bB<>"):
        word = _class("word", perl)
        start, end = f"(?<!{word})(?={word})", f"(?<={word})(?!{word})"
        return {"<": start, ">": end, "b": f"(?:{start}|{end})", "B": f"(?!{start}|{end})"}[letter]
    if letter in _CONTROLS:
        return _literal(_CONTROLS[letter])
    if perl and letter in "gk":
        return f"\\g<{rest[1:-1]}>"
    if perl and letter.isascii() and letter.isalnum():
        return _PERL_ESCAPES.get(letter, token)
    return f"(?:{token})" if letter in "123456789" else _literal(letter)


def _bracket(token: str, perl: bool) -> str:
    negated = token[1] == "^"
    member = rf"{_PERL_ESCAPE}|." if perl else "."

    def spelled(text: str) -> str:
        return _escape(text, perl) if text[1:] and text != r"\b" else _literal("\b" if text[1:] else text)

    parts = []
    members = rf"({_CLASS})|({member})(?:-(?!{_CLASS})({member}))?"
    for name, first, last in re.findall(members, token[1 + negated : -1], re.DOTALL):
        if name:
            parts.append(_class(name.strip("[:^]"), perl, "^" in name))
            continue
        ends = [spelled(end) for end in (first, last) if end]
        parts.append((_literal("-") if any(end.startswith("[") for end in ends) else "-").join(ends))
    return f"[{'^' * negated}{''.join(parts)}]"


def _respelled_perl(pattern: str) -> str:
    def respell(found: re.Match[str]) -> str:
        token = found[0]
        if len(token) > 1 and token[0] in "[\\":
            return _bracket(token, True) if token[0] == "[" else _escape(token, True)
        return r"\{" if token == "{" else token

    return re.sub(_PERL_TOKENS, respell, pattern, flags=re.DOTALL)


def _respelled_extended(pattern: str) -> tuple[str, bool]:
    """The pattern, and whether its first match at a place might not be its longest."""
    groups: list[list[str]] = [[]]  # the pieces of each group that is still open
    previous, lazy, choices = "", False, False
    for token in re.findall(_EXTENDED_TOKENS, pattern, re.DOTALL):
        pieces = groups[-1]
        if token in ("{", "[", "\\"):
            raise ValueError(f"a {token} is left open; to match one, write \\{token}")
        if re.match(_REPEAT, token):
            if previous == "(" and token == "?":
                raise ValueError("looking ahead or behind, and named groups, need perl=True")
            if previous[-1:] in ("*", "+") and len(previous) == 1 and token[0] in "*+":
                raise ValueError("one repetition follows another")
            lazy |= len(token) > 1 and token.endswith("?")
            if pieces and pieces[-1] != "|":  # R lets a repetition of nothing pass
                choices |= pieces[-1].startswith("(") or token[0] != "+"
                pieces[-1] = f"(?:{pieces[-1]}){token}"
        elif token == "(?i)":
            pieces.append(token)
        elif token[0] == "(":
            groups.append([token, "|"])  # the bar is a mark that nothing precedes, and is left out below
        elif token == ")" and len(groups) > 1:
            opening, _, *inside = groups.pop()
            groups[-1].append(f"{opening}{''.join(inside)})")
        elif len(token) > 1:
            pieces.append(_bracket(token, False) if token[0] == "[" else _escape(token, False))
        else:
            choices |= token == "|"
            pieces.append({"$": r"\Z", "^": "^", ".": ".", "|": "|"}.get(token) or _literal(token))
        previous = token
    if len(groups) > 1:
        raise ValueError(r"a ( is left open; to match one, write \(")
    return "".join(groups[0]), choices and not lazy


def _unrolled_size(text: str) -> int:
    """Roughly how many parts the engine makes of a respelled pattern: it writes out x{3} as xxx."""
    sizes, last = [0], 1  # of each group that is still open, and of what a count would repeat
    for token in re.findall(r"\{\d+|\\U\w{8}|.", text):
        if token == "(":
            sizes.append(0)
        elif token[0] == "{" and token[1:]:
            sizes[-1] += last * int(token[1:])
        else:
            last = sizes.pop() if token == ")" and sizes[1:] else 1
            sizes[-1] += last
    return sum(sizes)


@functools.lru_cache(256)
def compiled(pattern: str, kind: str, ignore_case: bool = False, longest: bool = True) -> Any:
    """The engine's pattern. Without `longest` it tells only whether there is a match, which is quicker."""
    import regex

    flags = regex.VERSION1
    try:
        if kind == "extended":
            text, has_choices = _respelled_extended(pattern)
            flags |= regex.DOTALL | (regex.POSIX if has_choices and longest else 0)
        else:
            text = _literal(pattern) if kind == "fixed" else _respelled_perl(pattern)
        if _unrolled_size(text) > len(text) + _LARGEST:
            raise ValueError("its counts in braces are too large")
        return regex.compile(f"(?-f){text}", flags | (regex.IGNORECASE if ignore_case else 0))
    except (ValueError, OverflowError, RecursionError, regex.error) as error:
        cause = getattr(error, "msg", error)
        raise ValueError(f"invalid regular expression {pattern!r}: {cause}") from None


def kind_of_pattern(perl: object, fixed: object, useBytes: object) -> str:
    if as_flag(useBytes, "useBytes"):
        raise ValueError("'useBytes' is not supported: strings are matched character by character")
    return "fixed" if as_flag(fixed, "fixed") else "perl" if as_flag(perl, "perl") else "extended"


def first_string(value: object, name: str) -> str | None:
    """An argument of which R uses one string, or None for NA."""
    if type(value) is str:
        return value
    texts = texts_of(value)
    if not texts:
        raise ValueError(f"'{name}' must be a string, and not empty")
    if len(texts) > 1:
        warn(f"argument '{name}' has length > 1 and only the first element will be used")
    return texts[0]


def as_pattern(
    pattern: object, ignore_case: object, perl: object, fixed: object, useBytes: object, longest: bool = True
) -> Any:
    """The engine's pattern for the arguments that R's searches share, or None if the pattern is NA."""
    text, kind = first_string(pattern, "pattern"), kind_of_pattern(perl, fixed, useBytes)
    if (caseless := as_flag(ignore_case, "ignore_case")) and kind == "fixed":
        warn("argument 'ignore_case = True' will be ignored")
    if text == "" and kind == "fixed" and longest:
        raise ValueError("a fixed 'pattern' must not be of zero length")
    return None if text is None else compiled(text, kind, caseless and kind != "fixed", longest)


def matches(engine: Any, text: str, every: bool) -> list[Any]:
    """The first match, or every one. After an empty match R moves on by a character."""
    found, start = [], 0
    while start <= len(text) and (match := engine.search(text, start, timeout=PATIENCE)):
        found.append(match)
        if not every:
            break
        start = match.end() + (match.end() == match.start())
    return found


@contextlib.contextmanager
def explaining_delay() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise ValueError(
            f"'pattern' took over {PATIENCE:g} seconds on one string: "
            "avoid repeating a group that can match the same text in many ways, as in (a|aa)+"
        ) from None

"""Keeping text from being run as a formula when a spreadsheet opens the file.

An apostrophe goes in front, which spreadsheets take to mean "this is text", and reading takes it off. Text
that already starts with apostrophes and then a formula gains one more, so that every string reads back.
"""

import re
from collections.abc import Sequence

# A lone sign and a signed number, such as "-" and "+1.5", are no formulas.
_FORMULA = re.compile(r"'*+\s*+(?![-+](?:(?:[0-9]*+[.,])?[0-9]++(?:[eE][-+]?[0-9]++)?%?)?\Z)[=+\-@]")


def guarded(texts: Sequence[str]) -> Sequence[str]:
    joined = "".join(texts)
    if not any(sign in joined for sign in "=+-@"):
        return texts
    return ["'" + text if _FORMULA.match(text) else text for text in texts]


def unguarded(texts: Sequence[str]) -> Sequence[str]:
    if "'" not in "".join(texts):
        return texts
    return [text[1:] if text[:1] == "'" and _FORMULA.match(text) else text for text in texts]

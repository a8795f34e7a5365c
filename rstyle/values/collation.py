"""The order of strings in R's UTF-8 locales: punctuation, digits, then a A b B."""

import unicodedata

import numpy as np

from rstyle.values.coerce import Array

# Unicode's default collation puts these first, in this order. Other characters go by code point.
_WEIGHTS = {mark: chr(i) for i, mark in enumerate("\t\n\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$", 1)}
_TO_WEIGHTS = str.maketrans(_WEIGHTS)


def collation_key(text: str) -> tuple[str, str, str]:
    """A key that compares letters first, then accents, then case."""
    parts = unicodedata.normalize("NFD", text)
    bare = parts if parts.isascii() else "".join(c for c in parts if not unicodedata.combining(c))
    return bare.lower().translate(_TO_WEIGHTS), parts.lower(), parts.swapcase()


def collation_ranks(strings: Array, by_code_point: bool = False) -> Array:
    """Integers in the same order as the strings. NA counts as the empty string."""
    texts = [text if text == text else "" for text in strings.ravel().tolist()]
    distinct = sorted(set(texts), key=None if by_code_point else collation_key)
    ranks = {text: rank for rank, text in enumerate(distinct)}
    return np.array([ranks[text] for text in texts], np.int64).reshape(strings.shape)

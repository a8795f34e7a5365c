"""Which names R code can have without backticks."""

import re

CONSTANTS = {"TRUE", "FALSE", "NULL", "NA", "Inf", "NaN"}
CONSTANTS |= {"NA_real_", "NA_integer_", "NA_character_", "NA_complex_"}
RESERVED_WORDS = {"if", "else", "for", "in", "while", "repeat", "function", "break", "next", *CONSTANTS}
NAME_PATTERN = re.compile(r"([^\W\d_]|\.(?!\d))[\w.]*")


def is_syntactic(name: str) -> bool:
    return bool(NAME_PATTERN.fullmatch(name)) and name not in RESERVED_WORDS

"""Joining, cutting and formatting strings."""

from rstyle.strings.abbreviation import abbreviate
from rstyle.strings.c_formats import formatC, sprintf
from rstyle.strings.characters import (
    casefold,
    chartr,
    intToUtf8,
    nzchar,
    set_substr,
    set_substring,
    strrep,
    strtoi,
    strtrim,
    toTitleCase,
    utf8ToInt,
)
from rstyle.strings.formatting import format_, format_pval, prettyNum, zapsmall
from rstyle.strings.matching import endsWith, grep, grepl, gsub, startsWith, strsplit, sub
from rstyle.strings.pieces import nchar, paste, paste0, substr, substring, tolower, toString, toupper, trimws
from rstyle.strings.positions import gregexpr, regexec, regexpr, regmatches, set_regmatches
from rstyle.strings.quoting import dQuote, encodeString, make_names, make_unique, shQuote, sQuote, strwrap

__all__ = [
    "abbreviate",
    "casefold",
    "chartr",
    "dQuote",
    "encodeString",
    "endsWith",
    "formatC",
    "format_",
    "format_pval",
    "gregexpr",
    "grep",
    "grepl",
    "gsub",
    "intToUtf8",
    "make_names",
    "make_unique",
    "nchar",
    "nzchar",
    "paste",
    "paste0",
    "prettyNum",
    "regexec",
    "regexpr",
    "regmatches",
    "sQuote",
    "set_regmatches",
    "set_substr",
    "set_substring",
    "shQuote",
    "sprintf",
    "startsWith",
    "strrep",
    "strsplit",
    "strtoi",
    "strtrim",
    "strwrap",
    "sub",
    "substr",
    "substring",
    "toString",
    "toTitleCase",
    "tolower",
    "toupper",
    "trimws",
    "utf8ToInt",
    "zapsmall",
]

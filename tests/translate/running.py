"""Running translations, and reading what they print."""

import contextlib
import io
import re
import warnings

import numpy as np

from rstyle.translate import translate
from rstyle.translate.pipeline import translated
from rstyle.translate.running import execute


def printed(code, **options):
    """What the translation of the R code prints."""
    python = translate(code, **options)
    with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings(action="ignore"):
        exec(python, {})
    return output.getvalue()


def printed_with_labels(code):
    """The same, with the translation's source at hand, from which a test's data or a fit's call is named."""
    with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings(action="ignore"):
        execute(translated(code, "test.R"), "test.R", {})
    return output.getvalue()


def body(code, **options):
    """The translation without its import."""
    return translate(code, **options).removeprefix("from rstyle import *\n").strip("\n")


def numbers(text):
    """The numbers in a print-out. Logicals count as 1 and 0, and NA as NaN."""
    words = (
        re.sub(r"\[[\d, ]+\]|<NA>", "", text).replace("TRUE", "1").replace("FALSE", "0").replace("NA", "NaN")
    )
    return np.array(
        [word for word in words.split() if re.fullmatch(r"-?[\d.]+(e.*)?|-?Inf|NaN", word)], float
    )


def programs_in(folder):
    """The programs in a folder's R files, by their titles. Each starts at a `## title`."""
    return {
        f"{file.stem}: {title}": code
        for file in sorted(folder.glob("*.R"))
        for title, code in re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", file.read_text("utf-8"), re.MULTILINE)
    }

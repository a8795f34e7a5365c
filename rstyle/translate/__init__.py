"""R source to readable Python: the same numbers, or a refusal that says where and why.

sources → lexer → parser → lowering → scopes → analysis → handlers → printer
"""

from rstyle.language.problems import TranslationError
from rstyle.translate.pipeline import translated

__all__ = ["TranslationError", "translate"]


def translate(source: str, filename: str = "<R>", keep_going: bool = False) -> str:
    """Translate an R script, a console transcript or the R chunks of a Markdown file. Nothing is run.

    Raises TranslationError, a ValueError, that lists every place that cannot be translated, each under
    `filename`. With `keep_going`, only a syntax error raises, and those places raise when the Python is run.

    >>> print(translate("pbeta(0.5, 3, 9, lower.tail = FALSE)"), end="")
    from rstyle import *
    <BLANKLINE>
    print_(pbeta(0.5, 3, 9, lower_tail=False))
    """
    if not isinstance(source, str):
        raise TypeError(f"'source' must be the text of the R code, not {type(source).__name__}")
    translation = translated(source, filename)
    if translation.refusals and not keep_going:
        raise TranslationError(filename, translation.refusals)
    return translation.python

"""The `%%rstyle` cell magic."""

import itertools
from typing import Any

from rstyle.language.problems import TranslationError
from rstyle.translate.pipeline import translated
from rstyle.translate.sourcing import execute_among, users_names
from rstyle.translate.workspace import Workspace


def register(shell: Any) -> None:
    """Add the magic to an IPython shell."""
    workspace, numbers = Workspace(), itertools.count(1)

    def cell_magic(line: str, cell: str) -> None:
        """Translate the cell's R code, show the Python, and run it among the notebook's variables."""
        from IPython.core.error import UsageError
        from IPython.display import Code, display

        if line.strip():
            raise UsageError(f"%%rstyle takes no options, and its R code starts on the next line: {line!r}")
        variables, filename = shell.user_ns, f"R cell {next(numbers)}"
        workspace.bound = users_names(variables) - shell.user_ns_hidden.keys()
        try:
            translation = translated(cell, filename, workspace)
            if translation.refusals:
                raise TranslationError(filename, translation.refusals)
        except TranslationError as error:
            raise UsageError(str(error)) from None
        display(Code(translation.python, language="python"))  # type: ignore[no-untyped-call]
        execute_among(translation, filename, variables)

    shell.register_magic_function(cell_magic, "cell", "rstyle")

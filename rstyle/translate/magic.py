"""The `%%rstyle` cell magic."""

import itertools
import sys
from typing import Any

import rstyle
from rstyle.language.problems import TranslationError
from rstyle.translate.library import public_names
from rstyle.translate.pipeline import Workspace, translated
from rstyle.translate.printer import Line
from rstyle.translate.running import execute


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
        workspace.bound = {
            name
            for name, value in variables.items()
            if name not in shell.user_ns_hidden and value is not getattr(rstyle, name, sys)
        }
        try:
            translation = translated(cell, filename, workspace)
            if translation.refusals:
                raise TranslationError(filename, translation.refusals)
        except TranslationError as error:
            raise UsageError(str(error)) from None
        display(Code(translation.python, language="python"))  # type: ignore[no-untyped-call]
        # A star import would overwrite the notebook's own `df` or `t`.
        for name in public_names():
            variables.setdefault(name, getattr(rstyle, name))
        execute(
            translation._replace(lines=[Line("import rstyle", 0), *translation.lines[1:]]),
            filename,
            variables,
        )

    shell.register_magic_function(cell_magic, "cell", "rstyle")

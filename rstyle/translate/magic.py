"""The `%%rstyle` cell magic."""

import sys
from typing import Any

import rstyle
from rstyle.translate.pipeline import Workspace, translated
from rstyle.translate.problems import TranslationError
from rstyle.translate.running import execute


def register(shell: Any) -> None:
    """Add the magic to an IPython shell."""
    workspace = Workspace()

    def cell_magic(line: str, cell: str) -> None:
        """Translate the cell's R code, show the Python, and run it among the notebook's variables."""
        from IPython.core.error import UsageError
        from IPython.display import Code, display

        if line.strip():
            raise UsageError(f"%%rstyle takes no options, and its R code starts on the next line: {line!r}")
        variables, filename = shell.user_ns, f"In[{shell.execution_count}]"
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
        display(Code(translation.python, language="python"))
        execute(translation, filename, variables)

    shell.register_magic_function(cell_magic, "cell", "rstyle")

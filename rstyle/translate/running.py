"""Running a translation, with errors and warnings that point at the R source."""

import linecache
import sys
import traceback
import warnings
from typing import Any

import numpy as np

from rstyle.graphics.page.endings import finish_plots
from rstyle.translate.pipeline import Translation, deep_recursion
from rstyle.translate.sources import split_lines


def _code_name(filename: str) -> str:
    return f"<translation of {filename}>"


def execute(translation: Translation, filename: str, namespace: dict[str, Any]) -> None:
    """Run the Python in a namespace. Its source stays known, for labels such as "Histogram of x"."""
    name = _code_name(filename)
    linecache.cache[name] = (
        len(translation.python),
        None,
        [line.text + "\n" for line in translation.lines],
        name,
    )
    with deep_recursion(), np.errstate(all="ignore"):
        exec(compile(translation.python, name, "exec"), namespace)


def run_script(translation: Translation, text: str, script: str) -> int:
    """Run as Rscript would, and return the exit status."""
    source, name = split_lines(text), _code_name(script)

    def origin(line: int | None) -> int:
        return translation.lines[(line or 1) - 1].origin

    def show_warning(
        message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None
    ) -> None:
        print(
            f"{script}:{origin(lineno)}:" if filename == name else f"{script}:",
            f"Warning: {message}",
            file=sys.stderr,
        )

    with warnings.catch_warnings():
        warnings.showwarning = show_warning
        try:
            execute(translation, script, {"__name__": "__main__"})
        except BrokenPipeError:
            raise
        except Exception as error:
            sys.stdout.flush()
            lines = [
                origin(frame.lineno)
                for frame in traceback.extract_tb(error.__traceback__)
                if frame.filename == name
            ]
            innermost, *callers = dict.fromkeys(reversed(lines or [1]))
            print(
                f"{script}:{innermost}: Error: {error}\n    {source[innermost - 1].strip()}",
                file=sys.stderr,
            )
            for line in callers:
                print(f"  called from line {line}: {source[line - 1].strip()}", file=sys.stderr)
            finish_plots()
            return 1
        return 0 if finish_plots() else 1

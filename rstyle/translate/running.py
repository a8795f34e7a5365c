"""Running a translation, with errors and warnings that point at the R source."""

import linecache
import sys
import traceback
import warnings
from collections.abc import Sequence
from contextlib import chdir
from typing import Any

import numpy as np

from rstyle.jit.auto import hot, loops
from rstyle.language.grammar import deep_recursion
from rstyle.session.script import running_script
from rstyle.session.sinks import end_sinks
from rstyle.translate.pipeline import Translation
from rstyle.translate.sources.lines import SourceLine
from rstyle.values.generics import fresh_methods


def _code_name(filename: str) -> str:
    return f"<translation of {filename}>"


def execute(
    translation: Translation, filename: str, namespace: dict[str, Any], is_alone: bool = False
) -> None:
    """Run the Python in a namespace. Its source stays known, for labels such as "Histogram of x".

    If it `is_alone`, with no Python that shares its vectors, its hot loops may be compiled.
    """
    name = _code_name(filename)
    linecache.cache[name] = (
        len(translation.python),
        None,
        [line.text + "\n" for line in translation.lines],
        name,
    )
    with deep_recursion(), np.errstate(all="ignore"):
        if is_alone and hot.mode != "off":
            exec(loops.compile_translation(translation.python, name), namespace | {loops.HOOK: hot.turns})
        else:
            exec(compile(translation.python, name, "exec"), namespace)


def _finish_plots() -> bool:
    if "rstyle.graphics" not in sys.modules:
        return True
    from rstyle.graphics.page.endings import finish_plots

    return finish_plots()


def run_script(translation: Translation, script: str, arguments: Sequence[str] = ()) -> int:
    """Run as Rscript would, and return the exit status."""
    name = _code_name(script)

    def origin(line: int | None) -> SourceLine:
        return translation.source.line(translation.lines[(line or 1) - 1].origin).saying("")

    def place(line: SourceLine) -> str:
        return line.elsewhere or f"{script}:{line.number}"

    def show_warning(
        message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None
    ) -> None:
        print(f"{place(origin(lineno)) if filename == name else script}: Warning: {message}", file=sys.stderr)

    with warnings.catch_warnings(), chdir(translation.source.folder), running_script(script, arguments):
        warnings.showwarning = show_warning
        try:
            with fresh_methods():
                execute(translation, script, {"__name__": "__main__"}, is_alone=True)
        except BrokenPipeError:
            raise
        except Exception as error:
            sys.stdout.flush()
            frames = traceback.extract_tb(error.__traceback__)
            lines = [origin(frame.lineno) for frame in frames if frame.filename == name]
            innermost, *callers = dict.fromkeys(reversed(lines or [origin(1)]))
            print(f"{place(innermost)}: Error: {error}\n    {innermost.text.strip()}", file=sys.stderr)
            for line in callers:
                where = line.elsewhere or f"line {line.number}"
                print(f"  called from {where}: {line.text.strip()}", file=sys.stderr)
            _finish_plots()
            return 1
        finally:
            end_sinks()
        return 0 if _finish_plots() else 1

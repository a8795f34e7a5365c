"""What a task prints, warns of and raises: recorded where it runs, and repeated for the caller."""

import ast
import io
import linecache
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from types import TracebackType
from typing import Any, NamedTuple, NoReturn, Self

from rstyle.language.condition_objects import as_condition, message_of
from rstyle.language.guards import Guard, signal, tryInvokeRestart
from rstyle.parallel.parcels import pack, unpack
from rstyle.values.conditions import RWarning, is_ours, muted, users_frame
from rstyle.values.generics import inherits
from rstyle.values.rlist import RList


class Event(NamedTuple):
    position: int
    """That of the element during which it happened."""
    kind: str
    """One of "stdout", "stderr", "condition" and "warning", which is Python's."""
    content: Any
    place: tuple[str, int] = ("", 0)

    def repeat(self, shown: dict[Any, Any]) -> None:
        """`shown` is Python's registry of the warnings that need not be shown again."""
        if self.kind == "warning":
            text, category = self.content
            warnings.warn_explicit(text, category, *self.place, registry=shown)
        elif self.kind != "condition":
            getattr(sys, self.kind).write(self.content)
        elif inherits(self.content, "warning"):
            if not muted.get() and not signal(self.content, "muffleWarning"):
                warnings.warn_explicit(message_of(self.content), RWarning, *self.place, registry=shown)
        elif not inherits(self.content, "message"):
            signal(self.content)
        elif not signal(self.content, "muffleMessage"):
            sys.stderr.write(message_of(self.content))


class _Pen(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, recorder: "Recorder", kind: str) -> None:
        self.recorder, self.kind = recorder, kind

    def write(self, text: str) -> int:
        self.recorder.note(self.kind, text)
        return len(text)


class Recorder:
    """Collects the results and the events of the elements at these positions."""

    def __init__(self, positions: Sequence[int]) -> None:
        self.positions = positions
        self.results: list[Any] = []
        self.events: list[Event] = []

    @property
    def position(self) -> int:
        return self.positions[min(len(self.results), len(self.positions) - 1)]

    def note(self, kind: str, content: Any, place: tuple[str, int] = ("", 0)) -> None:
        self.events.append(Event(self.position, kind, content, place))

    def _condition(self, condition: RList) -> None:
        if not inherits(condition, "error"):
            frame = users_frame()
            self.note("condition", condition, (frame.f_code.co_filename, frame.f_lineno))
            tryInvokeRestart("muffleWarning")
            tryInvokeRestart("muffleMessage")

    def _warning(self, message: Any, category: Any, filename: str, lineno: int, *_: Any, **__: Any) -> None:
        self.note("warning", (str(message), category), (filename, lineno))

    @contextmanager
    def listening(self) -> Iterator[None]:
        out, err = _Pen(self, "stdout"), _Pen(self, "stderr")
        with redirect_stdout(out), redirect_stderr(err), warnings.catch_warnings(action="always"):
            warnings.showwarning = self._warning
            with Guard({"condition": self._condition}):
                yield


def _copy_of(error: BaseException) -> Exception:
    """The error, or its text if it cannot travel or would end the caller's program."""
    if isinstance(error, Exception):
        with suppress(Exception):  # its class may not take its own `args`
            if str(copy := unpack(pack(error).data)) == str(error):
                return copy  # type: ignore[no-any-return]
    return RuntimeError(f"{type(error).__name__}: {error}")


class Failure(NamedTuple):
    position: int
    error: Exception
    condition: RList
    calls: list[tuple[str, int, str]]
    """The file, line and function of each of the user's frames, the innermost last."""

    @classmethod
    def of(cls, error: BaseException, position: int) -> Self:
        frames = traceback.walk_tb(error.__traceback__)
        calls = [
            (frame.f_code.co_filename, line or 1, frame.f_code.co_name)
            for frame, line in frames
            if not is_ours(frame) and frame.f_globals.get("__name__") != "contextlib"
        ]
        return cls(position, _copy_of(error), as_condition(error), calls)

    def __str__(self) -> str:
        lines = [f"\n    {linecache.getline(file, line).strip()}" for file, line, _ in self.calls[-1:]]
        return f"element {self.position + 1}: {message_of(self.condition)}{''.join(lines)}".rstrip()

    def _traceback(self) -> TracebackType | None:
        """Frames do not travel, so each is stood in for by one that has its file, line and name."""
        steps = None
        for file, line, name in reversed(self.calls):
            tree = ast.parse("frames.append(this_frame())")
            for node in ast.walk(tree):
                vars(node).update(lineno=line, end_lineno=line, col_offset=-1, end_col_offset=-1)
            frames: list[Any] = []
            code = compile(tree, file, "exec").replace(co_name=name)
            exec(code, {"frames": frames, "this_frame": sys._getframe})
            steps = TracebackType(steps, frames[0], frames[0].f_lasti, line)
        return steps

    def throw(self) -> NoReturn:
        """Raise the error as it was, but for the element's number. R's handlers do not see that."""
        error, where = self.error, f"in element {self.position + 1}"
        if error.args == (str(error),):
            error.args = (f"{error} ({where})",)
        if where not in str(error):
            error.add_note(where)
        vars(error).update(condition=self.condition, frame_id=0)
        signal(self.condition, is_raised=True)
        raise error.with_traceback(self._traceback())

"""The text of an argument in the user's call, for labels such as "Histogram of x"."""

import ast
import contextlib
import functools
import itertools
import linecache
import warnings
from types import FrameType
from typing import NamedTuple

from rstyle.printing.r_spelling import label_in, label_text, variable_name
from rstyle.values.conditions import users_frame
from rstyle.values.scalars import LazyText

_variables: dict[object, tuple[str, "CallSite"]] = {}
"""The names found so far, for loops that call `table`. Holding the site keeps its code's `id` from reuse."""
_MOST_VARIABLES = 1000


class CallSite:
    """Where a frame stands. It holds the code and a position in it, and so keeps no frame or data alive."""

    __slots__ = ("_code", "_instruction", "_source")

    def __init__(self, frame: FrameType, instruction: int | None = None) -> None:
        """A traceback knows the `instruction` that failed, after the frame has moved on."""
        self._code, self._instruction = frame.f_code, frame.f_lasti if instruction is None else instruction
        self._source = _timed_cell(frame) if self._code.co_filename.startswith("<timed ") else ""

    def _parsed(self) -> "_Source":
        return _parse(self._source or "".join(linecache.getlines(self._code.co_filename)))

    def node(self) -> ast.expr | None:
        """The expression that is being evaluated there. None if there is no source."""
        positions = itertools.islice(self._code.co_positions(), self._instruction // 2, None)
        line, end_line, column, end_column = next(positions)
        candidates = self._parsed().ending_at.get((end_line, end_column), [])
        exact = (node for node in candidates if (node.lineno, node.col_offset) == (line, column))
        # Python takes the call of a method to start at the method's name, if that is on a later line.
        methods = (node for node in candidates if isinstance(getattr(node, "func", None), ast.Attribute))
        return next(itertools.chain(exact, methods), None)

    def call(self) -> tuple[ast.Call, set[str]] | None:
        """The call that is being made there, and the names that it may mean."""
        if not isinstance(call := self.node(), ast.Call):
            return None
        called = str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))
        return call, {called, self._parsed().imported.get(called, called)}


def _timed_cell(frame: FrameType) -> str:
    """IPython's `%time` does not register the source that it runs, but has it in a variable."""
    while frame.f_back and frame.f_code.co_name != "time":
        frame = frame.f_back
    return str(frame.f_locals.get("expr", ""))


class _Source(NamedTuple):
    ending_at: dict[tuple[int | None, int | None], list[ast.expr]]
    """The expressions that end at each line and column."""
    imported: dict[str, str]
    """What each name of an `import ... as` stands for."""


@functools.lru_cache(maxsize=16)
def _parse(text: str) -> _Source:
    source = _Source({}, {})
    with contextlib.suppress(SyntaxError, ValueError):  # the file has changed since it was loaded
        with warnings.catch_warnings(action="ignore"):  # which were given when it was loaded
            tree = ast.parse(text)
        for node in ast.walk(tree):
            if isinstance(node, ast.expr):
                source.ending_at.setdefault((node.end_lineno, node.end_col_offset), []).append(node)
            elif isinstance(node, ast.alias) and node.asname:
                source.imported[node.asname] = node.name
    return source


class ArgumentText(LazyText):
    """An argument of a call. `str()` looks up its text, or gives the parameter's name."""

    __slots__ = ("_function", "_keyword", "_position", "_site")

    def __init__(self, site: CallSite, function: str, position: int, keyword: str) -> None:
        self._site, self._function, self._position, self._keyword = site, function, position, keyword

    def written(self) -> ast.expr | None:
        """The argument as it stands in the source, with any label."""
        call, names = self._site.call() or (None, ())
        if not call:
            return None
        arguments = call.args
        if "r_call" in names and getattr(arguments[0], "id", None) == self._function:
            arguments = arguments[1:]
        elif "r_labelled" in names and getattr(arguments[0], "id", None) == self._function:
            arguments = arguments[2:]
        elif self._function not in names:
            return None
        for given in call.keywords:
            if given.arg == self._keyword:
                return given.value
        leading = arguments[: self._position + 1]
        if len(leading) <= self._position or any(isinstance(node, ast.Starred) for node in leading):
            return None
        return leading[-1]

    def node(self) -> ast.expr | None:
        """The argument's syntax, or None if there is no source or the call was indirect."""
        node = self.written()
        return node.args[0] if isinstance(node, ast.Call) and label_in(node) else node

    def variable(self) -> str:
        """The argument's name, if it is a plain variable, and otherwise ""."""
        site = self._site
        key = id(site._code), site._instruction, self._function, self._position, self._keyword
        if key not in _variables:
            if len(_variables) >= _MOST_VARIABLES:
                _variables.clear()
            _variables[key] = variable_name(self.written()), site
        return _variables[key][0]

    def __str__(self) -> str:
        node = self.written()
        if node is None:
            return self._keyword
        return label_text(node.body if isinstance(node, ast.Lambda) else node)

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | ArgumentText) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def argument_text(function_name: str, position: int, keyword: str) -> ArgumentText:
    """Note an argument of the public function that is running: its 0-based position and its keyword."""
    return ArgumentText(CallSite(users_frame()), function_name, position, keyword)

"""The text of an argument in the user's call, for labels such as "Histogram of x"."""

import ast
import contextlib
import functools
import itertools
import keyword
import linecache
import re
import sys
import warnings
from types import FrameType
from typing import NamedTuple

from rstyle.printing.names import CONSTANTS, NAME_PATTERN
from rstyle.values.conditions import users_frame
from rstyle.values.number_text import as_text
from rstyle.values.scalars import LazyText

_R_NAME = re.compile(NAME_PATTERN.pattern + r"|`(\\.|[^`\\])*`")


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
        return node.args[0] if isinstance(node, ast.Call) and _label_in(node) else node

    def variable(self) -> str:
        """The argument's name, if it is a plain variable, and otherwise ""."""
        return variable_name(self.written())

    def __str__(self) -> str:
        node = self.written()
        if node is None:
            return self._keyword
        text = r_text(node.body if isinstance(node, ast.Lambda) else node)
        return _unquoted(text) if _R_NAME.fullmatch(text) else text.replace("\n", " ")

    def __repr__(self) -> str:
        return repr(str(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str | ArgumentText) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def argument_text(function_name: str, position: int, keyword: str) -> ArgumentText:
    """Note an argument of the public function that is running: its 0-based position and its keyword."""
    return ArgumentText(CallSite(users_frame()), function_name, position, keyword)


def _unquoted(name: str) -> str:
    """A name without the backticks and escapes that it needs in code."""
    if not name.startswith("`"):
        return name
    return name[1:-1].replace("\\`", "`").encode("latin-1", "backslashreplace").decode("unicode_escape")


def _label_in(node: ast.expr) -> str:
    """The text in `r_label(value, "text")`."""
    match node:
        case ast.Call(
            func=ast.Name("r_label") | ast.Attribute(attr="r_label"), args=[_, ast.Constant(str() as text)]
        ):
            return text
    return ""


# What a translation writes for R's operators where Python's own would not do.
_OPERATORS = {
    "r_add": ast.Add, "r_subtract": ast.Sub, "r_multiply": ast.Mult, "r_divide": ast.Div, "r_power": ast.Pow,
}  # fmt: skip
RELATION_NODES = {"<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE, "==": ast.Eq, "!=": ast.NotEq}


class _RSpelling(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        import json

        value = node.value
        if value is None or isinstance(value, bool):
            return ast.Name({None: "NULL", True: "TRUE", False: "FALSE"}[value])
        if isinstance(value, str):
            return ast.Name(json.dumps(value, ensure_ascii=False))
        if isinstance(value, int | float) and abs(value) <= sys.float_info.max:
            return ast.Name(as_text(float(value)))
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(node.id[:-1]) if node.id.endswith("_") and keyword.iskeyword(node.id[:-1]) else node

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        is_delayed = not ast.unparse(node.args)  # R writes such code bare
        return self.visit(node.body) if is_delayed else self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if _label_in(node):
            return self.visit(node.args[0])  # type: ignore[no-any-return]
        name = getattr(node.func, "id", "")
        if name in _OPERATORS and len(node.args) == 2 and not node.keywords:
            return self.visit_BinOp(ast.BinOp(node.args[0], _OPERATORS[name](), node.args[1]))
        if as_r := self._helper_as_r(name, node):
            return as_r
        if name == "seq" and len(node.args) == 2 and not node.keywords:
            ends = (ast.unparse(ast.UnaryOp(ast.UAdd(), self.visit(end)))[1:] for end in node.args)
            return ast.Name(":".join(ends))  # under a sign, an end gets the brackets that it needs
        if isinstance(node.func, ast.Name):  # `list_` and `lambda_` are R's `list` and `lambda`
            node.func.id = node.func.id.removesuffix("_") or "_"
        for given in node.keywords:
            given.arg = given.arg and given.arg.removesuffix("_")
        return self.generic_visit(node)

    def _helper_as_r(self, name: str, node: ast.Call) -> ast.AST | None:
        """The comparison or subscript that an `r_` helper stands for."""
        match name, node.args, node.keywords:
            case "r_compare", [left, ast.Constant(str() as relation), right], [] if (
                relation in RELATION_NODES
            ):
                return self.visit(ast.Compare(left, [RELATION_NODES[relation]()], [right]))  # type: ignore[no-any-return]
            case "r_field", [whole, ast.Constant(str() as field)], []:
                return ast.Name(f"{self._owner(whole)}${field}")
            case "r_index" | "r_element", [whole, *subscripts], []:
                texts = (ast.unparse(self.visit(each)) for each in subscripts)
                inside = ", ".join("" if text == "..." else text for text in texts)
                inside = inside if name == "r_index" else f"[{inside}]"
                return ast.Name(f"{self._owner(whole)}[{inside}]")
        return None

    def _owner(self, node: ast.expr) -> str:
        """The text of what is subscripted, in brackets if it needs them."""
        text = ast.unparse(ast.Subscript(self.visit(node), ast.Name("")))[:-2]
        return f"({text})" if re.fullmatch(r"[^[(]*:.*", text) else text

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        for side in (node.left, node.right):
            if isinstance(side, ast.Name) and ":" in side.id and side.id[0] != '"':
                side.id = f"({side.id})"
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        return node


_SPELLINGS = {" ** ": "^", " / ": "/", " @ ": " %*% ", " % ": "%%", " // ": "%/%", "=": " = "}
_STRING_OR_OPERATOR = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'| (?:\*\*|//?|@|%) |(?<=\w)=(?!=)"""


@functools.lru_cache(maxsize=256)
def r_text(node: ast.expr) -> str:
    """The text that `r_label` gives an expression, or else its own in R's spelling."""
    if label := _label_in(node):
        return label
    own_copy = ast.parse(ast.unparse(node), mode="eval")
    text = ast.unparse(_RSpelling().visit(own_copy))
    return re.sub(_STRING_OR_OPERATOR, lambda found: _SPELLINGS.get(found[0], found[0]), text)


def variable_name(node: ast.expr | None) -> str:
    """R's name for an expression that is a plain variable, and otherwise ""."""
    text = r_text(node) if node and (isinstance(node, ast.Name) or _label_in(node)) else ""
    is_name = isinstance(node, ast.Name) or _R_NAME.fullmatch(text)
    return _unquoted(text) if is_name and text not in CONSTANTS else ""

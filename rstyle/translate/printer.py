"""From Python's syntax tree to source, with the comments, blank lines and line breaks of the R script.

The `lineno` of a statement, or of an argument that starts a line, is its line in the R script.
"""

import ast
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rstyle.language.lexer import Token

_LAMBDA, _CHOICE, _OR, _AND, _NOT, _COMPARISON, _BAR, _AMPERSAND, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = (
    range(13)
)
_OPERATORS: dict[type, tuple[str, int]] = {
    ast.Or: (" or ", _OR), ast.And: (" and ", _AND), ast.Not: ("not ", _NOT), ast.BitOr: (" | ", _BAR),
    ast.BitAnd: (" & ", _AMPERSAND), ast.Add: (" + ", _SUM), ast.Sub: (" - ", _SUM),
    ast.Mult: (" * ", _PRODUCT), ast.Div: (" / ", _PRODUCT), ast.Mod: (" % ", _PRODUCT),
    ast.FloorDiv: (" // ", _PRODUCT), ast.MatMult: (" @ ", _PRODUCT), ast.USub: ("-", _SIGN),
    ast.UAdd: ("+", _SIGN), ast.Invert: ("~", _SIGN), ast.Pow: ("**", _POWER),
}  # fmt: skip
_RELATIONS: dict[type, str] = {
    ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=", ast.Is: "is",
    ast.IsNot: "is not", ast.In: "in",
}  # fmt: skip
_COMPOUND = (ast.If, ast.For, ast.While, ast.FunctionDef, ast.Try, ast.With)


class Line(NamedTuple):
    text: str
    origin: int
    """Its line in the R script, or 0."""


def render(statements: list[ast.stmt], comments: Iterable[Token], blank_lines: Iterable[int]) -> list[Line]:
    notes = sorted(
        [(token.place.line, token.text) for token in comments] + [(line, "") for line in blank_lines]
    )
    printer = _Printer(deque(notes))
    printer.block(statements, "")
    printer.notes_before(2**62, "")
    return printer.lines[:-1] if not printer.lines[-1].text else printer.lines


class _Printer:
    def __init__(self, notes: deque[tuple[int, str]]) -> None:
        self.notes = notes
        self.lines = [
            Line("from rstyle import *", 0),
            Line("", 0),
        ]  # first, so that no comment sets the encoding

    def notes_before(self, origin: int, indent: str) -> None:
        while self.notes and self.notes[0][0] < origin:
            line, comment = self.notes.popleft()
            if comment or self.lines[-1].text:
                self.lines.append(Line(comment and indent + _comment(comment), line))

    def write(self, text: str, origin: int, indent: str) -> None:
        self.notes_before(origin, indent)
        for offset, part in enumerate(text.split("\n")):
            if self.notes and self.notes[0][0] == origin + offset and self.notes[0][1]:
                part += "  " + _comment(self.notes.popleft()[1])
            self.lines.append(Line(indent + "    " * bool(offset) + part, origin + offset))

    def block(self, statements: Sequence[ast.stmt], indent: str) -> None:
        run: list[ast.stmt] = []
        for statement in [*statements, None]:
            if run and (
                (isinstance(run[0], ast.ImportFrom) and not run[0].lineno)
                or not statement
                or isinstance(statement, _COMPOUND)
                or statement.lineno != run[0].lineno
            ):
                self.write("; ".join(map(_simple, run)), run[0].lineno, indent)
                run = []
            if isinstance(statement, _COMPOUND):
                self.compound(statement, indent)
            elif statement:
                run.append(statement)

    def attempt(self, node: ast.Try, indent: str) -> None:
        self.suite("try", node.body, node.lineno, indent)
        for clause in node.handlers:
            header = f"except {source(clause.type or ast.Name('Exception'))}" + f" as {clause.name}" * bool(
                clause.name
            )
            self.suite(header, clause.body, clause.lineno, indent)
        if node.finalbody:
            self.suite("finally", node.finalbody, node.finalbody[0].lineno, indent)

    def compound(
        self, node: ast.If | ast.For | ast.While | ast.FunctionDef | ast.Try | ast.With, indent: str
    ) -> None:
        if isinstance(node, ast.Try):
            return self.attempt(node, indent)
        if isinstance(node, ast.With):
            return self.suite(f"with {source(node.items[0].context_expr)}", node.body, node.lineno, indent)
        if isinstance(node, ast.FunctionDef):
            for decorator in node.decorator_list:
                self.write(f"@{source(decorator)}", node.lineno, indent)
            return self.suite(f"def {node.name}({_parameters(node.args)})", node.body, node.lineno, indent)
        if isinstance(node, ast.For):
            return self.suite(
                f"for {source(node.target)} in {source(node.iter)}", node.body, node.lineno, indent
            )
        self.suite(
            f"{'if' if isinstance(node, ast.If) else 'while'} {source(node.test)}",
            node.body,
            node.lineno,
            indent,
        )
        while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
            node = node.orelse[0]
            self.suite(f"elif {source(node.test)}", node.body, node.lineno, indent)
        if node.orelse:
            self.suite("else", node.orelse, node.end_lineno or node.lineno, indent)

    def suite(self, header: str, body: list[ast.stmt], origin: int, indent: str) -> None:
        if all(statement.lineno == origin and not isinstance(statement, _COMPOUND) for statement in body):
            self.write(f"{header}: {'; '.join(map(_simple, body)) or 'pass'}", origin, indent)
        else:
            self.write(header + ":", origin, indent)
            self.block(body, indent + "    ")


def _comment(text: str) -> str:
    """The comment, without any character that some tool might take for the end of a line."""
    return "".join(
        character if character.isprintable() or character in "\t\u3000" else " " for character in text
    ).rstrip()


def _simple(node: ast.stmt) -> str:
    match node:
        case ast.Assign():
            return " = ".join(map(source, [*node.targets, node.value]))
        case ast.Expr():
            return source(node.value)
        case ast.ImportFrom(names=[alias]) if alias.asname == alias.name:
            return f"from {node.module} import {alias.name}"
        case ast.Return(value=ast.expr() as value):
            return f"return {source(value)}"
    return ast.unparse(node)


def source(node: ast.expr, power: int = _LAMBDA) -> str:
    """The expression, in brackets if it binds more loosely than `power`."""
    text, own = _expression(node)
    return f"({text})" if own < power else text


def _expression(node: ast.expr) -> tuple[str, int]:
    match node:
        case ast.Name():
            return node.id, _ATOM
        case ast.Constant(value=str() as text):
            return _string(text), _ATOM
        case ast.Constant():
            return "..." if node.value is ... else node.kind or repr(node.value), _ATOM
        case ast.Call():
            return f"{source(node.func, _ATOM)}({_listed([*node.args, *node.keywords])})", _ATOM
        case ast.BinOp():
            symbol, power = _OPERATORS[type(node.op)]
            sides = (_ATOM, _SIGN) if power == _POWER else (power, power + 1)
            return source(node.left, sides[0]) + symbol + source(node.right, sides[1]), power
        case ast.UnaryOp():
            symbol, power = _OPERATORS[type(node.op)]
            return symbol + source(node.operand, power), power
        case ast.BoolOp():
            symbol, power = _OPERATORS[type(node.op)]
            return symbol.join(source(value, power + 1) for value in node.values), power
        case ast.Compare(ops=[relation], comparators=[right]):
            return (
                f"{source(node.left, _BAR)} {_RELATIONS[type(relation)]} {source(right, _BAR)}",
                _COMPARISON,
            )
        case ast.Subscript():
            return f"{source(node.value, _ATOM)}[{source(node.slice)}]", _ATOM
        case ast.Slice():
            return ":".join(source(end, _OR) if end else "" for end in (node.lower, node.upper)), _ATOM
        case ast.Attribute():
            return f"{source(node.value, _ATOM)}.{node.attr}", _ATOM
        case ast.IfExp():
            return (
                f"{source(node.body, _OR)} if {source(node.test, _OR)} else {source(node.orelse, _CHOICE)}",
                _CHOICE,
            )
        case ast.Lambda():
            return f"lambda {_parameters(node.args)}".rstrip() + f": {source(node.body)}", _LAMBDA
        case ast.NamedExpr():
            return f"({node.target.id} := {source(node.value)})", _ATOM
        case ast.Starred():
            return "*" + source(node.value, _ATOM), _ATOM
        case ast.Tuple():  # only as a subscript, or the target of an assignment
            return _listed(node.elts), _LAMBDA
        case ast.List():
            return f"[{_listed(node.elts)}]", _ATOM
        case ast.Dict(keys=[ast.expr() as key], values=[value]):
            return f"{{{source(key)}: {source(value)}}}", _ATOM
    raise TypeError(f"no source for {type(node).__name__}")


def _listed(items: Sequence[Any]) -> str:
    parts = []
    for item in items:
        prefix = "" if not isinstance(item, ast.keyword) else f"{item.arg}=" if item.arg else "**"
        value = item.value if isinstance(item, ast.keyword) else item
        parts += [",\n" if hasattr(value, "lineno") else ", ", prefix + source(value)]
    return "".join(parts).removeprefix(",").removeprefix(" ")


def _parameters(signature: ast.arguments) -> str:
    def spelled(parameters: list[ast.arg], defaults: Sequence[ast.expr | None]) -> list[str]:
        padded = [*[None] * (len(parameters) - len(defaults)), *defaults]
        return [
            p.arg + (f"={source(default)}" if default else "")
            for p, default in zip(parameters, padded, strict=True)
        ]

    parts = spelled(signature.args, signature.defaults)
    if signature.vararg and signature.kwarg:
        parts += [
            f"*{signature.vararg.arg}",
            *spelled(signature.kwonlyargs, signature.kw_defaults),
            f"**{signature.kwarg.arg}",
        ]
    return ", ".join(parts)


def _string(text: str) -> str:
    if "\\" in text and text.isprintable() and '"' not in text and not text.endswith("\\"):
        return f'r"{text}"'
    escaped = ('\\"' if c == '"' else c if c in "'\u3000" else repr(c)[1:-1] for c in text)
    return f'"{"".join(escaped)}"'

"""Chunk options, from a chunk's first line, its `#|` comments or the document's YAML header."""

import json
import re
from itertools import takewhile
from typing import Any, NamedTuple

import yaml

from rstyle.language.lexer import PADDING
from rstyle.language.parser import parse
from rstyle.language.problems import Refusal
from rstyle.language.syntax import Call, Constant, Name, Node, Number, Text
from rstyle.translate.sources.chunks import Chunk
from rstyle.translate.sources.lines import SourceLine

_LOGICALS = {"TRUE": True, "T": True, "FALSE": False, "F": False}
_YAML_WORDS = dict.fromkeys(("true", "yes", "on", "y"), "TRUE") | dict.fromkeys(
    ("false", "no", "off", "n"), "FALSE"
)
_LONGEST_RANGE = 10_000
INHERITED = ("eval", "include", "results", "output", "error")
"""The options that a chunk takes from its document, or from the chunk that it is a child of."""


class Option(NamedTuple):
    code: str
    """Its value, in R."""
    line: SourceLine

    @property
    def values(self) -> list[Any] | None:
        """Its elements, or None if only running the document would tell."""
        try:
            statements = parse(self.code)[0].statements
        except Refusal:
            return None
        return constant(statements[0]) if len(statements) == 1 else None


Options = dict[str, Option]


def constant(node: Node | None) -> list[Any] | None:
    """The elements of a value that is written out, such as `c(1, 3:4)`, or else None."""
    match node:
        case Number() | Text():
            return [node.value]
        case Constant(name="NULL"):
            return []
        case Constant() | Name() if node.name in _LOGICALS:
            return [_LOGICALS[node.name]]
        case Call(name="c" | "(" | "-" | ":"):
            parts = [constant(operand) for operand in node.operands]
            values = [value for part in parts for value in part or []]
            are_whole = all(type(value) is int for value in values)
            if None in parts:
                return None
            if node.name in ("c", "("):
                return values
            if node.name == "-" and len(parts) == 1 and are_whole:
                return [-value for value in values]
            if node.name == ":" and len(values) == 2 and are_whole and max(map(abs, values)) < _LONGEST_RANGE:
                return list(range(min(values), max(values) + 1))
    return None


def as_r(value: object) -> str:
    """A string, a number, a logical or a list of them, in R."""
    if isinstance(value, list):
        return f"c({', '.join(map(as_r, value))})"
    return str(value).upper() if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)


def chunk_options(chunk: Chunk) -> tuple[Options, list[SourceLine]]:
    """A chunk's own options, and the lines of its code."""
    options = _listed(chunk.header, chunk.opening)
    comments = list(takewhile(lambda line: line.code.lstrip(PADDING).startswith("#| "), chunk.lines))
    code = chunk.lines[len(comments) :]
    if comments:
        texts = [line.code.lstrip(PADDING)[3:] for line in comments]
        if re.match(r"[^ :]+:(\s|$)", texts[0]):
            options |= from_yaml(_composed(texts, comments[0]), comments[0])
        else:
            options |= _listed(" ".join(texts), comments[0])
        code = code[1:] if code and not code[0].code.strip() else code
    if "id" in options:
        options.setdefault("label", options["id"])
    return options, code


def _listed(text: str, line: SourceLine) -> Options:
    """Options written as arguments, after a label that needs no quotes."""
    options, text = {}, text.strip(" ,\t")
    if label := re.match(r"""("[^"]*"|'[^']*'|[^=,]++)\s*(,|$)""", text):
        options["label"], text = Option(as_r(label[1].strip("\"' ")), line), text[label.end() :]
    call = f"list({text})"
    try:
        node = parse(call)[0].statements[0]
    except Refusal as refusal:
        raise line.refusal(f"the chunk's options cannot be read ({refusal.message})") from None
    arguments = node.arguments if isinstance(node, Call) else []
    ends = [*(argument.place.column - 1 for argument in arguments[1:]), len(call) - 1]
    for (name, value, _), end in zip(arguments, ends, strict=False):
        if name and value:
            options.setdefault(name, Option(call[value.place.column - 1 : end].rstrip(" ,"), line))
    return options


def _composed(texts: list[str], line: SourceLine) -> yaml.Node | None:
    try:
        return yaml.compose("\n".join(texts), yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        reason = getattr(error, "problem", None) or "it is malformed"
        raise line.refusal(f"the YAML that starts here cannot be read: {reason}") from None


def _entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return {key.value: value for key, value in pairs if isinstance(key, yaml.ScalarNode)}


def _yaml_in_r(node: yaml.Node, is_element: bool = False) -> str:
    """The value in R. One with more structure than a vector becomes a call that is refused if it is used."""
    if isinstance(node, yaml.SequenceNode) and not is_element:
        return f"c({', '.join(_yaml_in_r(element, True) for element in node.value)})"
    if not isinstance(node, yaml.ScalarNode):
        return "yaml::yaml.load()"
    kind, text = node.tag.rpartition(":")[2], str(node.value)
    if kind in ("!expr", "!r") or (kind in ("int", "float") and re.fullmatch(r"[-+\d.eE]+", text)):
        return text.replace("\n", " ") + "L" * (kind == "int")
    if node.style is None and (kind == "bool" or text.lower() in ("y", "n")):
        return _YAML_WORDS[text.lower()]
    return "NULL" if kind == "null" else as_r(text)


def from_yaml(node: yaml.Node | None, line: SourceLine) -> Options:
    return {name.replace("-", "."): Option(_yaml_in_r(value), line) for name, value in _entries(node).items()}


class Header:
    """The YAML between two `---` lines at the top of a document."""

    def __init__(self, lines: list[SourceLine]) -> None:
        start = next((at for at, line in enumerate(lines) if line.code.strip()), 0)
        self.opening, self.lines = lines[start], []
        if self.opening.code.rstrip() == "---":
            inside = list(
                takewhile(lambda line: line.code.rstrip() not in ("---", "..."), lines[start + 1 :])
            )
            self.lines = inside if start + 1 + len(inside) < len(lines) else []

    def section(self, name: str) -> yaml.Node | None:
        """One top-level entry. It is read alone: others may be YAML only once their inline code has run."""
        for start, line in enumerate(self.lines):
            if line.code.startswith(f"{name}:"):
                rest = takewhile(lambda line: not line.code[:1].isalpha(), self.lines[start + 1 :])
                return _entries(_composed([line.code, *(line.code for line in rest)], line)).get(name)
        return None

    def parameters(self) -> list[SourceLine]:
        """The code that defines `params`, if there are any."""
        values = {
            name: _entries(node).get("value", node) for name, node in _entries(self.section("params")).items()
        }
        listed = ", ".join(f"{as_r(name)} = {_yaml_in_r(node)}" for name, node in values.items())
        return [self.opening.saying(f"params <- list({listed})")] if values else []

    def quarto_options(self) -> Options:
        """The defaults that Quarto passes to knitr: the document's, and those of its first format."""
        first_format = next(iter(_entries(self.section("format")).values()), None)
        sections = [
            self.section("execute"),
            first_format,
            _entries(first_format).get("execute"),
            _entries(self.section("knitr")).get("opts_chunk"),
        ]
        options = {name: value for node in sections for name, value in from_yaml(node, self.opening).items()}
        return {name: options[name] for name in INHERITED if name in options}

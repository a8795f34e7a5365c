"""The first pass, which keeps R's own text wherever the script will want it.

Quoted code becomes a string, as it is written by hand: `quote(x^2)` is `quote("x^2")`.
"""

import contextlib
import re
from collections import Counter

from rstyle.language.calls import DOTS
from rstyle.language.expressions import reads_as_mathtext
from rstyle.language.problems import Refusal
from rstyle.language.reading import code_of
from rstyle.language.syntax import (
    Argument,
    Block,
    Call,
    For,
    Function,
    If,
    Name,
    Node,
    Refused,
    Text,
    While,
    call,
    children,
    is_call,
    walk,
)
from rstyle.language.writing import function_lines, source_text
from rstyle.translate import library
from rstyle.translate.lowering.building import assigned_whole, names_in
from rstyle.translate.lowering.labels import Labeller, Quoter, text_of
from rstyle.values.attributes import python_spelling

QUOTING = ("quote", "bquote", "substitute", "expression")


def keep_text(script: Block, quoters: dict[str, Quoter]) -> None:
    """Change the script in place. `quoters` are those of earlier notebook cells; this script's are added."""
    keeper = Keeper(script, quoters)
    keeper.visit(script, [], is_used=False)
    for untyped, name in keeper.untyped:
        if not isinstance(untyped.function, Refused):
            untyped.function = Name(untyped.function.place, library.UNTYPED + name)
    for node in script.statements:
        if isinstance(node, Call) and keeper.called(node) == "eval":
            node.function = Name(node.place, library.HELPER + "r_show_eval")


def _assigned(function: Node) -> list[Name]:
    """The variables that are assigned, in whole or in part, outside any inner function."""
    nodes = walk(function.body if isinstance(function, Function) else function, into_functions=False)
    return [target for target in map(assigned_whole, nodes) if isinstance(target, Name)]


class Keeper(Labeller):
    def __init__(self, script: Block, quoters: dict[str, Quoter]) -> None:
        super().__init__(script, quoters)
        nodes = list(walk(script))
        calls = [node for node in nodes if isinstance(node, Call)]
        self.alike = Counter(map(python_spelling, self.bindings))
        self.renamed = {
            each.name: each.place for each in reversed(_assigned(script)) if not self.keeps_name(each.name)
        }
        """Where each such variable of the top level is first assigned."""
        self.drawn: set[Node] = set()
        self.untyped: list[tuple[Call, str]] = []
        self.mentioned = {name for node in calls if self.called(node) in QUOTING for name in names_in(node)}
        """The names that code may use when it is evaluated."""
        texts = (node.value for node in nodes if isinstance(node, Text))
        self.words = {word for text in texts for word in re.findall(r"[\w.]+", text)}
        """Those that code may use if it is put together from the script's strings."""
        if any(self.called(node) in ("parse", "str2lang", "as.name", "as.symbol", "call") for node in calls):
            self.mentioned |= self.words
        self.sources: dict[str, tuple[list[str], str]] = {}
        """The lines and the body of each function that is printed or taken apart, while it is still R."""
        inspected = [*script.statements, *(node.operands[0] for node in calls if self.inspects(node))]
        for name in {node.name for node in inspected if isinstance(node, Name)} & self.functions.keys():
            with contextlib.suppress(Refusal, ValueError):
                if self.bindings[name] == [each.name for each in _assigned(script)].count(name) == 1:
                    code = code_of(self.functions[name])
                    self.sources[name] = function_lines(*code.arguments), source_text(code.arguments[1], True)
        for position, node in enumerate(script.statements):
            if isinstance(node, Name) and node.name in self.sources:
                script.statements[position] = call(node.place, "print", node)

    def keeps_name(self, name: str) -> bool:
        """Whether Python's name for the variable is sure to be R's, but for dots and a last underscore."""
        return (
            bool(re.fullmatch(r"\.?[a-zA-Z][a-zA-Z\d._]*", name)) and self.alike[python_spelling(name)] == 1
        )

    def inspects(self, node: Call) -> bool:
        return self.called(node) in ("print", "body", "deparse") and len(node.operands) == 1

    def hides_types(self, node: Call, name: str) -> bool:
        """Whether `5L` cannot be told from `5` by way of this call: it is drawn, or only passes on text."""
        if name in ("deparse", "deparse1") and len(node.operands) == 1:
            return is_call(node.operands[0], "substitute", "quote")
        return self.takes_arguments(node) or (name in ("bquote", "substitute") and node in self.drawn)

    def visit(self, node: Node, functions: list[Function], is_used: bool = True) -> None:
        """`functions` are those that the node stands in, the outermost first."""
        if isinstance(node, Call):
            try:
                self.rewrite(node, functions, is_used)
            except Refusal as refusal:
                node.function, node.arguments = Refused(refusal.place, refusal.message), []
        inner = [*functions, node] if isinstance(node, Function) else functions
        for child in children(node):
            is_statement = isinstance(node, Block | If | For | While | Function)
            self.visit(child, inner, not is_statement or (is_used and isinstance(node, If)))

    def rewrite(self, node: Call, functions: list[Function], is_used: bool) -> None:
        name = self.called(node)
        self.note_labels(node, name, is_used)
        if library.traits(name).graphical or (node in self.drawn and name in ("c", "as.expression")):
            self.drawn.update(node.operands)
        if self.hides_types(node, name):
            self.untyped.append((node, name))
        if (
            self.inspects(node)
            and isinstance(subject := node.operands[0], Name)
            and subject.name in self.sources
        ):
            self.show_source(node, name, *self.sources[subject.name])
        elif name in QUOTING:
            if functions and self.takes_arguments(node):
                _check_unassigned(node, functions[-1])
            needed = names_in(node)
            _quote_arguments(node, name)
            if name == "bquote":
                self.pass_variables(node, name, "where", needed, functions)
        elif name == "eval":
            self.pass_variables(node, name, "enclos", self.mentioned, functions)

    def show_source(self, node: Call, name: str, lines: list[str], body: str) -> None:
        place = node.place
        texts = call(place, library.QUALIFIED + "c", *(Text(place, line) for line in lines))
        maker, value = {"print": ("writeLines", texts), "deparse": ("c", texts)}.get(
            name, ("quote", Text(place, body))
        )
        node.function, node.arguments = Name(place, library.QUALIFIED + maker), [Argument(None, value, place)]

    def pass_variables(
        self, node: Call, name: str, keyword: str, needed: set[str], functions: list[Function]
    ) -> None:
        """Hand over the variables that the evaluator might not find in Python's frame by their R names.

        Those are an enclosing function's, a parameter whose default is worked out when first used, and
        a variable that may get quite another name in Python.
        """
        if keyword in library.bind(name, node.arguments):
            return
        hidden = {each for each, place in self.renamed.items() if functions or place < node.place}
        for function in functions:
            assigned = {each.name for each in _assigned(function) if each.place < node.place}
            if function is functions[-1]:
                plain = {str(each) for each, default, _ in function.parameters if not default} | assigned
                plain = {each for each in plain if self.keeps_name(each) and not library.is_function(each)}
                hidden = (hidden | assigned | {*function.names}) - plain
            else:
                hidden |= assigned | {*function.names}
        if names := sorted(hidden & needed - {DOTS}):
            variables = [Argument(name, Name(node.place, name), node.place) for name in names]
            table = Call(node.place, Name(node.place, library.QUALIFIED + "list"), variables)
            node.arguments.append(Argument(keyword, table, node.place))


def _quote_arguments(node: Call, name: str) -> None:
    first = library.bind(name, node.arguments).get("expr", 0)
    for position, (keyword, value, place) in enumerate(node.arguments):
        if name != "expression" and position != first:
            continue
        if not value:
            raise Refusal(place, f"{name}() is given an empty argument")
        quoted: Node = Text(value.place, text := text_of(value))
        if name == "expression" and reads_as_mathtext(text):
            quoted = call(value.place, library.QUALIFIED + "quote", quoted)
        node.arguments[position] = Argument(keyword, quoted, place)


def _check_unassigned(node: Call, function: Function) -> None:
    names, moment = names_in(node) & set(function.names), node.place
    for name, default, _ in function.parameters:
        if default and node in walk(default):  # which is evaluated where it is first used
            uses = (
                part.place for part in walk(function.body) if isinstance(part, Name) and part.name == name
            )
            moment = min(uses, default=moment)
    for target in _assigned(function):
        if target.name in names and target.place < moment:
            message = f"{target.name[:60]!r} loses its text when it is assigned; call substitute() first"
            raise Refusal(node.place, message)

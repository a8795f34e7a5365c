"""Noting R's text for the arguments that a title, a print-out or `substitute` will show."""

import contextlib
from collections import Counter
from typing import NamedTuple

from rstyle.language.calls import DOTS, match_arguments
from rstyle.language.problems import Refusal
from rstyle.language.reading import code_of
from rstyle.language.syntax import (
    Argument,
    Assign,
    Block,
    Call,
    Constant,
    For,
    Function,
    Name,
    Node,
    Text,
    call,
    children,
    is_call,
    is_dots,
    unwrapped,
    walk,
)
from rstyle.language.writing import source_text
from rstyle.translate import library
from rstyle.translate.lowering.building import qualified_name

UNEVALUATED = library.HELPER + "r_quoted"
_CATCHERS = ("try", "tryCatch", "withCallingHandlers")
_MOST_LABELS = 20_000
"""A limit on all labels together, in hundreds of nodes: nested calls repeat their text at each depth."""


class Quoter(NamedTuple):
    """A function of the script that calls `substitute` on its parameters."""

    parameters: list[str]
    shown: set[str]
    unevaluated: set[str]
    """Those of the shown parameters that it uses for nothing else."""


def text_of(node: Node, exact: bool = True) -> str:
    try:
        return source_text(code_of(node), exact)
    except ValueError as error:
        raise Refusal(node.place, str(error)) from None


class Labeller:
    def __init__(self, script: Block, quoters: dict[str, Quoter]) -> None:
        nodes = list(walk(script))
        assigned = [
            (n.target.name, n.value) for n in nodes if isinstance(n, Assign) and isinstance(n.target, Name)
        ]
        self.bindings = Counter(name for name, _ in assigned)
        self.bindings.update(name for node in nodes if isinstance(node, Function) for name in node.names)
        self.bindings.update(node.variable.name for node in nodes if isinstance(node, For))
        """How often each name is assigned, or is a parameter."""
        self.functions = {name: value for name, value in assigned if isinstance(value, Function)}
        self.quoters, self.labels_left = quoters, _MOST_LABELS
        for name, function in self.functions.items():
            quoters.pop(name, None)
            if (quoter := self.quoter(function)).shown:
                quoters[name] = quoter
        self.catches = any(isinstance(node, Name) and node.name in _CATCHERS for node in nodes)
        self.has_quoters = bool(quoters) or any(map(self.takes_arguments, nodes))

    def called(self, node: Call) -> str:
        """The name of the library's function that is called, if it is one."""
        return qualified_name(node.function) or ("" if node.name in self.functions else node.name)

    def takes_arguments(self, node: Node) -> bool:
        return isinstance(node, Call) and self.called(node) == "substitute" and len(node.operands) == 1

    def quoter(self, function: Function) -> Quoter:
        nodes = [node for part in children(function) for node in walk(part, into_functions=False)]
        quoted = {part for node in nodes if self.takes_arguments(node) for part in walk(node)}
        shown = {node.name for node in quoted if isinstance(node, Name)} & set(function.names)
        if not shown:
            return Quoter(function.names, shown, shown)
        quoted.update(part for node in nodes if is_call(node, "missing") for part in node.operands)
        used = {node.name for node in walk(function) if isinstance(node, Name) and node not in quoted}
        return Quoter(function.names, shown, shown - used - {DOTS})

    def note_labels(self, node: Call, name: str, is_used: bool) -> None:
        for position, is_evaluated in self.shown(node, name, is_used).items():
            keyword, value, place = node.arguments[position]
            if not value or is_dots(value):
                continue
            self.labels_left -= sum(1 for _ in walk(value)) // 100
            if self.labels_left < 0:
                raise Refusal(place, "these arguments are too long to be titles; assign them to variables")
            is_plain = isinstance(value, Constant | Text) or (
                isinstance(value, Name) and value.name in self.bindings
            )
            if is_evaluated or is_plain:
                with contextlib.suppress(Refusal):  # what cannot be written out is refused where it stands
                    node.labels[place] = text_of(value, exact=not library.signature(name))
            else:
                node.arguments[position] = Argument(
                    keyword, call(place, UNEVALUATED, Text(place, text_of(value))), place
                )

    def shown(self, node: Call, name: str, is_used: bool) -> dict[int, bool]:
        """The positions of the arguments whose text may be shown, and whether each is evaluated too."""
        keywords = [keyword for keyword, _, _ in node.arguments]
        if quoter := self.quoters.get(node.name):
            with contextlib.suppress(TypeError):
                taken = match_arguments(quoter.parameters, keywords)
                is_sure = self.bindings[node.name] <= 1 and not node.passes_dots
                return {
                    position: not (is_sure and parameter in quoter.unevaluated)
                    for position, parameter in enumerate(taken)
                    if parameter in quoter.shown
                }
        has_method = any(method.startswith(node.name + ".") for method in self.quoters)
        is_unknown = not node.name or (node.name in self.bindings and not library.is_function(node.name))
        if has_method or (self.has_quoters and is_unknown and name == node.name):
            return dict.fromkeys(range(len(keywords)), True)
        if name == "stopifnot" and not self.catches:  # the text is only in an error that ends the script
            return {}
        return dict.fromkeys(_shown_by_library(node, name, is_used), True)


def _shown_by_library(node: Call, name: str, is_used: bool) -> list[int]:
    traits, keywords = library.traits(name), [keyword for keyword, _, _ in node.arguments]
    if DOTS not in traits.shows:
        bound = library.bind(name, node.arguments) if traits.shows else {}
        replaced = (
            set()
            if is_used
            else {each for each, by in traits.shows.items() if by and {*by.split()} <= {*keywords}}
        )
        return [bound[parameter] for parameter in traits.shows.keys() - replaced if parameter in bound]
    unnamed = {at: value for at, (keyword, value, _) in enumerate(node.arguments) if value and not keyword}
    if (
        traits.labels and name != "data.frame" and "deparse.level" not in keywords
    ):  # then only a name is shown
        unnamed = {at: value for at, value in unnamed.items() if isinstance(unwrapped(value), Name)}
    return list(unnamed)

"""Formulas, which become strings as they are written by hand: `t.test(y ~ g)` is `t_test("y ~ g")`.

There are two passes, since the one that finds the columns of `with` has to see formulas as they are written.
"""

import copy

from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    Argument,
    Block,
    Call,
    Function,
    Name,
    Node,
    Text,
    call,
    is_call,
    is_dots,
    walk,
)
from rstyle.translate import library
from rstyle.translate.lowering.building import (
    called,
    library_call,
    names_in,
    own_functions,
    rewrite,
    variables_in,
)
from rstyle.translate.lowering.labels import text_of
from rstyle.translate.lowering.quoting import Keeper

_MAKERS = ("as.formula", "formula", "reformulate")
_PARAMETERS_IN_DATA = ("plot", "lines", "points", "text")
"""The functions that look in `data` for all their arguments, as in `col = Species`."""


def _has_formulas(script: Block) -> bool:
    return any(
        is_call(node, "~", *_MAKERS) or (isinstance(node, Call) and _may_use_data(node))
        for node in walk(script)
    )


def _may_use_data(node: Call) -> bool:
    traits = library.traits(node.name)
    return _is_given(node, "data", "subset") or bool(traits.in_data or traits.words)


def _is_given(node: Call, *keywords: str) -> bool:
    return any(each.name in keywords for each in node.arguments)


def _in_data(name: str) -> list[str]:
    """The parameters that R evaluates among the columns."""
    return library.traits(name).in_data.split() or ["subset"]


def _as_code(node: Call, name: str, has_data: bool) -> list[str]:
    """Those that are passed as code. Without data, metafor's numbers stay values: `rma(y, v)`."""
    if has_data or "slab" not in _in_data(name) or any(is_dots(each.value) for each in node.arguments):
        return _in_data(name)
    return ["subset", "slab", "ilab", "order"]


def _form_of(node: Call, name: str) -> str:
    """The name that stands for the function's formula form, if the call is sure to go there."""
    if library.traits(name).in_data:
        return library.QUALIFIED + name
    if not library.signature(library.FORMULA + name):
        return ""
    first = next((value for keyword, value, _ in node.arguments if keyword in (None, "x")), None)
    is_sure = is_call(first, "~", *_MAKERS) or _is_given(node, "formula", "data")
    return library.FORMULA + name if is_sure else ""


def find_formula_calls(script: Block) -> None:
    """Give such calls their formula form, and mark the arguments that R evaluates in the data."""
    own = own_functions(script)
    in_formulas = {part for node in walk(script) if is_call(node, "~") for part in walk(node)}

    def rule(node: Node, _: Function | None) -> Node:
        if isinstance(node, Call) and node not in in_formulas and library.traits(called(node, own)).words:
            _quote_words(node, called(node, own))
        if not isinstance(node, Call) or not (form := _form_of(node, name := called(node, own))):
            return node
        node.function = Name(node.function.place, form)
        if form.startswith(library.FORMULA):
            node.labels.clear()
            node.arguments = [
                each._replace(name="formula") if each.name == "x" else each for each in node.arguments
            ]
        bound = library.bind(form, node.arguments)
        data = node.arguments[bound["data"]].value if "data" in bound else None
        for position, argument in enumerate(node.arguments):
            if not (value := argument.value) or is_dots(value):
                continue
            if position == bound.get("mods"):  # metafor's moderators: a formula, or a matrix made of columns
                if data and not is_call(value, "~", *_MAKERS):
                    if isinstance(value, Call) and value.name == "cbind":
                        value.arguments = list(map(_self_named, value.arguments))
                    value = call(value.place, "with", _again(data, own), value)
            elif position in map(bound.get, _as_code(node, form, bool(data))):
                value = value if is_call(value, "~") else call(value.place, "~", value)
                node.labels.pop(argument.place, None)
            elif position == bound.get("formula"):
                argument = argument._replace(name=argument.name if position else None)
            elif data and name in _PARAMETERS_IN_DATA and position != bound["data"] and _has_variables(value):
                value = call(value.place, "with", _again(data, own), value)
            node.arguments[position] = argument._replace(value=value)
        return node

    if _has_formulas(script):
        rewrite(script, rule)


def _self_named(argument: Argument) -> Argument:
    is_bare = not argument.name and isinstance(argument.value, Name) and not is_dots(argument.value)
    return argument._replace(name=text_of(argument.value)) if is_bare and argument.value else argument


def _quote_words(node: Call, name: str) -> None:
    words = library.traits(name).words
    for parameter, position in library.bind(name, node.arguments).items():
        value = node.arguments[position].value
        if value and parameter in words and (text := text_of(value)) in words[parameter]:
            node.arguments[position] = node.arguments[position]._replace(value=Text(value.place, text))


def _has_variables(code: Node) -> bool:
    return bool(variables_in(code) - {"T", "F", "..."})


def _again(data: Node, own: set[str]) -> Node:
    """A second copy of the code for the data, which must give the same again."""
    calls = [node for node in walk(data) if isinstance(node, Call) and node.name not in ("[", "[[", "$", "(")]
    if any(node.name in own or library.has_effects(node.name, node) for node in calls):
        raise Refusal(
            data.place, "other arguments may name columns of this data; assign it to a variable first"
        )
    return copy.deepcopy(data)


def write_formulas(script: Block) -> None:
    if _has_formulas(script):
        _Writer(script, {}).visit(script, [])


class _Writer(Keeper):
    def rewrite(self, node: Call, functions: list[Function], is_used: bool) -> None:
        name = self.called(node)
        if name == "~":
            self.write(node, functions)
        elif name in _MAKERS:
            self.pass_variables(node, name, "env", self.words, functions)
        elif name.startswith(library.FORMULA) or library.traits(name).in_data:
            bound = library.bind(name, node.arguments)
            for parameter in bound.keys() & {"formula", *_in_data(name)}:
                keyword, value, place = node.arguments[bound[parameter]]
                if is_call(value, "~"):
                    node.labels.pop(place, None)
                    is_whole = parameter == "formula" or len(value.operands) > 1
                    bare = text_of(value if is_whole else value.operands[0])
                    if not self.write(value, functions):
                        node.arguments[bound[parameter]] = Argument(keyword, Text(place, bare), place)

    def write(self, node: Call, functions: list[Function]) -> bool:
        """Make it a call of `as.formula`, and say whether that has to be handed any variables."""
        names, place = names_in(node), node.place
        made = library_call(place, "as.formula", Text(place, text_of(node)))
        node.function, node.arguments = made.function, made.arguments
        self.pass_variables(node, "as.formula", "env", names, functions)
        return len(node.arguments) > 1

"""A script's own generics and methods, and what a function asks about its own arguments."""

import copy
import functools

from rstyle.language.calls import DOTS
from rstyle.language.methods import REACHABLE_CLASSES
from rstyle.language.problems import Refusal
from rstyle.language.syntax import (
    Argument,
    Assign,
    Block,
    Call,
    Function,
    Name,
    Node,
    Text,
    call,
    is_call,
    unwrapped,
    walk,
)
from rstyle.translate import library
from rstyle.translate.lowering.building import (
    assigned_name,
    called,
    library_call,
    matched,
    own_functions,
    rewrite,
)
from rstyle.values.generics import GENERICS, GROUPS

_KNOWN_CLASSES = {
    "default", "numeric", "integer", "double", "character", "logical", "list", "matrix", "array", "factor",
    "function", "table", "data.frame", "Date", "htest", "lm", "glm",
}  # fmt: skip
_NOT_GENERIC_HERE = {
    "names<-", "length<-", "levels<-", "dim<-", "dimnames<-", "%*%", "xtfrm", "cbind", "rbind", "Complex",
    "with", "within", "aggregate", "t.test", "text", "image", "pairs", "as.vector", "dimnames", "solve",
}  # fmt: skip
"""R's generics whose methods rstyle would pass over."""


def find_methods(script: Block, generics: set[str], is_open: bool) -> None:
    """Change the script in place, and add to `generics` those that it defines or gives a method.

    In an open script, such as a notebook cell, a method's class may be named only in another cell.
    """
    rewrite(script, _Methods(script, generics, is_open).rule)


class _Methods:
    def __init__(self, script: Block, generics: set[str], is_open: bool) -> None:
        self.generics, self.own, nodes = generics, own_functions(script), list(walk(script))
        self.assigned = set(map(assigned_name, nodes))
        dispatching = (node for node in nodes if called(node, self.own) == "UseMethod")
        generics.update(name for node in dispatching if (name := _first_string(node)))
        self.own_generics = generics - GENERICS | generics & self.own
        self.classes = _KNOWN_CLASSES | {node.value for node in nodes if isinstance(node, Text)}
        self.takes_any_class = is_open or any(map(_computes_class, nodes))

    def rule(self, node: Node, function: Function | None) -> Node:
        if isinstance(node, Name) and node.name == ".Generic":
            return library_call(node.place, "current_generic")
        if isinstance(node, Function):
            return self.generic(node)
        if isinstance(node, Assign) and isinstance(node.target, Name | Text):
            return self.method(node, function)
        if not isinstance(node, Call):
            return node
        match called(node, self.own):
            case "structure":
                node.arguments = [_spelled(argument) for argument in node.arguments]
            case "do.call" if node.operands and called(node.operands[0], set()) == "current_generic":
                node.arguments[0] = node.arguments[0]._replace(
                    value=library_call(node.place, "match.fun", node.operands[0])
                )
            case "getS3method" if all(isinstance(word, Text) for word in node.operands):
                *_, class_ = words = [word.value for word in node.operands if isinstance(word, Text)] or [""]
                if ".".join(words) not in self.assigned and class_ not in REACHABLE_CLASSES:
                    raise Refusal(node.place, "getS3method() finds only default methods and the script's own")
            case "stopifnot" if {"exprs", "exprObject"} & {name for name, _, _ in node.arguments}:
                raise Refusal(node.place, "stopifnot() takes its conditions as separate arguments")
            case "match.arg":
                _add_choices(node, function)
            case "nargs":
                return _count_arguments(node, function)
            case name if name not in self.assigned and not library.is_function(name):
                self.call_by_full_name(node, name)
        return node

    def generic(self, function: Function) -> Node:
        """A function that only dispatches is `UseMethod(...)`. Any other passes its arguments on to that."""
        calls = [node for node in walk(function.body, False) if called(node, self.own) == "UseMethod"]
        for node in calls:
            assert isinstance(node, Call)
            given, _ = matched(node, "generic object")
            subject = given.get("object")
            on_first = not subject or (isinstance(subject, Name) and [subject.name] == function.names[:1])
            if on_first and unwrapped(function.body) is node:
                return library_call(function.place, "UseMethod", *node.operands[:1])
            changed = set(map(assigned_name, walk(function.body, False)))
            if any(default or name in changed for name, default, _ in function.parameters):
                message = (
                    "a generic that does more than dispatch cannot have defaults, or assign its parameters"
                )
                raise Refusal(node.place, message)
            dots = function.names.index(DOTS) if DOTS in function.names else len(function.names)
            passed = [
                Argument(name if position > dots else None, Name(node.place, name), node.place)
                for position, name in enumerate(function.names)
            ]
            inner = Call(node.place, library_call(node.place, "UseMethod", *node.operands), passed)
            inner.generic = _first_string(node)
            node.function, node.arguments = Name(node.place, "return"), [Argument(None, inner, node.place)]
        return function

    def method(self, node: Assign, function: Function | None) -> Node:
        name, value = assigned_name(node), node.value
        is_alias = isinstance(value, Name) and (value.name in self.own or library.is_function(value.name))
        is_made = isinstance(value, Call) and value.name in self.own
        if not (key := self.split(name, isinstance(value, Function) or is_alias)) or not (
            isinstance(value, Function) or is_alias or is_made
        ):
            return node
        generic, class_ = key
        if generic in _NOT_GENERIC_HERE - self.own_generics:
            raise Refusal(
                node.place, f"rstyle's {generic!r} takes no methods; call the function by another name"
            )
        if function:
            raise Refusal(node.place, "a method must be defined at the top level")
        self.generics.update(GROUPS.get(generic, generic).split())
        if isinstance(value, Function):
            value.method = key
            for part in walk(value):
                if isinstance(part, Call) and called(part, self.own) == "NextMethod":
                    part.generic = generic
        else:
            register = library_call(
                node.place, "S3method", Text(node.place, generic), Text(node.place, class_)
            )
            node.value = Call(node.place, register, [Argument(None, value, node.place)])
        return node

    def split(self, name: str, is_function: bool) -> tuple[str, str] | None:
        """The generic and the class. `sum.sq` is taken for a method only if the script has a class "sq"."""
        for at in reversed([at for at, character in enumerate(name[:200]) if character == "." and at]):
            generic, class_ = name[:at], name[at + 1 :]
            is_likely = self.takes_any_class or not generic[0].isalpha() or generic in self.own_generics
            is_meant = class_ in self.classes - {""} or (is_function and is_likely and bool(class_))
            if is_meant and (generic in GENERICS or generic in GROUPS or generic in self.own_generics):
                return (generic, class_) if is_function or class_ not in _KNOWN_CLASSES else None
            if is_function and generic in _NOT_GENERIC_HERE and class_ in self.classes - _KNOWN_CLASSES:
                return generic, class_
        return None

    def call_by_full_name(self, node: Call, name: str) -> None:
        """As in `print.default(x)`, which reaches rstyle's own method."""
        for class_ in REACHABLE_CLASSES:
            generic = name.removesuffix("." + class_)
            if generic != name and generic in GENERICS and library.signature(generic):
                words = Text(node.place, generic), Text(node.place, class_)
                node.function, node.generic = library_call(node.place, "getS3method", *words), generic


def _first_string(node: Node) -> str:
    first = node.operands[0] if isinstance(node, Call) and node.operands else None
    return first.value if isinstance(first, Text) else ""


def _computes_class(node: Node) -> bool:
    """Whether it gives something a class whose name is pasted together."""
    if isinstance(node, Assign) and is_call(node.target, "class", "oldClass"):
        values = [node.value]
    else:
        values = [value for name, value, _ in getattr(node, "arguments", []) if name == "class" and value]
    return any(is_call(part, "paste", "paste0", "sprintf") for value in values for part in walk(value))


def _spelled(argument: Argument) -> Argument:
    return argument._replace(
        name={"class": "class_", ".Data": "Data"}.get(argument.name or "", argument.name)
    )


def _add_choices(node: Call, function: Function | None) -> None:
    """`match.arg(kind)` takes its choices from the default of `kind`."""
    given, _ = matched(node, "arg choices several.ok")
    if "choices" not in given:
        defaults = {name: value for name, value, _ in function.parameters} if function else {}
        if not isinstance(arg := given.get("arg"), Name) or not (default := defaults.get(arg.name)):
            raise Refusal(
                node.place, "match.arg() needs its choices, or a parameter that has them as its default"
            )
        choices = copy.deepcopy(default)
        for part in walk(choices):
            if isinstance(part, Call):
                part.arguments = [each._replace(place=part.place) for each in part.arguments]
        node.arguments.append(Argument("choices", choices, node.place))


def _count_arguments(node: Call, function: Function | None) -> Node:
    if not function:
        raise Refusal(node.place, "nargs() stands outside any function")
    place = node.place
    make = functools.partial(library_call, place)
    given = [
        make("length", make("list", Name(place, DOTS)))
        if name == DOTS
        else call(place, "!", call(place, "missing", Name(place, name)))
        for name in function.names
    ]
    return make("as.integer", make("sum", *given))

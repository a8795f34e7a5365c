"""Names that may mean a column: within `with`, `within`, `subset` and `transform`, and after `attach`.

A name that means nothing else where it stands must be a column, and becomes `d.x`. Any other is looked for
among the columns when the script runs, by `r_column`. Only the script's text decides which it is.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rstyle.language.syntax import (
    MADE_UP,
    SUBSCRIPTS,
    Argument,
    Assign,
    Block,
    Call,
    Constant,
    For,
    Function,
    If,
    Name,
    Node,
    Text,
    While,
    call,
    children,
    is_call,
    statements,
    walk,
)
from rstyle.translate import library
from rstyle.translate.lowering.building import assigned_whole, qualified_name, variables_in

_CODE = {
    "with": ("data", "expr"), "within": ("data", "expr"), "subset": ("x", "subset", "select"),
    "transform": ("_data",), "stack": ("x", "select"),
}  # fmt: skip
"""For each function, the parameter for the data, and those whose arguments are evaluated in it."""
_UNEVALUATED = ("~", "::", ":::", "library", "require", "data", "rm", "missing", "detach")
_TAKE_NO_FUNCTION = (*library.ARITHMETIC, *library.COMPARISONS, *SUBSCRIPTS, "!", "&", "|", ":", "%in%")


@dataclass(eq=False, slots=True)
class KnownColumn(Text):
    """The name after a `$` that is sure to be a column's in full, so that Python's own syntax finds it."""


class _Data(NamedTuple):
    """A variable whose columns are in sight. In `select`, a column's name stands for its number."""

    name: str
    helper: str = "r_column"


class _Sight(NamedTuple):
    layers: tuple[set[str] | _Data, ...]
    """The variables of functions, and the data, from the nearest outwards. The last is the top level."""
    is_later: bool = False
    """Whether the code is in a function, and so may run after code that stands below it."""

    def behind(self, layer: set[str] | _Data, is_later: bool = False) -> "_Sight":
        return _Sight((layer, *self.layers), self.is_later or is_later)


def find_columns(script: Block, earlier: Iterable[str] | None = None) -> None:
    """Change the script in place. `earlier` are the variables of other notebook cells or files, if any."""
    called = {node.name for node in walk(script) if isinstance(node, Call)}
    if not called.isdisjoint((*_CODE, "attach")):
        named = (node.operands[0] for node in walk(script) if is_call(node, "assign") and node.operands)
        remote = (assigned_whole(node) for node in walk(script) if isinstance(node, Assign) and node.remote)
        top = {*(earlier or ()), *(name.value for name in named if isinstance(name, Text))}
        top.update(each.name for each in remote if isinstance(each, Name))
        _Finder(script, earlier, "attach" in called).visit(script, _Sight((top,)))


def _assigned(code: Node) -> list[str]:
    """The names that the code assigns, in order, but for those that are local to some part of it."""
    targets, pending = [], [code]
    while pending:
        node = pending.pop()
        if isinstance(node, For) or (isinstance(node, Assign) and not node.remote):
            targets.append(assigned_whole(node))
        if not isinstance(node, Function) and not is_call(node, "with", "within", "local"):
            pending += reversed(children(node))
    return list(dict.fromkeys(each.name for each in targets if isinstance(each, Name)))


def _unsettled(code: Node) -> list[str]:
    """The assigned names that may be read, or be left, with the value that they had before."""
    settled: set[str] = set()
    read: set[str] = set()
    for line in statements(code):
        is_plain = isinstance(line, Assign) and isinstance(line.target, Name) and not line.remote
        read |= variables_in(children(line)[0] if is_plain else line) - settled
        settled.update(_assigned(line)[:1] if is_plain else ())
    return [name for name in _assigned(code) if name in read]


def _removals(code: Node) -> Node:
    """`rm(a, b)` as the assignments of NULL that it amounts to in `within`."""
    lines: list[Node] = []
    for line in statements(code):
        if is_call(line, "rm") and all(isinstance(each, Name) for each in line.operands):
            lines += [Assign(line.place, each, Constant(line.place, "NULL")) for each in line.operands]
        else:
            lines.append(line)
    return Block(code.place, lines)


class _Finder:
    def __init__(self, script: Block, earlier: Iterable[str] | None, attaches: bool) -> None:
        assignments = [node for node in walk(script) if isinstance(node, Assign)]
        self.top = set(_assigned(script))
        self.functions = {
            getattr(node.target, "name", "") for node in assignments if isinstance(node.value, Function)
        }
        self.is_open, self.attaches, self.is_attached = earlier is not None, attaches, False

    def visit(self, node: Node, sight: _Sight, is_data: bool = False) -> Node:
        """The node with its columns spelled out. `is_data` says that its value cannot be a function."""
        match node:
            case Name():
                return self.meaning(node, sight, is_data)
            case Call():
                return self.call(node, sight)
            case Assign():
                return self.assignment(node, sight)
            case Function():
                inner = sight.behind({*node.names, *_assigned(node.body)}, is_later=True)
                node.parameters = [self.argument(each, inner) for each in node.parameters]
                node.body = self.visit(node.body, inner)
            case Block():
                node.statements = [self.visit(line, sight) for line in node.statements]
            case If():
                node.condition, node.then = self.visit(node.condition, sight), self.visit(node.then, sight)
                node.otherwise = node.otherwise and self.visit(node.otherwise, sight)
            case For():
                node.sequence = self.visit(node.sequence, sight)
                node.body = self.visit(node.body, self.looping(node, sight))
            case While():
                sight = self.looping(node, sight)
                node.condition, node.body = self.visit(node.condition, sight), self.visit(node.body, sight)
        return node

    def looping(self, loop: Node, sight: _Sight) -> _Sight:
        if len(sight.layers) == 1 and isinstance(top := sight.layers[0], set):
            top.update(_assigned(loop))
        return sight

    def argument(self, argument: Argument, sight: _Sight, is_data: bool = False) -> Argument:
        value = argument.value
        is_flag = bool(argument.name) and isinstance(value, Name) and value.name in ("T", "F")
        return (
            argument._replace(value=self.visit(value, sight, is_data)) if value and not is_flag else argument
        )

    def assignment(self, node: Assign, sight: _Sight) -> Node:
        node.value, target = self.visit(node.value, sight), node.target
        while isinstance(target, Call) and target.operands:
            target.arguments[1:] = [self.argument(each, sight) for each in target.arguments[1:]]
            target = target.operands[0]
        if (
            not isinstance(target, Name)
            or len(sight.layers) > 1
            or not isinstance(top := sight.layers[0], set)
        ):
            return node
        start = self.meaning(Name(target.place, target.name), sight, True)
        top.add(target.name)
        if target is node.target or isinstance(start, Name):
            return node
        return Block(node.place, [Assign(node.place, Name(target.place, target.name), start), node])

    def meaning(self, node: Name, sight: _Sight, is_data: bool, is_needed: bool = True) -> Node:
        """What the name stands for. Unless it `is_needed`, one that means nothing stands for NULL."""
        name, place, data = node.name, node.place, []
        if name.startswith(("..", MADE_UP)) or name == ".Machine":
            return node
        found: Node | None = None
        for layer in sight.layers:
            if isinstance(layer, _Data):
                data.append(layer)
            elif name in layer or (layer is sight.layers[-1] and sight.is_later and name in self.top):
                found = node
                break
        else:
            is_known = library.constant(name) is not None or library.data_set_of(name)
            found = node if is_known or (library.is_function(name) and not is_data) else None
            if self.is_attached or (self.attaches and sight.is_later):
                otherwise = [Function(place, [], found)] if found else []
                if is_needed or found:
                    found = call(place, library.HELPER + "r_attached", Text(place, name), *otherwise)
        for each in reversed(data):
            owner = Name(place, each.name)
            if found or each.helper != "r_column" or self.is_open or not is_needed:
                last = found or (None if is_needed else Constant(place, "NULL"))
                otherwise = [Function(place, [], last)] if last else []
                found = call(place, library.HELPER + each.helper, owner, Text(place, name), *otherwise)
            else:
                found = call(place, "$", owner, KnownColumn(place, name))
        return found or node

    def call(self, node: Call, sight: _Sight) -> Node:
        name = qualified_name(node.function) or ("" if node.name in self.functions else node.name)
        if name == "rm" and len(sight.layers) == 1 and isinstance(top := sight.layers[0], set):
            top -= {each.name for each in node.operands if isinstance(each, Name)}
        if name in _UNEVALUATED:
            return node
        bound = library.bind(name, node.arguments)
        if name in _CODE and _CODE[name][0] in bound and node.arguments[bound[_CODE[name][0]]].value:
            return self.in_data(node, name, bound, sight)
        if not isinstance(node.function, Name):
            node.function = self.visit(node.function, sight)
        if name == "local":
            sight = sight.behind({each for operand in node.operands for each in _assigned(operand)})
        traits = library.traits(name)
        has_formula = any(is_call(operand, "~") for operand in node.operands)
        kept = {bound.get(each) for each in traits.calls}
        for position, argument in enumerate(node.arguments):
            is_function = position in kept and isinstance(argument.value, Name)
            if not is_function and not (has_formula and argument.name in ("subset", "weights", "offset")):
                own = {word for each, word in traits.lazy.items() if word and bound.get(each) == position}
                inner = sight.behind(own) if own else sight
                node.arguments[position] = self.argument(argument, inner, name in _TAKE_NO_FUNCTION)
        if name == "attach":  # `r_attached` finds a column even if Python uses its name
            quiet = [Argument("warn.conflicts", Constant(node.place, "FALSE"), node.place)]
            node.arguments += [] if "warn_conflicts" in bound else quiet
            self.is_attached = True
        return node

    def in_data(self, node: Call, name: str, bound: dict[str, int], sight: _Sight) -> Node:
        """A call of `with` or its kin. Data that is not a plain variable becomes a function's argument."""
        at, place = bound[_CODE[name][0]], node.place
        data = self.argument(node.arguments[at], sight, True).value
        rebound = {each for part in walk(node) if isinstance(part, Function) for each in part.names}
        rebound.update(each for operand in node.operands for each in _assigned(operand))
        is_plain = isinstance(data, Name) and data.name not in rebound
        depth = sum(isinstance(layer, _Data) for layer in sight.layers)
        variable = data.name if isinstance(data, Name) and is_plain else f"{MADE_UP}data{depth or ''}"
        parameters = {position: parameter for parameter, position in bound.items()}
        for position, argument in enumerate(node.arguments):
            parameter, value = parameters.get(position), argument.value
            if position == at:
                value = Name(place, variable)
            elif value and parameter == "select":
                value = self.selection(value, sight.behind(_Data(variable, "r_column_number")))
            elif value and (parameter in _CODE[name] or name == "transform"):
                value = self.evaluated(value, sight.behind(_Data(variable)), name == "within")
            else:
                value = self.argument(argument, sight).value
            node.arguments[position] = argument._replace(value=value)
        result = (node.arguments[bound["expr"]].value if name == "with" and "expr" in bound else None) or node
        if is_plain:
            return result
        return Call(
            place, Function(place, [Argument(variable, None, place)], result), [Argument(None, data, place)]
        )

    def selection(self, code: Node, sight: _Sight) -> Node:
        """Columns that are only listed are given by their names."""
        code = self.visit(code, sight, True)
        items = code.operands if is_call(code, "c") else [code]
        helper = library.HELPER + "r_column_number"
        names = [each.operands[1] for each in items if is_call(each, helper) and len(each.operands) == 2]
        if len(names) < len(items) or not names:
            return code
        return call(code.place, "c", *names) if is_call(code, "c") else names[0]

    def evaluated(self, code: Node, sight: _Sight, gives_changes: bool) -> Node:
        """Code with statements, or with a formula that needs variables, runs in a function of its own."""
        place, code = code.place, _removals(code) if gives_changes else code
        in_formulas = {name for part in walk(code) if is_call(part, "~") for name in variables_in(part)} - {
            "."
        }
        own = _assigned(code)
        if not (gives_changes or own or in_formulas or isinstance(code, Block | For | While)):
            return self.visit(code, sight)
        starts: list[Node] = [
            Assign(place, Name(place, name), self.meaning(Name(place, name), sight, True, is_needed=False))
            for name in dict.fromkeys([*_unsettled(code), *sorted(in_formulas - {*own})])
        ]
        lines = [*starts, *statements(self.visit(code, sight.behind({*own, *in_formulas})))]
        if not gives_changes:
            return Call(place, Function(place, [], Block(place, lines)), [])
        changes = [Argument(name, Name(place, name), place) for name in own]
        return Function(
            place, [], Block(place, [*lines, Call(place, Name(place, library.QUALIFIED + "list"), changes)])
        )

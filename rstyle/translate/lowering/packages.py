"""Which packages a script attaches, and so which function each of their names means."""

from dataclasses import dataclass

from rstyle.language.problems import Refusal
from rstyle.language.syntax import Block, Call, Name, Node, Text, call, walk
from rstyle.session.packages import PACKAGES, attached_by, unknown_package
from rstyle.translate import library
from rstyle.translate.lowering.building import assigned_name, called, own_functions, rewrite

_ATTACHERS = ("library", "require")
_QUIETENERS = ("suppressMessages", "suppressWarnings", "suppressPackageStartupMessages")


@dataclass(eq=False, slots=True)
class Attach(Block):
    """What is left of `library()`: no statements, but the place for the package's import."""

    package: str


def quote_package(node: Call) -> None:
    """`library` and `require` take a bare name as a string, unless they are told `character.only`."""
    given = {name: node.arguments[at].value for name, at in library.bind("library", node.arguments).items()}
    flag, package = given.get("character_only"), given.get("package")
    if isinstance(package, Name) and (not flag or getattr(flag, "name", "") in ("FALSE", "F")):
        name = Text(package.place, package.name)
        node.arguments = [
            each._replace(value=name) if each.value is package else each for each in node.arguments
        ]


def is_built_in(node: Call) -> bool:
    """Whether `library` or `require` names its package outright. One that rstyle lacks is refused."""
    package = node.operands[0] if node.operands else node
    if isinstance(package, Text) and package.value not in PACKAGES:
        raise Refusal(node.place, unknown_package(package.value))
    return isinstance(package, Text)


def attach_packages(script: Block, attached: list[str]) -> None:
    """Put the script's packages at the front of those `attached`, the latest first.

    A name means one thing throughout a translation. So a call that comes before the `library()` which masks
    its function is rewritten as `package::name`.
    """
    own, earlier = own_functions(script), []
    outright = (node for node in walk(script) if called(node, own) in _ATTACHERS and _package(node))
    calls = {node.function for node in outright if isinstance(node, Call)}
    is_computed = any(
        isinstance(node, Name) and node.name in _ATTACHERS and node.name not in own and node not in calls
        for node in walk(script)
    )
    for position, statement in enumerate(script.statements):
        script.statements[position] = statement = _unwrapped(statement, own)
        for node in walk(statement):
            is_name = is_computed and isinstance(node, Text)  # as in lapply(c("coda"), library, ...)
            name = (
                getattr(node, "value", "") if is_name else called(node, own) in _ATTACHERS and _package(node)
            )
            if name in PACKAGES:
                attached[:0] = [each for each in attached_by(name) if each not in attached]
        earlier.append(tuple(attached))
    assigned = {assigned_name(node) for node in walk(script)}
    for statement, then in zip(script.statements, earlier, strict=True):
        if then and len(then) < len(attached):
            _qualify_masked(statement, then, tuple(attached), assigned)


def _package(node: Node) -> str:
    """The package that a call of `library` names outright, if it does."""
    assert isinstance(node, Call)
    quote_package(node)
    position = library.bind("library", node.arguments).get("package", 0)
    package = node.arguments[position].value if node.arguments else None
    return package.value if isinstance(package, Text) else ""


def _unwrapped(statement: Node, own: set[str]) -> Node:
    """Without a `suppressMessages()` around calls of `library`, since no package says anything."""
    if isinstance(statement, Call) and called(statement, own) in _QUIETENERS and len(statement.operands) == 1:
        inner = _unwrapped(statement.operands[0], own)
        lines = inner.statements if isinstance(inner, Block) else [inner]
        if all(called(line, own) in _ATTACHERS for line in lines):
            return inner
    return statement


def _qualify_masked(
    statement: Node, then: tuple[str, ...], last: tuple[str, ...], assigned: set[str]
) -> None:
    def rule(node: Node, function: object) -> Node:
        if not isinstance(node, Call) or function or node.name in assigned:
            return node
        if (package := library.home_of(node.name, then)) not in ("", library.home_of(node.name, last)):
            node.function = call(node.place, "::", Name(node.place, package), Text(node.place, node.name))
        return node

    rewrite(statement, rule)

"""Unassigned variables: R's data sets, which a translation imports, and what `load` makes."""

from rstyle.datasets.store import INDEX, unknown_data_set
from rstyle.language.problems import Place, Refusal
from rstyle.language.syntax import MADE_UP, Assign, Block, Call, Name, Node, Text, call, is_call, walk
from rstyle.translate import library
from rstyle.translate.names import identifier
from rstyle.translate.scopes import Scopes
from rstyle.translate.workspace import Workspace

IMPORT = MADE_UP + "import"
"""`iris <- IMPORT("iris")` stands for `from rstyle.datasets import iris`."""


def _import(place: Place, variable: str, remote: bool = False) -> Assign:
    return Assign(
        place, Name(place, variable), call(place, IMPORT, Text(place, library.r_name(variable))), remote
    )


def data_call(node: Call, in_function: bool) -> Node:
    """`data(iris)` loads a fresh copy at the top level, wherever the call stands."""
    wanted: list[Node | None] = []
    for keyword, value, _ in node.arguments:
        if not keyword:
            wanted.append(value)
        elif keyword == "list" and (isinstance(value, Text) or is_call(value, "c")):
            parts = value.operands if isinstance(value, Call) else [value]
            wanted += [part if isinstance(part, Text) else None for part in parts]
        elif keyword != "package" or getattr(value, "value", "") != "datasets":
            raise Refusal(node.place, 'data() takes the names of data sets, and only package = "datasets"')
    if not wanted or not all(isinstance(each, Name | Text) for each in wanted):
        raise Refusal(node.place, "write out the names of the data sets, as in data(iris)")
    imports: list[Node] = []
    for asked in (each.name if isinstance(each, Name) else getattr(each, "value", "") for each in wanted):
        if not (names := [name for name, entry in INDEX.items() if asked in (name, entry["group"])]):
            raise Refusal(node.place, unknown_data_set(asked))
        imports += [_import(node.place, name, in_function) for name in names]
    return Block(node.place, imports)


def mentioned_data_sets(script: Block) -> list[str]:
    """Before lowering, which turns formulas and other quoted code into strings."""
    names = (node.name for node in walk(script) if isinstance(node, Name))
    return [name for name in dict.fromkeys(names) if name in INDEX]


def import_data_sets(script: Block, mentioned: list[str], workspace: Workspace | None) -> None:
    """Start the script by importing those that it may read without having assigned them."""
    names = [node for node in walk(script) if isinstance(node, Name) and library.r_name(node.name) in INDEX]
    if not names and not mentioned:
        return
    scopes = Scopes(script)
    needed = [node.name for node in names if node not in scopes.variable and node not in scopes.candidates]
    needed += [name for name in mentioned if all(library.r_name(node.name) != name for node in names)]
    assigned = set()
    for node in walk(script):  # within a loop, `cars <- cars[-1, ]` seems to read its own result
        if isinstance(node, Assign) and node.target in names and isinstance(node.target, Name):
            variable = scopes.variable[node.target]
            reads_itself = any(
                scopes.variable.get(part) is variable
                for part in walk(node.value, False)
                if isinstance(part, Name)
            )
            if (
                reads_itself
                and variable not in assigned
                and not (variable.is_parameter or variable.is_counter)
            ):
                needed.append(variable.name)
            assigned.add(variable)
    given = workspace.given(set(needed)) if workspace else []
    script.statements[:0] = [
        _import(Place(0, 0), name) for name in dict.fromkeys(needed) if name not in given
    ]


def allow_for_load(script: Block, workspace: Workspace | None) -> Workspace | None:
    """After `load`, any variable may have changed, and any name that means nothing else may be one."""
    if not any(is_call(node, "load") for node in walk(script)):
        return workspace
    scopes, workspace = Scopes(script), workspace or Workspace()
    unknown = {
        node.name
        for node in walk(script)
        if isinstance(node, Name) and node not in scopes.variable and node not in scopes.candidates
    }
    unknown = {name for name in unknown if library.constant(name) is None}
    for name in unknown | scopes.top.variables.keys():  # as `load` spells them, even `df` and `t`
        if identifier(name) not in workspace.spelling.values():
            workspace.spelling.setdefault(name, identifier(name))
    workspace.promise(unknown)
    workspace.remote.update(scopes.top.variables)
    return workspace

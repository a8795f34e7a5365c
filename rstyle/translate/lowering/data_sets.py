"""Unassigned variables: R's data sets, which a translation imports, and what `load` makes."""

from rstyle.datasets.store import index_of, unknown_data_set
from rstyle.language.problems import Place, Refusal
from rstyle.language.syntax import MADE_UP, Assign, Block, Call, Name, Node, Text, call, is_call, walk
from rstyle.session.packages import PACKAGES, attached_by, unknown_package
from rstyle.translate import library
from rstyle.translate.advice import needed_library
from rstyle.translate.names import identifier
from rstyle.translate.scopes import Scopes
from rstyle.translate.workspace import Workspace

IMPORT = MADE_UP + "import"
"""`iris <- IMPORT("iris", "datasets")` stands for `from rstyle.datasets import iris`."""


def _import(place: Place, variable: str, home: tuple[str, str] | None, remote: bool = False) -> Assign:
    """`home` is the data set's own name and its package's."""
    parts = (Text(place, word) for word in home or ())
    return Assign(place, Name(place, variable), call(place, IMPORT, *parts), remote)


def imported(node: Call) -> tuple[str, str]:
    """The Python name and the R package of the data set in a call of `IMPORT`."""
    name, package = (part.value for part in node.operands if isinstance(part, Text))
    return name.replace(".", "_"), package


def data_call(node: Call, in_function: bool) -> Node:
    """`data(iris)` loads a fresh copy at the top level, wherever the call stands."""
    wanted: list[Node | None] = []
    searched = [*library.ATTACHED.get(), "datasets"]
    for keyword, value, _ in node.arguments:
        if not keyword:
            wanted.append(value)
        elif keyword == "list" and (isinstance(value, Text) or is_call(value, "c")):
            parts = value.operands if isinstance(value, Call) else [value]
            wanted += [part if isinstance(part, Text) else None for part in parts]
        elif keyword != "package" or not isinstance(value, Text):
            raise Refusal(node.place, "data() takes the names of data sets, and of their package in quotes")
        elif value.value not in PACKAGES:
            raise Refusal(node.place, unknown_package(value.value))
        else:
            searched = attached_by(value.value)
    if not wanted or not all(isinstance(each, Name | Text) for each in wanted):
        raise Refusal(node.place, "write out the names of the data sets, as in data(iris)")
    imports: list[Node] = []
    for asked in (each.name if isinstance(each, Name) else getattr(each, "value", "") for each in wanted):
        entries = [
            (name, package, entry) for package in searched for name, entry in index_of(package).items()
        ]
        found = [(name, package) for name, package, entry in entries if asked in (name, entry["group"])]
        if not found:
            raise Refusal(node.place, needed_library(asked) or unknown_data_set(asked, searched[0]))
        imports += [
            _import(node.place, home[0], home, in_function) for home in found if home[1] == found[0][1]
        ]
    return Block(node.place, imports)


def mentioned_names(script: Block) -> list[str]:
    """Before lowering, which turns formulas and other quoted code into strings."""
    attaching = {
        part for node in walk(script) if is_call(node, "library", "require", "::") for part in node.operands
    }
    return [
        *dict.fromkeys(node.name for node in walk(script) if isinstance(node, Name) and node not in attaching)
    ]


def import_data_sets(script: Block, mentioned: list[str], workspace: Workspace | None) -> None:
    """Start the script by importing those that it may read without having assigned them."""
    names = [node for node in walk(script) if isinstance(node, Name) and library.data_set_of(node.name)]
    mentioned = [name for name in mentioned if library.data_set_of(name)]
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
                scopes.variable.get(part) is variable for part in walk(node.value) if isinstance(part, Name)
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
        _import(Place(0, 0), name, library.data_set_of(name))
        for name in dict.fromkeys(needed)
        if name not in given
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

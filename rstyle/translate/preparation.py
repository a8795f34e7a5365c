"""The passes that read R as it was written, before it is lowered: all that it does by name or by class."""

from collections.abc import Callable
from pathlib import Path

from rstyle.language.problems import Refusal
from rstyle.language.syntax import Block, Call, Function, Node, Text
from rstyle.translate.library import ATTACHED, HAS_METHODS
from rstyle.translate.lowering.building import called, matched, own_functions, rewrite
from rstyle.translate.lowering.columns import find_columns
from rstyle.translate.lowering.formulas import find_formula_calls, write_formulas
from rstyle.translate.lowering.guarded_arguments import note_guarded_parameters
from rstyle.translate.lowering.guards import lower_guards
from rstyle.translate.lowering.methods import find_methods
from rstyle.translate.lowering.packages import attach_packages
from rstyle.translate.lowering.quoting import keep_text
from rstyle.translate.lowering.streams import lower_streams
from rstyle.translate.lowering.variables import lower_variables, top_level_names, unbound_names
from rstyle.translate.workspace import Workspace, read_r_file

Checker = Callable[[str, str, Workspace], None]
"""Translates the text of a named file, for what that leaves in the workspace. Raises ValueError."""


def prepare(script: Block, folder: str | Path, given: Workspace | None, check: Checker) -> Workspace | None:
    """Change the script in place. It needs a workspace if other code can reach its variables."""
    workspace = given or Workspace()
    attach_packages(script, workspace.packages)
    is_open = _read_sourced(script, folder, workspace, check) or given is not None
    ATTACHED.set(tuple(workspace.packages))
    keep_text(script, workspace.quoters)
    lower_streams(script)
    find_formula_calls(script)
    find_columns(script, {*workspace.spelling, *workspace.bound, *workspace.defined} if is_open else None)
    write_formulas(script)
    find_methods(script, workspace.generics, is_open)
    HAS_METHODS.set(frozenset(workspace.generics))
    starts, own = tuple(lower_variables(script, is_open)), top_level_names(script)
    if starts:
        workspace.remote.update(name for name in own if name.startswith(starts))
        made = unbound_names(script) | ({*starts} - own - {""})
        workspace.promise({name for name in made if name.startswith(starts)})
    workspace.defined |= own
    note_guarded_parameters(script)
    lower_guards(script)
    return workspace if is_open or starts else None


def _read_sourced(script: Block, folder: str | Path, workspace: Workspace, check: Checker) -> bool:
    """Learn what the files that the script runs with `source` define, and say whether there are any."""
    own, files = own_functions(script), []

    def rule(node: Node, _: Function | None) -> Node:
        if not isinstance(node, Call) or called(node, own) != "source":
            return node
        if not isinstance(name := matched(node, "file ...")[0].get("file"), Text):
            raise Refusal(node.place, "source() needs its file's name written out, to see what it defines")
        files.append(file := Path(folder, name.value).absolute())
        if file in workspace.reading:
            raise Refusal(node.place, f"{name.value[:60]!r} runs itself")
        before, assigned = (set(workspace.promised), workspace.reading), top_level_names(script)
        workspace.reading += (file,)
        workspace.promise(assigned | workspace.defined)
        try:
            check(read_r_file(Path(folder, name.value)), name.value, workspace)
        except ValueError as error:
            raise Refusal(node.place, f"source(): {error}") from None
        finally:
            workspace.promised, workspace.reading = before
        workspace.promise(workspace.defined)
        workspace.remote |= workspace.defined & assigned
        return node

    rewrite(script, rule)
    return bool(files)

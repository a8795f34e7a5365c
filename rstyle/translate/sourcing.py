"""Running R among variables that are already there, as `source` and the notebook's cells do."""

import inspect
import os
import sys
from typing import Any

import rstyle
from rstyle.language.problems import TranslationError
from rstyle.language.subscripts import r_copy
from rstyle.session.packages import PACKAGES
from rstyle.translate.library import public_names
from rstyle.translate.pipeline import Translation, translated
from rstyle.translate.printer import Line
from rstyle.translate.running import execute
from rstyle.translate.workspace import Workspace, read_r_file
from rstyle.values.coerce import as_choice
from rstyle.values.conditions import users_frame
from rstyle.values.generics import GROUPS, USERS_METHODS
from rstyle.values.keywords import PACKAGED, is_packaged


def users_names(variables: dict[str, Any]) -> set[str]:
    return {
        name
        for name, value in variables.items()
        if value is not getattr(rstyle, name, sys) and not is_packaged(name, value)
    }


def execute_among(translation: Translation, filename: str, variables: dict[str, Any]) -> None:
    for name in public_names():  # a star import would overwrite the user's own `df` or `t`
        variables.setdefault(name, getattr(rstyle, name))
    execute(
        translation._replace(lines=[Line("import rstyle", 0), *translation.lines[1:]]), filename, variables
    )


def run_file(file: str | os.PathLike[str], prints: bool, encoding: str) -> None:
    """Translate and run a file in the module of the code that called rstyle."""
    as_choice(encoding.upper(), "encoding", ("UTF-8", "UTF8"))
    frame, filename = users_frame(), os.fspath(file)
    variables = frame.f_globals
    workspace = variables.setdefault("__r_workspace__", Workspace())
    before, workspace.bound = dict(variables), users_names(variables)
    workspace.promised = set(frame.f_code.co_names) - public_names()  # which the file's functions may use
    workspace.promised -= {name for name, value in variables.items() if is_packaged(name, value)}
    imported = [name for module in PACKAGED for name in PACKAGES if PACKAGES[name].module == module]
    workspace.packages += [name for name in reversed(imported) if name not in workspace.packages]
    workspace.generics.update(
        name for generic, _ in USERS_METHODS for name in GROUPS.get(generic, generic).split()
    )
    workspace.generics.update(vars(x)["generic"] for x in variables.values() if "generic" in _notes(x))
    translation = translated(read_r_file(filename), filename, workspace, prints)
    if translation.refusals:
        raise TranslationError(filename, translation.refusals)
    execute_among(translation, filename, variables)
    for name in users_names(variables):
        if variables[name] is not before.get(name):  # the caller may assign to a part of it, in place
            variables[name] = r_copy(variables[name])


def _notes(x: Any) -> dict[str, Any]:
    return vars(x) if inspect.isfunction(x) else {}

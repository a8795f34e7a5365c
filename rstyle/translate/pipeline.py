"""The steps from R source to Python source."""

import contextvars
import warnings
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rstyle.language.grammar import deep_recursion
from rstyle.language.lexer import stray_characters
from rstyle.language.parser import parse
from rstyle.language.problems import Place, Refusal, TranslationError
from rstyle.language.syntax import Argument, Block, Text, is_call, walk
from rstyle.translate.analysis.flow import analyse
from rstyle.translate.analysis.plan import Form
from rstyle.translate.handlers.script import build
from rstyle.translate.lowering.building import names_in
from rstyle.translate.lowering.data_sets import allow_for_load, import_data_sets, mentioned_names
from rstyle.translate.lowering.script import lower
from rstyle.translate.names import Names
from rstyle.translate.preparation import prepare
from rstyle.translate.printer import Line, render
from rstyle.translate.scopes import Scopes
from rstyle.translate.sources.lines import Source
from rstyle.translate.sources.reading import read_source
from rstyle.translate.workspace import Workspace


class Translation(NamedTuple):
    lines: list[Line]
    refusals: list[Refusal]
    source: Source

    @property
    def python(self) -> str:
        return "".join(line.text + "\n" for line in self.lines)


def translated(
    text: str, filename: str, workspace: Workspace | None = None, prints: bool = True
) -> Translation:
    """The translation, in which whatever was refused raises. A syntax error raises TranslationError.

    Unless it `prints`, the top level shows no values, as in a file that `source` runs.
    """
    try:
        with deep_recursion():
            source = read_source(text, filename)
    except Refusal as refusal:
        raise TranslationError(filename, [refusal]) from None
    try:
        with deep_recursion():
            translation = contextvars.copy_context().run(
                _translated, source, Path(filename), workspace, prints
            )
        _check_compiles(translation)
    except Refusal as refusal:
        later = [stray for stray in stray_characters(source.code) if stray.place > refusal.place]
        raise TranslationError(filename, map(source.locate, [refusal, *later])) from None
    return translation


def _name_script(script: Block, file: Path) -> None:
    """Tell `commandArgs()` the R file's name, which Python would not know when it runs the translation."""
    for node in walk(script) if file.suffix else []:
        if is_call(node, "commandArgs") and all(
            getattr(flag, "name", "")[:1] == "F" for flag in node.operands
        ):
            node.arguments.append(Argument("script", Text(node.place, file.name), node.place))


def _translated(source: Source, file: Path, workspace: Workspace | None, prints: bool) -> Translation:
    code = source.code
    script, comments = parse(code)
    if not prints:
        script.statements = [Block(script.place, [*script.statements, Block(script.place, [])])]
    written = mentioned_names(script)
    workspace = prepare(script, source.folder, workspace, _check_sourced)
    _name_script(script, file)
    script = lower(script, comments)
    import_data_sets(script, written, workspace)
    workspace = allow_for_load(script, workspace)
    if workspace:
        scopes = Scopes(script, workspace.given(names_in(script)), workspace.remote)
        names = partial(Names, scopes, workspace.spelling, workspace.bound)
        workspace.remote |= {name for name, variable in scopes.top.variables.items() if variable.remote}
    else:
        scopes = Scopes(script)
        names = partial(Names, scopes, {})
    plan = analyse(script, scopes, is_open=workspace is not None)
    for name, variable in scopes.top.variables.items() if workspace else ():
        if workspace and workspace.spelling.get(name) not in workspace.bound:
            plan.copies[variable] = Form.PLAIN  # what is only promised cannot be copied at the start
    statements, refusals = build(script, scopes, plan, names, workspace.outcomes if workspace else {})
    blank_lines = (number for number, line in enumerate(code.split("\n"), 1) if not line.strip())
    located = [*source.refusals, *map(source.locate, refusals)]
    distinct = [Refusal(*each) for each in sorted({(refusal.place, refusal.message) for refusal in located})]
    return Translation(render(statements, comments, blank_lines), distinct, source)


def _check_sourced(text: str, filename: str, workspace: Workspace) -> None:
    if refusals := translated(text, filename, workspace, prints=False).refusals:
        raise TranslationError(filename, refusals)


def _check_compiles(translation: Translation) -> None:
    """Python has limits of its own, such as 20 nested loops. Compiling runs nothing."""
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            compile(translation.python, "<translation>", "exec")
    except (SyntaxError, RecursionError, MemoryError) as error:
        origin = translation.lines[(getattr(error, "lineno", None) or 1) - 1].origin
        reason = getattr(error, "msg", "too deeply nested")
        raise Refusal(
            Place(max(origin, 1), 1), f"Python cannot take this ({reason}); split it into smaller steps"
        ) from None

"""The script that does what knitr does with a document."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rstyle.language.syntax import Call, Name, Node, Text, is_call, walk
from rstyle.translate.sources.chunks import Chunk, Inline, knitr_pieces
from rstyle.translate.sources.commands import Command, commands
from rstyle.translate.sources.lines import Source, SourceLine
from rstyle.translate.sources.options import INHERITED, Option, Options, as_r, constant
from rstyle.translate.sources.references import References, strings_in
from rstyle.translate.sources.transcripts import is_transcript, typed_lines

_TEXT_ENGINES = {
    "asis", "block", "block2", "comment", "css", "dot", "embed", "js", "mermaid", "ojs", "sass", "scss",
    "tikz", "verbatim", "conjecture", "corollary", "definition", "example", "exercise", "hypothesis", "lemma",
    "proof", "proposition", "remark", "solution", "theorem",
}  # fmt: skip
"""The kinds of chunk that calculate nothing."""
_DECISIVE = (*INHERITED, "engine", "child", "code", "file", "ref.label", "opts.label")
"""The options that bear on what runs and what shows."""


class Document:
    """Turns pieces into code, in `source`. `defaults` are the options that `opts_chunk$set` changes."""

    def __init__(self, source: Source, folder: Path, defaults: Options, is_quarto: bool) -> None:
        self.source, self.defaults, self.is_quarto = source, defaults, is_quarto
        self.references = References(folder)
        self.has_exited = False

    def add(self, pieces: list[Chunk | Inline]) -> None:
        self.references.register([piece for piece in pieces if isinstance(piece, Chunk)])
        for piece in pieces:
            if self.has_exited:
                return
            if isinstance(piece, Inline):
                self.write(_inline(piece.lines))
                continue
            try:
                self.add_chunk(piece)
            except _Unsupported as unsupported:
                self.source.refusals.append(unsupported.line.refusal(unsupported.reason))
                self.write([piece.opening.saying(f"stop({as_r('not translated: ' + unsupported.reason)})")])

    def write(self, lines: list[SourceLine]) -> None:
        self.references.count(lines)
        self.source.lines += [*lines, lines[-1].saying("")] if lines else []

    def add_chunk(self, chunk: Chunk) -> None:
        options = self.defaults | self.references.options(chunk)
        if "eval" in options and options["eval"].values == [False]:
            return
        engine = strings_in(options["engine"], "engine")[0].lower() if "engine" in options else chunk.engine
        if engine in _TEXT_ENGINES:
            return
        if engine != "r":
            raise _Unsupported(chunk.opening, f"a {engine[:30]} chunk cannot be run; give it eval=FALSE")
        if "child" in options and options["child"].values != []:
            return self.add_children(options)
        lines = self.references.code(chunk, options)
        found = list(commands(typed_lines(lines) if is_transcript(lines) else lines))
        code = list(self.chunk_code(found, options))
        names = {token.text for command in found for token in command.tokens}
        if names & {"par", "layout"} and not names & {"png", "pdf", "jpeg", "svg", "cairo_pdf"}:
            code.append(lines[-1].saying("graphics.off()  # each chunk has a device of its own"))
        self.write(_hidden_if(self.hiding(options), code))

    def add_children(self, options: Options) -> None:
        """A child's chunks take this chunk's options as their defaults."""
        if "eval" in options and options["eval"].values is None:
            raise _Unsupported(options["eval"].line, "a chunk with a child needs eval=TRUE or eval=FALSE")
        before = self.defaults
        inherited = {name: options[name] for name in INHERITED if options.get(name) != before.get(name)}
        self.defaults = before | inherited
        for name in strings_in(options["child"], "child"):
            with self.references.opened(name, options["child"].line) as lines:
                self.add(list(knitr_pieces(lines, self.is_quarto)))
        kept = {name: option for name, option in self.defaults.items() if name not in inherited}
        self.defaults = before | kept

    def chunk_code(self, found: list[Command], options: Options) -> Iterator[SourceLine]:
        """`eval` may pick commands by number, and with `error=TRUE` a failure ends only its own command."""
        choice, goes_on = options.get("eval"), _goes_on_after_errors(options)
        chosen = _chosen(choice, len(found))
        if choice and chosen is None:
            yield choice.line.saying(f".chosen <- seq_len({len(found)})[{choice.code}]")
        for number, command in enumerate(found, 1):
            if chosen is not None and number not in chosen:
                continue
            if command.error:
                raise command.error
            self.obey_knitr_calls(command, is_certain=chosen is not None)
            yield from command.guarded(f"{number} %in% .chosen" if chosen is None else "", goes_on)

    def obey_knitr_calls(self, command: Command, is_certain: bool) -> None:
        """Act now on `opts_chunk$set()` and `knit_exit()`, and take them out of the code."""
        for statement in list(command.statements):
            for node in walk(statement):
                if isinstance(node, Call) and (name := _knitr_function(node.function)):
                    line = command.lines[node.place.line - 1]
                    settings = {key: constant(value) for key, value, _ in node.arguments if key in _DECISIVE}
                    if (settings or name == "knit_exit") and not (is_certain and node is statement):
                        raise _Unsupported(line, f"{name}() must be a statement that always runs")
                    if None in settings.values() or not all(key for key, _, _ in node.arguments):
                        raise _Unsupported(line, f"{name}() needs named options whose values are written out")
                    self.defaults = self.defaults | {
                        str(key): Option(as_r(values), line) for key, values in settings.items()
                    }
                    self.has_exited |= name == "knit_exit"
                    if node is statement:
                        command.remove(statement)

    def hiding(self, options: Options) -> list[str]:
        """The R conditions under which the chunk's output is hidden; "TRUE" if it always is."""
        conditions = []
        for name in ("include", "results", "output")[: 2 + self.is_quarto]:
            if name in options and options[name].values is None:
                conditions.append(f'as.character({options[name].code})[1] %in% c("FALSE", "hide")')
            elif name in options and options[name].values in ([False], ["hide"]):
                return ["TRUE"]
        return conditions


class _Unsupported(Exception):
    """A chunk that has no faithful reading. The rest of the document can still be translated."""

    def __init__(self, line: SourceLine, reason: str) -> None:
        self.line, self.reason = line, reason


def _inline(lines: list[SourceLine]) -> list[SourceLine]:
    """Inline code shows the value of its last statement. The header's date is for the page alone."""
    found = list(commands(lines))
    if error := next((command.error for command in found if command.error), None):
        raise error
    if re.match(r"date(-modified)?:", lines[0].text) and not re.search("<-|seed", lines[0].code):
        return []
    if sum(len(command.statements) for command in found) < 2:
        return lines
    return [lines[0].saying("{"), *lines, lines[-1].saying("}")]


def _hidden_if(conditions: list[str], code: list[SourceLine]) -> list[SourceLine]:
    if not conditions or all(line.code.strip()[:1] in ("", "#") for line in code):
        return code
    first, last = code[0], code[-1]
    if conditions == ["TRUE"]:
        return [first.saying("sink(nullfile())"), *code, last.saying("sink()")]
    start = f".hidden <- {' || '.join(conditions)}; if (.hidden) sink(nullfile())"
    return [first.saying(start), *code, last.saying("if (.hidden) sink()")]


def _chosen(choice: Option | None, count: int) -> set[int] | None:
    """The numbers of the commands that run, or None if only running the document would tell."""
    everything = set(range(1, count + 1))
    values: list[Any] | None = choice.values if choice else []
    if not choice or values is None:
        return None if choice else everything
    if all(value is True for value in values):
        return everything
    if not all(type(value) is int for value in values) or min(values) < 0 < max(values):
        raise _Unsupported(choice.line, f"eval must be true, false or numbers of one sign, not {choice.code}")
    return everything - {-value for value in values} if min(values) < 0 else set(values)


def _goes_on_after_errors(options: Options) -> bool:
    """As under R Markdown and Quarto, an error is fatal unless the chunk says otherwise and can show it."""
    if "error" not in options:
        return False
    if not (values := options["error"].values):
        raise _Unsupported(options["error"].line, "error must be TRUE or FALSE")
    if values[0] is True:
        return "include" not in options or options["include"].values != [False]
    return values[0] == 0 and values[0] is not False


def _knitr_function(node: Node) -> str:
    """Which of `opts_chunk$set` and `knit_exit` the node names, with or without `knitr::`, if either."""
    parts = [node] if isinstance(node, Name) else list(walk(node)) if is_call(node, "$", "::") else []
    words = [part.value if isinstance(part, Text) else getattr(part, "name", "") for part in parts]
    name = "$".join(word for word in words if word not in ("$", "::", "knitr"))
    return name if name in ("opts_chunk$set", "knit_exit") else ""

"""Commands: the lines that R's console reads before it runs anything and gives a new prompt."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rstyle.language.lexer import Token, tokenize
from rstyle.language.parser import parse
from rstyle.language.problems import Place, Refusal
from rstyle.language.syntax import Node
from rstyle.translate.sources.lines import Source, SourceLine

_DEPTH = {"(": 1, "[": 1, "[[": 2, "{": 1, ")": -1, "]": -1, "}": -1}
_ENDS_OPERAND = {"name", "number", "text", "break", "next", ")", "]", "}", ";"}
_GIVE_UP = 'function(e) { .going <<- FALSE; message("Error: ", conditionMessage(e)) }'
_MOST_STATEMENTS = 100


class Command:
    """Takes lines until it is complete. A syntax error completes it, as it does at the console."""

    def __init__(self) -> None:
        self.lines: list[SourceLine] = []
        self.tokens: list[Token] = []
        self.statements: list[Node] = []
        self.error: Refusal | None = None
        self.is_complete = False
        self.depth = 0
        self.open_text: list[str] = []
        """The latest lines, if they end within a string."""
        self.quote = ""
        """What a line must hold to close that string."""

    def add(self, line: SourceLine) -> None:
        self.lines.append(line)
        self.open_text.append(line.code)
        if len(self.open_text) > 1 and self.quote not in line.code:
            return
        try:
            tokens = [t for t in tokenize("\n".join(self.open_text)) if t.kind not in ("comment", "end")]
        except Refusal as refusal:
            if unclosed := re.match(r"this (?:(.)|raw string) is never closed", refusal.message):
                self.quote = unclosed[1] or ""
            else:
                self.finish()
            return
        self.open_text = []
        self.tokens += tokens
        self.depth += sum(_DEPTH.get(token.kind, 0) for token in tokens)
        last = self.tokens[-1].kind if self.tokens else ";"
        if self.depth <= 0 and (last in _ENDS_OPERAND or last[0].isupper()):  # TRUE, NA and their kin
            self.finish()
            self.is_complete = not (self.error and self.error.message.endswith("unexpected end of input"))

    def finish(self) -> None:
        """Take no more lines."""
        source, self.is_complete, self.error = Source(self.lines), True, None
        try:
            self.statements = parse(source.code)[0].statements
        except Refusal as refusal:
            self.error = source.locate(refusal)

    def spans(self) -> list[tuple[Place, Place]]:
        """Where each statement starts, and where the next does."""
        return list(pairwise([*(each.place for each in self.statements), Place(len(self.lines) + 1, 1)]))

    def remove(self, statement: Node) -> None:
        start, end = self.spans()[self.statements.index(statement)]
        self.statements.remove(statement)
        for row, line in enumerate(self.lines, 1):
            kept = (" " if start <= (row, at) < end else mark for at, mark in enumerate(line.code, 1))
            self.lines[row - 1] = line.saying("".join(kept))

    def guarded(self, condition: str = "", goes_on: bool = False) -> list[SourceLine]:
        """Its code, run only under a condition, or with an error ending no more than this command.

        Statements are wrapped one by one, since R would print only the last of several in braces.
        """
        if not self.statements or not (condition or goes_on):
            return self.lines
        if len(self.statements) > _MOST_STATEMENTS:
            raise self.lines[0].refusal(f"over {_MOST_STATEMENTS} statements share a line; split it")
        code, opening, closing = [], "try({" if goes_on else "{", "})" if goes_on else "}"
        if goes_on and len(self.statements) > 1:
            code.append(self.lines[0].saying(f".going <- {condition or 'TRUE'}"))
            condition, opening, closing = ".going", "tryCatch({", f"}}, error = {_GIVE_UP})"
        for start, end in self.spans():
            lines = self.lines[start.line - 1 : end.line]
            if end.line <= len(self.lines):
                lines[-1] = lines[-1].saying(lines[-1].code[: end.column - 1])
            lines[0] = lines[0].starting_at(start.column - 1)
            code += [lines[0].saying(f"if ({condition}) " * bool(condition) + opening), *lines]
            code.append(lines[-1].saying(closing))
        return code


def commands(lines: list[SourceLine]) -> Iterator[Command]:
    """A blank line or a comment is a command too, as knitr counts them."""
    command = Command()
    for line in lines:
        command.add(line)
        if command.is_complete:
            yield command
            command = Command()
    if command.lines:
        command.finish()
        yield command

"""The lines of code that were taken from a file, each of which remembers where it stood."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rstyle.language.lexer import PADDING
from rstyle.language.problems import Place, Refusal

LARGEST_SOURCE = 5_000_000


def too_large() -> Refusal:
    return Refusal(
        Place(1, 1), f"the source is over {LARGEST_SOURCE // 10**6} MB; split it, or keep data out of it"
    )


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))


class SourceLine(NamedTuple):
    code: str
    number: int
    """Its line in the user's file or, if it comes from another file, the line that names that file."""
    text: str
    """The line as it was written."""
    elsewhere: str = ""
    """The other file and the line in it, as in "child.Rmd:3"."""

    def saying(self, code: str) -> "SourceLine":
        return self._replace(code=code)

    def starting_at(self, position: int) -> "SourceLine":
        """Without what precedes the position, such as a prompt. Columns stay as they are."""
        return self.saying(PADDING * position + self.code[position:])

    def refusal(self, message: str, column: int = 1) -> Refusal:
        if self.elsewhere:
            return Refusal(Place(self.number, 1), f"in {self.elsewhere}:{column}: {message}")
        return Refusal(Place(self.number, column), message)


def numbered(text: str) -> list[SourceLine]:
    return [SourceLine(line, number, line) for number, line in enumerate(split_lines(text), 1)]


@dataclass
class Source:
    """R code in the order in which it runs."""

    lines: list[SourceLine]
    refusals: list[Refusal] = field(default_factory=list)
    """What was left out, as having no faithful reading."""
    folder: Path = Path()
    """The working directory that the code expects."""

    @property
    def code(self) -> str:
        return "\n".join(line.code for line in self.lines)

    def line(self, number: int) -> SourceLine:
        """The line of the code with this number, or the nearest."""
        return self.lines[min(max(number, 1), len(self.lines)) - 1]

    def locate(self, refusal: Refusal) -> Refusal:
        """A refusal of the code, moved to its place in the user's file."""
        return self.line(refusal.place.line).refusal(refusal.message, refusal.place.column)

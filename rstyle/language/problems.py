"""Refusals: what cannot be translated, and where it stands."""

from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    """A line and a column of the R source, both counted from 1."""

    line: int
    column: int


class Refusal(Exception):
    """One construct that has no faithful translation."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(place, message)
        self.place, self.message = place, message

    def describe(self, filename: str) -> str:
        return f"{filename}:{self.place.line}:{self.place.column}: {self.message}"


class TranslationError(ValueError):
    """The R code has a syntax error, or needs what rstyle lacks. The message has a line for each place."""

    def __init__(self, filename: str, refusals: Iterable[Refusal]) -> None:
        self.filename, self.refusals = filename, list(refusals)
        super().__init__(filename, self.refusals)

    def __str__(self) -> str:
        return "\n".join(refusal.describe(self.filename) for refusal in self.refusals)

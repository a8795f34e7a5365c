"""The variables that one piece of R shares with others."""

from dataclasses import dataclass, field
from pathlib import Path

from rstyle.translate.handlers.visibility import Outcome
from rstyle.translate.library import public_names
from rstyle.translate.lowering.labels import Quoter
from rstyle.translate.names import identifier


@dataclass
class Workspace:
    """What the cells of a notebook, or a script and the files that it runs, leave for one another."""

    spelling: dict[str, str] = field(default_factory=dict)
    """The Python name of each R name."""
    bound: set[str] = field(default_factory=set)
    """The Python names that hold something."""
    promised: set[str] = field(default_factory=set)
    """The Python names that `source` or `assign` may yet fill."""
    remote: set[str] = field(default_factory=set)
    """The R names that some function assigns with `<<-`."""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """Whether a call of each R function prints its value."""
    quoters: dict[str, Quoter] = field(default_factory=dict)
    """The R functions that ask for the text of their arguments."""
    generics: set[str] = field(default_factory=set)
    """Those that have been defined, or given a method."""
    defined: set[str] = field(default_factory=set)
    """The R names that have been assigned at the top level."""
    packages: list[str] = field(default_factory=list)
    """Those that have been attached, the latest first."""
    reading: tuple[Path, ...] = ()
    """The files that `source` has led to, and that are still being translated."""

    def spell(self, names: set[str]) -> None:
        """Let these R names mean the Python variables that are there for them."""
        taken, there = {*self.spelling.values()}, self.bound | self.promised
        for name in sorted(names - self.spelling.keys(), key=lambda name: (name not in self.bound, name)):
            if (
                spelled := name if name in self.bound else _usual_spelling(name)
            ) in there and spelled not in taken:
                self.spelling[name] = spelled
                taken.add(spelled)

    def given(self, names: set[str]) -> list[str]:
        """Those of these R names that other code has assigned, or will have."""
        self.spell(names)
        there = self.bound | self.promised
        return sorted(name for name in names if self.spelling.get(name) in there)

    def promise(self, names: set[str]) -> None:
        """Count on variables of these R names being there by the time that they are read."""
        self.promised |= {self.spelling.get(name) or _usual_spelling(name) for name in names}


def _usual_spelling(name: str) -> str:
    return identifier(name) + "_" * (identifier(name) in public_names())


def read_r_file(file: str | Path) -> str:
    try:
        return Path(file).expanduser().read_text("utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise ValueError(
            f"cannot read {str(file)!r}: {getattr(error, 'strerror', 'it is not UTF-8')}"
        ) from None

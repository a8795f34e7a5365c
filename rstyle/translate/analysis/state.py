"""The facts about variables at one point of a run, and those that hold at every point."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager

from rstyle.translate.analysis.facts import (
    FOREIGN,
    NOTHING,
    Facts,
    join,
    join_all,
    widen,
    without_sizes,
)
from rstyle.translate.scopes import Variable

Changes = dict[Variable, Facts]


class Unreachable(Exception):
    """This path of the script ends here."""


class Exhausted(Exception):
    """The analysis has done all the work that the script's size allows."""


class State:
    """Facts in layers, so that a branch costs only what it changes."""

    def __init__(self, fuel: int, otherwise: Callable[[Variable], Facts]) -> None:
        """`otherwise` tells of the variables that this path has not touched."""
        self.otherwise = otherwise
        self.layers: list[Changes] = [{}]
        self.fuel = fuel

    def spend(self, work: int) -> None:
        self.fuel -= work
        if self.fuel < 0:
            raise Exhausted

    def __getitem__(self, variable: Variable) -> Facts:
        for layer in reversed(self.layers):
            if variable in layer:
                return layer[variable]
        return self.otherwise(variable)

    def __setitem__(self, variable: Variable, facts: Facts) -> None:
        self.layers[-1][variable] = facts

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Follow a path that may end early, and then forget its changes."""
        self.layers.append({})
        try:
            yield
        except Unreachable:
            pass
        finally:
            self.layers.pop()

    def changes(self, since: int = -1) -> Changes:
        """What has changed in the layers from this one up."""
        changes = {variable: facts for layer in self.layers[since:] for variable, facts in layer.items()}
        self.spend(len(changes) // 8)
        return changes

    def joined(self, paths: list[Changes]) -> Changes:
        variables = dict.fromkeys(variable for path in paths for variable in path)
        self.spend(len(variables) * len(paths) // 2)
        return {
            variable: join_all(path.get(variable) or self[variable] for path in paths)
            for variable in variables
        }

    def merge(self, paths: list[Changes]) -> None:
        """Go on from where these paths meet."""
        if not paths:
            raise Unreachable
        self.layers[-1].update(paths[0] if len(paths) == 1 else self.joined(paths))

    def absorb(self, paths: list[Changes], first: bool) -> bool:
        """Allow for paths that come back to the start of a loop. Returns whether that is news."""
        news = False
        for variable, later in self.joined(paths).items():
            earlier = self[variable]
            self[variable] = join(earlier, later) if first else widen(earlier, later)
            news |= self[variable] != earlier
        return news


class Summaries:
    """Facts that hold whenever they are asked for: of what a function returns, or reads from outside it."""

    def __init__(self) -> None:
        self.facts: dict[Hashable, Facts] = {}
        self.marked: set[Hashable] = set()
        self.consulted: set[Hashable] = set()
        self.is_stale = False
        """Whether something has changed after it was read, which calls for another pass."""

    def __getitem__(self, key: Hashable) -> Facts:
        self.consulted.add(key)
        return self.facts.get(key, NOTHING)

    def note(self, key: Hashable, facts: Facts) -> None:
        earlier = self.facts.get(key, NOTHING)
        later = without_sizes(facts)._replace(
            shares=facts.shares and FOREIGN, volatile=facts.volatile and FOREIGN
        )
        self.facts[key] = widen(earlier, later) if key in self.consulted else join(earlier, later)
        self.is_stale |= key in self.consulted and self.facts[key] != earlier

    def is_marked(self, key: Hashable) -> bool:
        self.consulted.add(key)
        return key in self.marked

    def mark(self, key: Hashable) -> None:
        self.is_stale |= key in self.consulted and key not in self.marked
        self.marked.add(key)

"""Chains, and lists of parallel chains.

A chain is a Vector of class "mcmc", with a row for each draw and a column for each variable. Its attribute
"mcpar" holds the first iteration, the last, and the thinning: the step from one draw's iteration to the next.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from rstyle.values.atoms import as_array, as_value
from rstyle.values.attributes import Names, classed, dimnames_of, labels_of, names_of
from rstyle.values.coerce import Floats, as_flag, as_number, as_numbers
from rstyle.values.generics import inherits, method
from rstyle.values.rlist import RList
from rstyle.values.traits import predicate, pure, traits
from rstyle.values.vector import Vector, new_vector

_counts = traits("number", of="integer", complete=True)


class Chains(NamedTuple):
    """One chain or several, as the functions here compute with them."""

    draws: list[Floats]
    """A matrix for each chain. Never write to them."""
    names: Names
    start: float
    thin: float

    @property
    def labels(self) -> list[str]:
        return self.names or [f"var{j + 1}" for j in range(self.draws[0].shape[1])]

    @property
    def length(self) -> int:
        """The number of draws in each chain."""
        return len(self.draws[0])

    @property
    def end(self) -> float:
        return self.start + (self.length - 1) * self.thin

    @property
    def iterations(self) -> Floats:
        return self.start + self.thin * np.arange(self.length)

    def rows(self, first: float, last: float) -> slice:
        """Those from one iteration to another."""
        low, high = (first - self.start) / self.thin, (last - self.start) / self.thin
        return slice(max(math.ceil(low), 0), max(math.floor(high) + 1, 0))

    def pooled(self) -> Floats:
        return self.draws[0] if len(self.draws) == 1 else np.concatenate(self.draws)


def chains_of(x: Any) -> Chains:
    """Any other vector, matrix or data frame counts as a chain that starts at 1."""
    is_several = isinstance(x, RList | list) and not inherits(x, "data.frame") and all(map(is_mcmc, x))
    members = list(x) if is_several else [x]
    draws = [as_numbers(member, "x") for member in members]
    if not draws or any(not each.size or each.ndim > 2 or each.shape != draws[0].shape for each in draws):
        raise ValueError("'x' must be a vector or matrix of draws, or an mcmc_list of ones of the same size")
    first = as_array(members[0])
    start, _, step = np.asarray(first._attributes.get("mcpar", (1.0, 1.0, 1.0))).tolist()
    names = dimnames_of(first)[1] if first.ndim == 2 else None
    return Chains([each if each.ndim == 2 else each.reshape(-1, 1) for each in draws], names, start, step)


def as_chain(values: Vector, start: float, step: float) -> Vector:
    """The elements and their labels as a chain. They are not copied."""
    span = new_vector(np.array([start, start + (len(values) - 1) * step, step], float))
    return new_vector(
        np.asarray(values), values._type, labels_of(values) | {"mcpar": span, "class": ("mcmc",)}
    )


def each_chain(x: RList, results: Any, classes: tuple[str, ...] = ()) -> RList:
    """A result for each chain, under the chains' names."""
    return classed(RList(results, names_of(x)), *classes)


@pure
def mcmc(data: Any, start: float | None = None, end: float | None = None, thin: float = 1) -> Vector:
    """A chain of these draws: a vector, or a matrix or data frame with a column for each variable.

    They are the iterations from `start` to `end`, in steps of `thin`. Draws after `end` are dropped.

    >>> mcmc(c(0.2, 0.4), start=101, thin=5)
    Markov Chain Monte Carlo (MCMC) output:
    Start = 101
    End = 106
    Thinning interval = 5
    [1] 0.2 0.4
    """
    values, step = as_array(data, "data"), as_number(thin, "thin")
    if values.ndim > 2 or values.dtype.kind not in "biuf":
        raise ValueError("'data' must be a vector or matrix of numbers")
    if not 0.5 < step < math.inf:
        raise ValueError(f"'thin' must be at least 1, not {step:g}")
    step, first = round(step), 1.0 if start is None else as_number(start, "start")
    if end is not None and start is None:
        first = as_number(end, "end") - (len(values) - 1) * step
    count = len(values) if end is None else (as_number(end, "end") - first) // step + 1
    if not (math.isfinite(first) and 0 <= count <= len(values)):
        raise ValueError("'start', 'end' and 'thin' do not fit the number of draws")
    whole = new_vector(np.asarray(values), values._type, labels_of(values))
    return as_chain(whole[: int(count)].copy(), first, step)


@method("as.mcmc")
def _as_mcmc(x: Any) -> Any:
    if inherits(x, "mcmc.list") and len(x) != 1:
        raise ValueError("several chains are not one: use as_matrix() to pool them")
    chain = x[0] if inherits(x, "mcmc.list") else x
    return chain.copy() if is_mcmc(chain) else mcmc(chain)


@traits(labels="keywords")
def mcmc_list(*args: Any, **kwargs: Any) -> RList:
    """Parallel chains, given one by one or in a list. They must have the same iterations and variables.

    >>> print_(nchain(mcmc_list(mcmc(c(1, 2)), mcmc(c(4, 3)))))
    [1] 2
    """
    members = RList([*args, *kwargs.values()], [*[""] * len(args), *kwargs] if kwargs else None)
    if len(args) == len(members) == 1 and isinstance(args[0], RList | list | tuple | dict):
        members = as_value(args[0]) if isinstance(args[0], RList | dict) else RList(args[0])
    if not all(map(is_mcmc, members)):
        raise TypeError("each chain must be an mcmc object: wrap it in mcmc()")
    layouts = [(each.start, each.thin, each.length, each.labels) for each in map(chains_of, members)]
    if any(layout != layouts[0] for layout in layouts):
        raise ValueError("the chains must have the same start, end and thin, and the same variables")
    return each_chain(members, [member.copy() for member in members], ("mcmc.list",))


@pure
def as_mcmc_list(x: Any) -> RList:
    """A chain, or a list of chains, as an `mcmc_list`.

    >>> print_(nchain(as_mcmc_list([mcmc(c(1, 2)), mcmc(c(4, 3))])))
    [1] 2
    """
    return mcmc_list(x)


@predicate
def is_mcmc(x: Any) -> bool:
    """Whether it is a chain.

    >>> is_mcmc(c(1, 2))
    False
    """
    return inherits(x, "mcmc")


@predicate
def is_mcmc_list(x: Any) -> bool:
    """Whether it is a list of parallel chains.

    >>> is_mcmc_list(mcmc(c(1, 2)))
    False
    """
    return inherits(x, "mcmc.list")


@_counts
def niter(x: Any) -> int:
    """The number of draws in each chain.

    >>> niter(mcmc(c(1, 2, 4)))
    3
    """
    return chains_of(x).length


@_counts
def nvar(x: Any) -> int:
    """The number of variables.

    >>> nvar(mcmc(c(1, 2, 4)))
    1
    """
    return len(chains_of(x).labels)


@_counts
def nchain(x: Any) -> int:
    """The number of chains.

    >>> nchain(mcmc(c(1, 2, 4)))
    1
    """
    return len(chains_of(x).draws)


@traits("number")
def thin(x: Any) -> Any:
    """The number of iterations from one draw to the next.

    >>> print_(thin(mcmc(c(1, 2, 4), thin=10)))
    [1] 10
    """
    return np.float64(chains_of(x).thin)


@pure
def mcpar(x: Any) -> Any:
    """A chain's first iteration, its last, and its thinning.

    >>> mcpar(mcmc(c(1, 2, 4), thin=10))
    [1]  1 21 10
    """
    chains = chains_of(x)
    return Vector([chains.start, chains.end, chains.thin]) if is_mcmc(x) else None


@pure
def varnames(x: Any, allow_null: bool = True) -> Vector | None:
    """The names of the variables. Without `allow_null`, unnamed ones are "var1", "var2" and so on.

    >>> varnames(mcmc(cbind(mu=c(1, 2), sigma=c(3, 4))))
    [1] "mu"    "sigma"
    """
    chains = chains_of(x)
    return None if as_flag(allow_null, "allow_null") and not chains.names else Vector(chains.labels)


@pure
def set_varnames(x: Any, value: Any) -> Any:
    """A copy of the chains with these names for their variables: R's `varnames(x) <- value`.

    >>> varnames(set_varnames(mcmc(c(1, 2)), "mu"))
    [1] "mu"
    """
    chains = chains_of(x)
    renamed = [
        as_chain(Vector(each.copy(), dimnames=(None, value)), chains.start, chains.thin)
        for each in chains.draws
    ]
    return each_chain(x, renamed, ("mcmc.list",)) if is_mcmc_list(x) else renamed[0]


@traits(refused="it is for Python's libraries, and not R's")
def draws_by_name(x: Any) -> dict[str, Floats]:
    """For each variable, a plain array with a row for each chain, as ArviZ takes them. It is not in R.

    >>> draws_by_name(mcmc(cbind(mu=c(1, 2))))
    {'mu': array([[1., 2.]])}
    """
    chains = chains_of(x)
    if len(set(chains.labels)) < len(chains.labels):
        raise ValueError("the variables must have different names")
    return {name: np.array([each[:, j] for each in chains.draws]) for j, name in enumerate(chains.labels)}

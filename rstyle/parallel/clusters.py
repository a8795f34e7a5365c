"""R's socket clusters. A node is only a stream and some variables, which go to whichever worker is free."""

import copy
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.iteration.apply_family import apply, items_of
from rstyle.iteration.simplify import simplified
from rstyle.language.condition_objects import message_of, simpleError
from rstyle.language.guards import delayed
from rstyle.language.lookup import Scope, as_table, spellings
from rstyle.language.spelling import python_keyword
from rstyle.parallel import streams
from rstyle.parallel.calls import Call, at_least_one, replaying, with_arguments
from rstyle.parallel.jobs import Job, backend_for, gathered, run
from rstyle.parallel.tasks import Task
from rstyle.printing.words import words_of
from rstyle.rng.state import STREAM
from rstyle.values.attributes import classed
from rstyle.values.coerce import as_choice, as_count, as_flag
from rstyle.values.generics import method
from rstyle.values.keywords import PUBLISHED
from rstyle.values.operators import as_function
from rstyle.values.rlist import RList
from rstyle.values.traits import procedure, traits

MOST_NODES = 10_000


class Node:
    def __init__(self, start: streams.Start) -> None:
        self.start, self.is_stopped = start, False
        self.variables: dict[str, Any] = {}


def _nodes(cl: Any) -> list[Node]:
    if not isinstance(cl, RList) or not len(cl) or not all(isinstance(node, Node) for node in cl):
        raise TypeError("'cl' must be a cluster from makeCluster()")
    if any(node.is_stopped for node in cl):
        raise ValueError("the cluster has been stopped")
    return list(cl)


@traits("object", effects=True, choices={"type": ("PSOCK", "FORK")})
def makeCluster(spec: Any, type: str = "PSOCK") -> RList:
    """A cluster of `spec` nodes. They fix the streams; no more workers run than there are cores.

    Variables and functions reach the nodes by themselves, so the two types are alike.

    >>> makeCluster(3)
    socket cluster with 3 nodes on host ‘localhost’
    """
    as_choice(type, "type", ("PSOCK", "FORK"))
    if (hosts := np.asarray(spec)).dtype.kind in "OTU":
        if set(words_of(spec)) != {"localhost"}:
            raise ValueError(
                "'spec' must be a number of nodes; for other machines, use joblib's Dask backend"
            )
        spec = hosts.size
    if (count := at_least_one(spec, "spec")) > MOST_NODES:
        raise ValueError(f"a cluster has at most {MOST_NODES} nodes, not {count}")
    key = streams.ledger().new_key()
    return classed(
        RList([Node(b"%d %b" % (number, key)) for number in range(count)]), "SOCKcluster", "cluster"
    )


@method("print", "SOCKcluster")
def _cluster_text(cl: RList, digits: int | None = None, **_: Any) -> str:
    return f"socket cluster with {len(cl)} nodes on host ‘localhost’"


@procedure
def stopCluster(cl: RList) -> None:
    """End the use of a cluster. Workers end by themselves, when they have been idle or the program ends.

    >>> stopCluster(makeCluster(2))
    """
    for node in _nodes(cl):
        node.is_stopped, node.variables = True, {}


@procedure
def clusterSetRNGStream(cl: RList, iseed: Any = None) -> None:
    """Give the nodes successive streams of "L'Ecuyer-CMRG", from `iseed` or else from the caller's state.

    >>> cl = makeCluster(2)
    >>> clusterSetRNGStream(cl, 1)
    >>> print_(unlist(clusterCall(cl, runif, 1)))
    [1] 0.6775328 0.3136978
    """
    nodes, kinds = _nodes(cl), streams.current_kinds()
    seeds = streams.streams_from(streams.seed_from(iseed), len(nodes)).tolist()
    with streams.stream_set_aside():
        for node, seed in zip(nodes, seeds, strict=True):
            streams.begin(tuple(seed), kinds)
            node.start = STREAM.copy()


@procedure
def clusterExport(cl: RList, varlist: Any, envir: Any = None) -> None:
    """Have the nodes keep these variables as they are now. Any other is sent as it is at each call.

    >>> cl, n = makeCluster(2), 5
    >>> clusterExport(cl, "n")
    >>> n = 6
    >>> print_(parSapply(cl, c(1, 2), lambda i: i * n))
    [1]  5 10
    """
    *nearby, home = Scope.of_caller().tables
    nodes, exported = _nodes(cl), {}
    scope = Scope((home, *nearby) if envir is None else (as_table(envir, "envir"), home))
    for name in words_of(varlist):
        keys = (key for key in spellings(name) if home.get(key, ...) is not PUBLISHED.get(key, ...))
        exported[next(keys, python_keyword(name))] = copy.deepcopy(scope.find(name))
    for node in nodes:
        node.variables |= exported


def _on_nodes(cl: Any, call: Call, items: Sequence[Any], parts: Sequence[range]) -> list[Any]:
    """The results, with the parts dealt to the nodes in turn."""
    nodes = _nodes(cl)
    shares = [(node, [i for part in parts[k :: len(nodes)] for i in part]) for k, node in enumerate(nodes)]
    shares = sorted((share for share in shares if share[1]), key=lambda share: share[1][0])
    tasks = [Task(positions, {positions[0]: node.start}, node.variables) for node, positions in shares]
    outcomes = run(job := Job(call, items, tasks, backend_for(len(nodes)), (0, 0)), keep_going=True)
    for (node, _), outcome in zip(shares, outcomes, strict=True):
        assert outcome.stream is not None
        node.start, node.variables = outcome.stream, node.variables | outcome.assigned
    if failures := [outcome.failure for outcome in outcomes if outcome.failure]:
        first = min(failures, key=lambda failure: failure.position)
        many = f"{len(failures)} nodes produced errors; first error"
        text = f"{many if failures[1:] else 'one node produced an error'}: {message_of(first.condition)}"
        first._replace(condition=simpleError(text)).throw()
    return gathered(job, [outcome.results for outcome in outcomes])


def _split(count: int, parts: int) -> list[range]:
    """The runs of positions that R deals out: equal intervals of 1 to `count`, widened a little."""
    margin = min((count - 1) / 1000, 0.4 * count / parts)
    inner = np.linspace(1 - margin, count + margin, parts + 1)[1:-1].astype(int).tolist()
    return list(map(range, [0, *inner], [*inner, count]))


def _in_chunks(cl: Any, call: Call, items: Sequence[Any], chunk_size: Any) -> list[Any]:
    size = 0 if chunk_size is None else as_count(chunk_size, "chunk_size")
    parts = -(-len(items) // size) if size else len(_nodes(cl))
    return _on_nodes(cl, call, items, _split(len(items), parts) if len(items) else [])


def _in_turn(cl: Any, call: Call, items: Sequence[Any]) -> RList:
    return RList(_on_nodes(cl, call, items, [range(i, i + 1) for i in range(len(items))]))


@traits("list", like="X", effects=True, calls={"fun": "element"}, data="X")
def parLapply(cl: RList, X: Any, fun: Any, *args: Any, chunk_size: Any = None, **kwargs: Any) -> RList:
    """`lapply` with a run of the elements for each node, or with runs of about `chunk_size` dealt in turn.

    >>> print_(parLapply(makeCluster(2), list_(a=c(1, 2), b=5), sum).a)
    [1] 3
    """
    items, names = items_of(X, False)
    return RList(_in_chunks(cl, with_arguments(fun, args, kwargs), items, chunk_size), names)


@traits("simplified", like="X", effects=True, calls={"FUN": "element"}, data="X", unless="simplify")
def parSapply(
    cl: RList,
    X: Any,
    FUN: Any,
    *args: Any,
    simplify: Any = True,
    USE_NAMES: bool = True,
    chunk_size: Any = None,
    **kwargs: Any,
) -> Any:
    """`sapply` on a cluster, with the elements dealt as in `parLapply`.

    >>> print_(parSapply(makeCluster(2), c(1, 4, 9), sqrt))
    [1] 1 2 3
    """
    items, names = items_of(X, as_flag(USE_NAMES, "USE_NAMES"))
    return simplified(_in_chunks(cl, with_arguments(FUN, args, kwargs), items, chunk_size), names, simplify)


@traits(effects=True, calls={"FUN": "anything"})
def parApply(
    cl: RList, X: Any, MARGIN: Any, FUN: Any, *args: Any, chunk_size: Any = None, **kwargs: Any
) -> Any:
    """`apply` on a cluster, with the rows or columns dealt as in `parLapply`.

    >>> print_(parApply(makeCluster(2), matrix(seq(1, 6), 2), 1, max))
    [1] 5 6
    """
    slices: list[Any] = []
    apply(X, MARGIN, slices.append)
    return apply(X, MARGIN, replaying(_in_chunks(cl, with_arguments(FUN, args, kwargs), slices, chunk_size)))


@traits("list", like="x", effects=True, calls={"fun": "element"}, data="x")
def clusterApply(cl: RList, x: Any, fun: Any, *args: Any, **kwargs: Any) -> RList:
    """A list, without names, of `fun` of each element. The elements are dealt to the nodes in turn.

    >>> print_(unlist(clusterApply(makeCluster(2), c(1, 4, 9), sqrt)))
    [1] 1 2 3
    """
    return _in_turn(cl, with_arguments(fun, args, kwargs), items_of(x, False)[0])


@traits("list", effects=True, calls={"fun": "..."})
def clusterCall(cl: RList, fun: Any, *args: Any, **kwargs: Any) -> RList:
    """A list of what `fun(*args, **kwargs)` gives on each node.

    >>> print_(unlist(clusterCall(makeCluster(2), sqrt, 4)))
    [1] 2 2
    """
    return _in_turn(cl, Call(as_function(fun), args, kwargs, takes_item=False), range(len(_nodes(cl))))


@traits("list", effects=True, calls={"expr": ""}, lazy={"expr": ""})
def clusterEvalQ(cl: RList, expr: Callable[[], Any]) -> RList:
    """A list of what `expr` gives on each node. A node keeps the global variables that it assigns.

    >>> print_(unlist(clusterEvalQ(makeCluster(2), lambda: 1 + 1)))
    [1] 2 2
    """
    return clusterCall(cl, delayed(expr))

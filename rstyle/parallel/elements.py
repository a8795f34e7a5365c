"""Calling a task's function for each of its items. As in `sapply`, a hot function goes to `jit/auto`."""

import itertools
from collections.abc import Iterable, Sequence
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from rstyle.jit.auto import hot
from rstyle.jit.auto.codes import DRAWN, SEED_WORDS
from rstyle.parallel.calls import Call
from rstyle.parallel.reports import Recorder
from rstyle.parallel.streams import Seed, Start, begin, streams_from
from rstyle.rng.state import STREAM
from rstyle.rng.stream import BEFORE, NEXT


class Streams(NamedTuple):
    """A stream for each element, the first of them at this seed."""

    seed: Seed


Starts = Streams | dict[int, Start]
"""A dict has a start for the first position, and for any other that does not go on from the last."""


def _left_to_python(
    call: Call, items: Sequence[Any], results: list[Any], seeds: Any = None
) -> Iterable[Sequence[Any]]:
    """Runs of the items. Compiled code takes those between them, and adds to `results`."""
    if hot.mode == "off" or type(call.function) is not FunctionType:
        return [items]
    site = hot.site_of(call.function, int(call.takes_item), len(call.args), tuple(call.kwargs))
    if not hot.is_worth_a_run(site, items):
        return [items]
    return site.parts(items, call.function, (*call.args, *call.kwargs.values()), results, seeds)


def forget_loops() -> None:
    """Drop what was compiled for earlier copies of the functions, which would pile up in a worker."""
    hot._sites.clear()


def each_element(
    call: Call, items: Sequence[Any], starts: Starts, kinds: tuple[int, int], recorder: Recorder
) -> int:
    """Add the results to the recorder's, and give the most uniforms that were taken from any one start."""
    function, results, stream, most = call.of_item(), recorder.results, STREAM.data, 0
    if isinstance(starts, Streams):
        seeds = np.zeros((len(items), SEED_WORDS), np.int64)
        seeds[:, :DRAWN] = streams_from(starts.seed, len(items))
        begin(starts.seed, kinds)
        for part in _left_to_python(call, items, results, seeds):
            rows = seeds[len(results) : len(results) + len(part), :DRAWN].tolist()
            for item, seed in zip(part, rows, strict=True):
                begin(tuple(seed), kinds)
                results.append(function(item))
                if (drawn := stream[BEFORE] + stream[NEXT]) > most:
                    most = drawn
        return max(most, int(seeds[:, DRAWN].max()))
    firsts = [*map(recorder.positions.index, starts), len(items)]
    for start, (first, end) in zip(starts.values(), itertools.pairwise(firsts), strict=True):
        begin(start, kinds)
        for part in _left_to_python(call, items[first:end], results):
            for item in part:
                results.append(function(item))
        most = max(most, stream[BEFORE] + stream[NEXT])
    return most

"""A loop that shows a progress bar once it has run for a while, if someone is watching."""

import sys
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any

PATIENCE = 2.0  # seconds before the bar appears
_GLANCE = 0.05  # seconds between looks at the clock, roughly
_LONGEST_BATCH = 1024


def is_watched() -> bool:
    """Whether messages go to a terminal or a notebook, and not to a pipe or a file."""
    return sys.stderr is not None and (
        sys.stderr.isatty() or type(sys.stderr).__module__.startswith("ipykernel")
    )


def in_batches(run: Callable[[Any], list[Any]], items: Sequence[Any]) -> list[Any]:
    """The results of `run` on successive slices of the items. Batches make the clock's cost vanish."""
    results: list[Any] = []
    began = looked = monotonic()
    size, bar = 1, None
    try:
        while len(results) < len(items):
            results += run(items[len(results) : len(results) + size])
            now = monotonic()
            size = min(4 * size, _LONGEST_BATCH) if now - looked < _GLANCE else max(size // 2, 1)
            looked = now
            if bar is not None:
                bar.update(len(results) - bar.n)
            elif now - began > PATIENCE and is_watched():
                from tqdm import tqdm

                bar = tqdm(total=len(items), initial=len(results), leave=False)
    finally:
        if bar is not None:
            bar.close()
    return results

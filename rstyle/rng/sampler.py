"""Random draws: from a public call such as `rbeta(n, a, b)` to its kernel, in either tier."""

import functools
import math
import sysconfig
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rstyle.engine.threads import map_chunks
from rstyle.engine.vectorised import (
    NO_LIMIT,
    NUMBER_TYPES,
    Columns,
    Kernel,
    Vectorised,
    parameter_names,
    plain_numbers,
    rows,
)
from rstyle.rng.parallel import Drawing
from rstyle.rng.state import BUSY, STREAM, borrowed_stream, one_at_a_time
from rstyle.rng.stream import consumed
from rstyle.values.coerce import NA, Floats, as_count, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.vector import new_vector

_stream = STREAM.data


def draw_count(n: object, name: str = "n") -> int:
    """How many draws `n` asks for: its value, or its length if it is a vector, as in R."""
    size = 1 if type(n) in NUMBER_TYPES else np.size(n)  # type: ignore[arg-type]
    return as_count(n, name) if size == 1 else size


class Sampler(Vectorised):
    """Runs `kernel(stream, *prepare(*parameters))` as `run(n, *parameters)`, with R's rules.

    Parameters are recycled. Those that are NaN or fail `valid` give NaN and one warning, and consume
    nothing. One draw is a scalar. With `counts`, draws are integers unless one is missing or huge.
    A draw must depend on nothing but the stream and its parameters, as threads share long calls.
    """

    def __init__(
        self,
        kernel: Kernel,
        *,
        valid: Kernel | None = None,
        prepare: Kernel | None = None,
        counts: bool = False,
    ) -> None:
        super().__init__(kernel, valid, prepare)
        self.parameters = parameter_names(prepare) if prepare else parameter_names(kernel)[1:]
        self.counts = counts

    def general(self, *arguments: Any) -> Any:
        if (numbers := plain_numbers(arguments)) and numbers[0] == 1:
            with borrowed_stream():
                (value,) = self._interpret(1, numbers[1:])
            if abs(value) <= NO_LIMIT:
                return np.int64(value) if self.counts else np.float64(value)
            return self._settle(np.array([value]), value != value)
        n, *given = arguments
        size = draw_count(n)
        parameters = [
            as_numbers(value, name).ravel("F") for value, name in zip(given, self.parameters, strict=True)
        ]
        out = np.empty(size)
        if not all(parameter.size for parameter in parameters):
            out[:] = NA
            return self._settle(out, size > 0)
        with borrowed_stream():
            return self._settle(out, self._fill(out, parameters))

    def _interpret(self, count: int, parameters: Sequence[float]) -> list[float]:
        if any(map(math.isnan, parameters)) or not self.valid(*parameters):
            return [math.nan] * count
        prepared = self.prepare(*parameters)
        return [self.kernel(_stream, *prepared) for _ in range(count)]

    def _fill(self, out: Floats, parameters: Sequence[Floats]) -> bool:
        """Draw into `out`, and say whether any draw is NaN."""
        fixed = all(parameter.size == 1 for parameter in parameters)

        def interpret(start: int, stop: int) -> None:
            if fixed:
                out[start:stop] = self._interpret(
                    stop - start, [parameter.item() for parameter in parameters]
                )
            else:
                out[start:stop] = [self._interpret(1, row)[0] for row in rows(parameters, start, stop)]

        done, loop = self._interpret_until_due(interpret, out.size)
        made_nan = bool(np.isnan(out[:done]).any())
        if loop:
            made_nan |= Drawing(loop.ctypes, Columns(parameters, out.size), out, fixed).fill(STREAM, done)
        return made_nan

    def _settle(self, out: Floats, made_nan: bool) -> Any:
        """Give the draws their final type and shape, and warn of missing ones."""
        result: Any = out
        if made_nan:
            if self.counts:
                out[np.isnan(out)] = NA
            warn("NAs produced")
        elif self.counts and out.max(initial=0.0) <= NO_LIMIT:
            result = out.view(np.int64)  # in place, a piece at a time, to need no second array
            map_chunks(lambda a, b: np.copyto(result[a:b], out[a:b], casting="unsafe"), out.size, 1 << 16)
        draws = new_vector(result, "integer" if self.counts else None)
        return draws[0] if out.size == 1 else draws

    def settle_troubled(self, draws: Any) -> Any:
        """Finish a compiled short call whose draws, still doubles whatever their type says, need a look."""
        out = np.array(draws, ndmin=1).view(np.float64)
        return self._settle(out, bool(np.isnan(out).any()))

    @functools.cached_property
    def _loop_job(self) -> Any:
        from rstyle.engine.compiler.loops import sampler_job

        return sampler_job(self, consumed)

    def _entry_job(self) -> Any:
        from rstyle.engine.compiler.entries import entry_job, sampler_entry

        return entry_job(sampler_entry)

    def _make_entry(self, loop: Any, entry: Any) -> Callable[..., Any]:
        from rstyle.engine.compiler.entries import sampler_entry_for

        draw = sampler_entry_for(self, loop, entry, STREAM, BUSY)
        return one_at_a_time(draw) if sysconfig.get_config_var("Py_GIL_DISABLED") else draw

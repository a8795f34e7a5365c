"""Element-wise functions such as d, p and q: from a public call to its kernel, in either tier."""

import functools
import math
import threading
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any

import numpy as np

from rstyle.engine.threads import map_chunks
from rstyle.engine.vectorised import (
    CAUTION,
    MADE_NAN,
    MEMO_SLOTS,
    SHORT,
    Columns,
    Kernel,
    Loop,
    Vectorised,
    address,
    parameter_names,
    plain_numbers,
    rows,
)
from rstyle.values.coerce import Floats, as_flag, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.recycle import align, like

SECONDS_PER_CHUNK = 0.001
FIRST_CHUNK = 512


class Formula(Vectorised):
    """Runs `kernel(x, *prepare(*parameters), *flags)` as `run(x, *parameters, *flags)`, with R's rules.

    Arguments are coerced and recycled, and names are kept. A NaN or NA argument is passed through
    silently and reaches no kernel. Parameters that fail `valid`, or a NaN from the kernel, give NaN and
    one warning. Flags are the kernel's trailing `bool` parameters.

    - `prepare` holds the work that depends on the parameters alone, done once if they are scalars.
    - `caution` is a test of `x`, and the warning to give, formatted with `x`, when it holds.
    - `repeats` says that `x` is usually a whole number, so a long call should remember its answers.
    - `bulk(*operands, *flags)` may offer a quicker way to the same bits for a long call, or give None.
    """

    def __init__(
        self,
        kernel: Kernel,
        *,
        valid: Kernel | None = None,
        prepare: Kernel | None = None,
        caution: tuple[Kernel, str] | None = None,
        repeats: bool = False,
        bulk: Callable[..., Floats | None] | None = None,
    ) -> None:
        super().__init__(kernel, valid, prepare)
        first, *rest = parameter_names(kernel)
        self.flags: list[str] = []
        while rest and kernel.__annotations__[rest[-1]] in (bool, "bool"):
            self.flags.insert(0, rest.pop())
        self.operands = [first, *(parameter_names(prepare) if prepare else rest)]
        self.caution: Kernel | None = caution[0] if caution else None
        self._caution_text = caution[1] if caution else ""
        self.repeats = repeats
        self._bulk = bulk

    def general(self, *arguments: Any) -> Any:
        given = arguments[: len(self.operands)]
        flags = list(map(as_flag, arguments[len(given) :], self.flags))
        if numbers := plain_numbers(given):
            (value,), trouble = self._interpret(numbers[:1], numbers[1:], flags)
            if trouble:
                self._report(trouble, np.array(numbers[:1]))
            return np.float64(value)
        shape, operands = align(list(map(as_numbers, given, self.operands)))
        size = math.prod(shape)
        out = self._bulk(*operands, *flags) if self._bulk and size > SHORT else None
        if out is None:
            out = np.empty(size)
            self._report(self._fill(out, operands, flags), operands[0])
        return like(out.reshape(shape, order="F"), *given) if shape else out[0]

    def _report(self, trouble: int, x: Floats) -> None:
        if trouble & CAUTION and self.caution:
            warn(self._caution_text.format(next(v for v in map(float, x) if v == v and self.caution(v))))
        if trouble & MADE_NAN:
            warn("NaNs produced")

    def _interpret(
        self, xs: Sequence[float], parameters: Sequence[float], flags: Sequence[bool]
    ) -> tuple[list[float], int]:
        """The values at each x for one set of parameters, and what there is to warn of."""
        for parameter in parameters:
            if parameter != parameter:
                return [parameter if x == x else x for x in xs], 0
        if not self.valid(*parameters):
            return [math.nan if x == x else x for x in xs], MADE_NAN * any(x == x for x in xs)
        rest = (*self.prepare(*parameters), *flags)
        values, trouble = [], 0
        for x in xs:
            value = x
            if x == x:
                value = self.kernel(x, *rest)
                if value != value:
                    value, trouble = math.nan, trouble | MADE_NAN
                if self.caution and self.caution(x):
                    trouble |= CAUTION
            values.append(value)
        return values, trouble

    def _fill(self, out: Floats, operands: Sequence[Floats], flags: Sequence[bool]) -> int:
        trouble = 0
        fixed = all(parameter.size == 1 for parameter in operands[1:])

        def interpret(start: int, stop: int) -> None:
            nonlocal trouble
            if fixed:
                runs = [(operands[0][start:stop].tolist(), [p.item() for p in operands[1:]])]
            else:
                runs = [([x], parameters) for x, *parameters in rows(operands, start, stop)]
            for xs, parameters in runs:
                out[start : start + len(xs)], found = self._interpret(xs, parameters, flags)
                start, trouble = start + len(xs), trouble | found

        done, loop = self._interpret_until_due(interpret, out.size)
        if loop:
            remember = self.repeats and fixed and out.size > MEMO_SLOTS
            trouble |= _fill_compiled(loop.ctypes, out, done, Columns(operands, out.size), flags, remember)
        return trouble

    @functools.cached_property
    def _loop_job(self) -> Any:
        from rstyle.engine.compiler.loops import formula_job

        return formula_job(self)

    def _entry_job(self) -> Any:
        from rstyle.engine.compiler.entries import entry_job, formula_entry

        return entry_job(formula_entry)

    def _make_entry(self, loop: Any, entry: Any) -> Callable[..., Any]:
        from rstyle.engine.compiler.entries import formula_entry_for

        return formula_entry_for(self, loop, entry)


def _fill_compiled(
    loop: Loop, out: Floats, done: int, columns: Columns, flags: Sequence[bool], remember: bool
) -> int:
    """Run the loop over `out[done:]`, in chunks of about a millisecond that the threads share."""
    flag_bits = sum(flag << position for position, flag in enumerate(flags))
    memos: dict[int, Floats] = {}

    def work(start: int, stop: int) -> int:
        thread = threading.get_ident()
        if remember and thread not in memos:
            memos[thread] = np.full(2 * MEMO_SLOTS, np.nan)
        memo = address(memos[thread]) if remember else 0
        # Naming `out` here keeps it alive for a thread that is still writing after Ctrl-C.
        return loop(columns.address, flag_bits, memo, address(out), start, stop)

    timed = min(done + FIRST_CHUNK, out.size)
    began = perf_counter()
    trouble = work(done, timed)
    chunk = int(FIRST_CHUNK * SECONDS_PER_CHUNK / (perf_counter() - began + 1e-9)) + 1
    for found in map_chunks(lambda start, stop: work(timed + start, timed + stop), out.size - timed, chunk):
        trouble |= found
    return trouble

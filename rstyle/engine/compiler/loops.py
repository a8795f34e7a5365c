"""The two loops that every compiled formula and sampler runs in.

They are templates: a `Job` copies one for each kernel, and fills in the names below.
"""

from math import nan
from typing import Any

from rstyle.engine.compiler.jobs import Job
from rstyle.engine.compiler.memory import first_nan, floats_at, row, unpack_flags, words_at
from rstyle.engine.vectorised import CAUTION, MADE_NAN, MEMO_SLOTS

kernel: Any = None
valid: Any = None
prepare: Any = None
caution: Any = None
consumed: Any = None
PARAMETERS = FLAGS = ()  # only the lengths of these two matter
REPEATS = False

COLUMN = 16  # bytes that describe one operand


def formula_loop(columns: int, flag_bits: int, memo_address: int, target: int, start: int, stop: int) -> int:
    """Fill `target[start:stop]`, and report any trouble. The twin of `Formula._interpret`."""
    out, table, memo = floats_at(target), words_at(columns), floats_at(memo_address)
    xs, x_step = floats_at(table[0]), table[1]
    flags = unpack_flags(FLAGS, flag_bits)
    varying = 0
    for column in range(len(PARAMETERS)):
        varying |= table[2 * column + 3]

    def fill(first: int, end: int) -> int:
        """Elements that share their parameters."""
        parameters = row(PARAMETERS, columns + COLUMN, first)
        missing, trouble = first_nan(parameters), 0
        if missing != missing or not valid(*parameters):
            for i in range(first, end):
                x = xs[i * x_step]
                out[i] = x if x != x else missing if missing != missing else nan
                if x == x and missing == missing:
                    trouble = MADE_NAN
            return trouble
        rest = prepare(*parameters) + flags
        for i in range(first, end):
            x = value = xs[i * x_step]
            slot = 2 * (int(x) % MEMO_SLOTS) if REPEATS and memo_address and 0.0 < x < 1e15 else 0
            if REPEATS and memo_address and memo[slot] == x:
                value = memo[slot + 1]
            elif x == x:
                value = kernel(x, *rest)
                if value != value:
                    value, trouble = nan, trouble | MADE_NAN
                if caution is not None and caution(x):
                    trouble |= CAUTION
                if REPEATS and memo_address:
                    memo[slot], memo[slot + 1] = x, value
            out[i] = value
        return trouble

    # Two copies of `fill`, so that LLVM can vectorise the one and flatten the other.
    if not varying:
        return fill(start, stop)
    trouble = 0
    for position in range(start, stop):
        trouble |= fill(position, position + 1)
    return trouble


def sampler_loop(columns: int, stream_address: int, limit: int, target: int, start: int, stop: int) -> int:
    """Draw `target[start:stop]`, but begin no draw once `limit` uniforms have been consumed.

    Gives twice the position reached, plus one if any draw is NaN.
    """
    out, table, stream = floats_at(target), words_at(columns), words_at(stream_address)
    varying = 0
    for column in range(len(PARAMETERS)):
        varying |= table[2 * column + 1]
    trouble, i = 0, start
    while i < stop and consumed(stream) < limit:
        parameters = row(PARAMETERS, columns, i)
        missing = first_nan(parameters)
        if missing == missing and valid(*parameters):
            prepared = prepare(*parameters)
            while True:
                value = kernel(stream, *prepared)
                out[i] = value
                trouble |= value != value
                i += 1
                if varying or i == stop or consumed(stream) >= limit:
                    break
        else:
            out[i], trouble = nan, MADE_NAN
            i += 1
    return 2 * i + trouble


def _job(template: Any, owner: Any, parameters: int, **names: object) -> Job:
    names |= {"kernel": owner.kernel, "valid": owner.valid, "prepare": owner.prepare}
    return Job(template, 6, PARAMETERS=(0.0,) * parameters, **names)


def formula_job(formula: Any) -> Job:
    names = {"FLAGS": (0.0,) * len(formula.flags), "REPEATS": formula.repeats, "caution": formula.caution}
    return _job(formula_loop, formula, len(formula.operands) - 1, **names)


def sampler_job(sampler: Any, consumed: Any) -> Job:
    return _job(sampler_loop, sampler, len(sampler.parameters), consumed=consumed)

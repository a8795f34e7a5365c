"""One value of a formula, or one draw of a sampler, which is what a step of a chain asks for.

The loops in `engine/compiler/loops.py` would spend longer on getting ready than on the value. Like them,
these are templates, and they give the same bits and the same reports of trouble.
"""

from math import nan
from typing import Any

from rstyle.engine.compiler.jobs import Job
from rstyle.engine.compiler.memory import first_nan, floats_at, row, unpack_flags, words_at
from rstyle.engine.formula import Formula
from rstyle.engine.vectorised import CAUTION, MADE_NAN
from rstyle.rng.sampler import Sampler

kernel: Any = None
valid: Any = None
prepare: Any = None
caution: Any = None
OPERANDS: Any = ()  # only the lengths of these two matter
FLAGS: Any = ()


def one_value(columns: int, flag_bits: int, target: int) -> int:
    operands, out = row(OPERANDS, columns, 0), floats_at(target)
    x, parameters, missing = operands[0], operands[1:], first_nan(operands)
    if missing != missing:
        out[0] = missing
        return 0
    if not valid(*parameters):
        out[0] = nan
        return MADE_NAN
    out[0] = value = kernel(x, *(prepare(*parameters) + unpack_flags(FLAGS, flag_bits)))
    trouble = CAUTION if caution is not None and caution(x) else 0
    if value != value:
        out[0], trouble = nan, trouble | MADE_NAN
    return trouble


def one_draw(columns: int, stream_address: int, target: int) -> int:
    parameters = row(OPERANDS, columns, 0)
    missing = first_nan(parameters)
    can_draw = missing == missing and valid(*parameters)
    value = kernel(words_at(stream_address), *prepare(*parameters)) if can_draw else nan
    floats_at(target)[0] = value
    return MADE_NAN if value != value else 0


def single_job(owner: Formula | Sampler) -> Job:
    names = {"kernel": owner.kernel, "valid": owner.valid, "prepare": owner.prepare}
    if isinstance(owner, Sampler):
        return Job(one_draw, 3, OPERANDS=(0.0,) * len(owner.parameters), **names)
    shapes = {"OPERANDS": (0.0,) * len(owner.operands), "FLAGS": (0.0,) * len(owner.flags)}
    return Job(one_value, 3, caution=owner.caution, **shapes, **names)

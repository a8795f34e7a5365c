"""One call of a `@jit` function: survey it, compile it if that is new, run it, and warn."""

import inspect
from types import CodeType
from typing import Any

import numpy as np

from rstyle.engine.vectorised import CAUTION, MADE_NAN
from rstyle.jit.compiler.calls import TROUBLE
from rstyle.jit.compiler.pipeline import CannotCompile, compile_entry, is_disabled
from rstyle.jit.compiler.records import RECORDS, is_dict
from rstyle.jit.compiler.slots import Slots
from rstyle.jit.messages import Place, explain, refusal
from rstyle.jit.survey import Survey
from rstyle.rng.state import borrowed_stream
from rstyle.values.conditions import warn
from rstyle.values.rlist import RList


def run(function: Any, bound: inspect.BoundArguments, programs: dict[object, Any]) -> Any:
    if is_disabled():
        return function(*bound.args, **bound.kwargs)
    place = Place(function.__code__.co_filename, function.__code__.co_firstlineno)
    if function.__code__.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR):
        raise refusal(place, "the function must have named parameters, and return rather than yield")
    survey = Survey()
    main = survey.function(function)
    arguments = [survey.value(value, name, place, []) for name, value in bound.arguments.items()]
    key, data = tuple(survey.key), tuple(survey.data)
    with borrowed_stream():
        if key not in programs:
            slots = Slots(tuple(survey.kinds))
            try:
                programs[key] = compile_entry(main(slots), [recipe(slots) for recipe in arguments], slots)
            except CannotCompile as error:
                files = {part.co_filename for part in key if isinstance(part, CodeType)}
                raise explain(str(error), files, place) from None
        TROUBLE[:] = 0
        answer = programs[key](data)
        in_formulas, in_samplers = TROUBLE.tolist()
    if in_formulas & CAUTION:
        warn("non-integer argument where a whole number is expected")
    if in_formulas & MADE_NAN:
        warn("NaNs produced")
    if in_samplers:
        warn("NAs produced")
    return _restored(answer)


def _restored(answer: Any) -> Any:
    """The answer in the types that undecorated code gives."""
    if type(answer) in RECORDS:
        (meaning, names), parts = RECORDS[type(answer)], list(map(_restored, answer))
        return dict(zip(names, parts, strict=True)) if meaning == "dict" else RList(parts, list(names))
    if type(answer) in (tuple, list):
        return type(answer)(map(_restored, answer))
    if is_dict(answer):
        return {key: _restored(value) for key, value in answer.items()}
    return np.float64(answer) if type(answer) is float else answer

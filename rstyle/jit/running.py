"""One call of a `@jit` function: survey it, compile it if that is new, run it, and warn."""

import functools
import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any

from rstyle.engine.fallback import attempt
from rstyle.engine.vectorised import CAUTION, MADE_NAN
from rstyle.jit.compiler.calls import TROUBLE
from rstyle.jit.compiler.lines import last_line
from rstyle.jit.compiler.pipeline import CannotCompile, compile_entry, is_disabled
from rstyle.jit.compiler.records import restored
from rstyle.jit.compiler.saved import loaded_or_compiled
from rstyle.jit.compiler.slots import Slots
from rstyle.jit.compiler.vector_type import begin_call
from rstyle.jit.messages import JitError, Place, explain, refusal, shown
from rstyle.jit.specimen import specimen
from rstyle.jit.survey import Survey
from rstyle.rng.state import borrowed_stream
from rstyle.values.conditions import warn


def run(function: Any, bound: inspect.BoundArguments, programs: dict[object, Any]) -> Any:
    if is_disabled():
        return function(*bound.args, **bound.kwargs)
    survey = Survey()
    program = _program_for(survey, function, bound.arguments, programs)
    if program is None:
        return function(*bound.args, **bound.kwargs)
    with borrowed_stream():
        TROUBLE[:] = 0
        begin_call()
        survey.given.note()
        try:
            answer = restored(program())
        except Exception as error:
            error.add_note(f"@jit was running {shown(Place(*last_line()))}".rstrip())
            raise
        finally:
            survey.given.update_types()
        in_formulas, in_samplers = TROUBLE.tolist()
    if in_formulas & CAUTION:
        warn("non-integer argument where a whole number is expected")
    if in_formulas & MADE_NAN:
        warn("NaNs produced")
    if in_samplers:
        warn("NAs produced")
    return answer


def _program_for(
    survey: Survey, function: Any, arguments: dict[str, Any], programs: dict[object, Any]
) -> Any:
    """The compiled call, ready to run, or None if the compiler turns out not to work."""
    place = Place(function.__code__.co_filename, function.__code__.co_firstlineno)
    if function.__code__.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR):
        raise refusal(place, "the function must have named parameters, and return rather than yield")
    try:
        return _compiled(survey, function, arguments, place, programs)
    except JitError:
        raise
    except Exception as error:
        if not attempt("@jit", _compile_specimen):
            return None
        if not isinstance(error, CannotCompile):
            raise
        files = {part.co_filename for part in survey.key if isinstance(part, CodeType)}
        raise explain(str(error), files, place) from None


def _compiled(
    survey: Survey, function: Any, arguments: dict[str, Any], place: Place, programs: dict[object, Any]
) -> Callable[[], Any]:
    main = survey.function(function)
    recipes = [survey.value(value, name, place, []) for name, value in arguments.items()]
    key = tuple(survey.key)

    def compile() -> Any:
        slots = Slots(tuple(survey.kinds))
        return compile_entry(main(slots), [recipe(slots) for recipe in recipes], slots)

    if key not in programs:
        programs[key] = loaded_or_compiled(key, survey.names, compile)
    return functools.partial(programs[key], tuple(survey.data))


@functools.cache
def _compile_specimen(function: Any = specimen) -> Any:
    main = (survey := Survey()).function(function)
    return compile_entry(main(slots := Slots(tuple(survey.kinds))), [], slots)

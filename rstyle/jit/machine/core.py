"""The machine's main loop.

An operation calculates elements, but knows nothing of R's or Python's types. It names its *case*: the
operands' kinds, the result's shape and traits, and any variant that the operation reports. For a new case,
Python calls the real function, checks the elements, and teaches the instruction the result's kind.
"""

from rstyle.engine.compiler.memory import words_at
from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.jit.auto import codes
from rstyle.jit.auto.codes import DATA, DECLINED, KIND, OPTION, ROOM, ROWS, SIZE, STOPPED
from rstyle.jit.machine import (
    distributions,
    elementwise,
    factors,
    grids,
    lists,
    matrices,
    ranks,
    subscripts,
    summaries,
    vectors,
)
from rstyle.jit.machine.registers import (
    MIXER,
    Words,
    elements,
    is_whole,
    operand,
    put,
    recycle,
    traits_of,
    traits_of_number,
)
from rstyle.rng.stream import BEFORE, BLOCK, NEXT, STATE, consumed

_FUEL = 1 << 20  # instructions and elements between rests, in which Python hears Ctrl-C
_SPECIAL = codes.OPAQUE | codes.TEXT | codes.TIMED  # values that are not just numbers
_ONE_ELEMENT = 0b1101  # a shape, as `_perform` sums it up
_FLAGS = (1 << codes.FLAG_BITS) - 1


@inline_kernel
def _operate(code: int, step: Words, out: Words, a: Words, b: Words, state: Words) -> int:
    """Calculate a result's elements. Gives its variant, or a negative number for why not."""
    work, labels, forgets = state[codes.WORK], state[codes.LABELS], state[codes.SETTING] & codes.FORGETS
    if (a[KIND] | b[KIND]) & codes.OPAQUE:
        if a[KIND] & (codes.LIST | codes.TURNS) and code not in (codes.IS, codes.COPY):
            return lists.operate(code, step, out, a, b, work, labels)
        if code == codes.EQUAL or code == codes.UNEQUAL:
            return factors.compare(code, out, a, b, labels)
    if code < codes.NEGATE:
        if a[SIZE] == 1 and b[SIZE] == 1:
            return elementwise.on_two_numbers(code, step, out, a, b)
        return elementwise.on_two_vectors(code, step, out, a, b, work)
    if code == codes.GET:
        place = subscripts.one_place(step, 1, a)
        if place >= 0:
            return put(out, elements(a)[place])
        return subscripts.get(step, out, a, work, labels, forgets)
    if code == codes.SET:
        place = subscripts.one_place(step, 2, a)
        if place < 0 or b[SIZE] != 1:
            return subscripts.assign(step, a, b, work, labels)
        elements(a)[place] = elements(b)[0]
        return 0
    if code < codes.SUM:
        return elementwise.on_each(code, step, out, a, work)
    if code < codes.FORMULA:
        return summaries.summarise(code, step, out, a, b, work)
    if code == codes.FORMULA:
        return distributions.formula(step, out)
    if code == codes.DRAW:
        return distributions.draw(step, out, state[codes.STREAM])
    if code == codes.SAMPLE:
        return distributions.sample(step, out, state[codes.STREAM], forgets)
    if code == codes.MATMUL:
        return elementwise.matrix_product(step, out, a, b, work)
    if code <= codes.MARGINS:
        return matrices.calculate(code, step, out, a, b, work)
    if code < codes.RANK:
        return vectors.calculate(code, step, out, a, b, work)
    if code < codes.DIMENSIONS:
        return ranks.calculate(code, out, a, b, work)
    if code < codes.AS_FACTOR:
        return grids.calculate(code, step, out, a, b)
    if code < codes.DRAW:
        return factors.calculate(code, step, out, a, b, work, labels)
    if code > codes.COPY and code != codes.UNLIST:  # to `unlist` a vector is to copy it
        return lists.operate(code, step, out, a, b, work, labels)
    if code == codes.LABEL:
        return vectors.label(out, a, b)
    if code == codes.DIAGONAL:
        return matrices.diagonal(out, a)
    return matrices.bind(step, out) if code == codes.BIND else vectors.rearrange(code, step, out, a, b)


@kernel
def _ignores_times(code: int, a: Words, b: Words) -> bool:
    """Whether an operation treats a time series as it does any vector."""
    if code < codes.NEGATE:  # two series are first lined up by their times
        is_pair = a[KIND] & b[KIND] & codes.TIMED
        return bool(
            a[KIND] == b[KIND] if is_pair else a[SIZE] == b[SIZE] or (a[KIND] | b[KIND]) & codes.SCALAR
        )
    if code == codes.DRAW or code == codes.SAMPLE or code == codes.QUANTILE or code == codes.COMBINE:
        return True
    return code < codes.FORMULA or code in (codes.GET, codes.SET, codes.COPY)


@kernel
def _is_within_reach(code: int, step: Words, a: Words, b: Words, flags: int) -> bool:
    """Whether an operation means anything on the numbers that stand for strings, factors and lists."""
    if code == codes.IS:
        return a[KIND] != codes.UNBOUND  # type: ignore[no-any-return]
    for position in range(step[codes.COUNT]):
        if operand(step, position)[KIND] == codes.UNBOUND:
            return False
    if flags & codes.TIMED and not _ignores_times(code, a, b):
        return False
    if code == codes.COPY and a[KIND] & codes.TURNS:  # whose kind is not one that is taught
        return False
    if a[KIND] & (codes.LIST | codes.TURNS):
        return (code >= codes.COPY and code != codes.MAKE_LIST) or code in (
            codes.GET,
            codes.SET,
            codes.LENGTH,
        )
    if flags & (codes.FOREIGN | codes.LIST | codes.TURNS):
        return False
    if codes.AS_FACTOR <= code < codes.DRAW:
        return True
    if flags & codes.FACTOR:
        return factors.is_within_reach(code, step, a, b)
    if not flags & codes.TEXT:
        return True
    if code in (codes.EQUAL, codes.UNEQUAL, codes.MATCH, codes.IS_ELEMENT, codes.SET_DIFFERENCE, codes.SET):
        return a[KIND] & codes.TEXT == b[KIND] & codes.TEXT or (
            code == codes.SET and a[KIND] & codes.NOTHING != 0
        )
    return (code >= codes.SAMPLE and code != codes.DIAGONAL) or code in (
        codes.LENGTH,
        codes.DUPLICATED,
        codes.UNIQUE,
    )


@inline_kernel
def _recall(step: Words, out: Words, state: Words, case: int, variant: int, traits: int, shape: int) -> int:
    """Give the result its kind and `RESTING`, if the case has been taught."""
    details = variant << 12 | traits << 4 | shape
    case = (case + details) * 2 + 1
    lesson = codes.LESSONS
    while step[lesson] != case:
        lesson += 2
        if lesson == codes.OPERANDS:
            state[codes.CASE], state[codes.DETAILS] = case, details
            return codes.UNTAUGHT
    out[KIND] = kind = step[lesson + 1]
    if not kind & codes.MATRIX:
        out[ROWS] = out[SIZE]
    if traits & codes.MINUS_ZERO and kind & codes.COUNTED:
        for i in range(out[SIZE]):
            elements(out)[i] += 0.0
    return codes.RESTING


@inline_kernel
def _perform(code: int, step: Words, out: Words, a: Words, b: Words, state: Words) -> int:
    """Do an operation and give `RESTING`, or else why Python is needed."""
    case, flags = state[codes.SETTING], 0
    for position in range(step[codes.COUNT]):
        flags |= operand(step, position)[KIND]
        case = (case + operand(step, position)[KIND]) * MIXER
    if flags & _SPECIAL and not _is_within_reach(code, step, a, b, flags):
        return DECLINED
    variant = _operate(code, step, out, a, b, state)
    if variant < 0:
        return variant
    new, size = b if code == codes.SET else out, out[SIZE]
    traits = traits_of_number(elements(new)[0]) if new[SIZE] == 1 else traits_of(new)
    if traits & codes.NAN and code < codes.GET:
        return STOPPED if code >= codes.DRAW else DECLINED
    shape = min(size, 2) | (out[ROWS] == 1) << 2 | (out[ROWS] == size) << 3
    return _recall(step, out, state, case, variant, traits, shape)


@inline_kernel
def _perform_on_numbers(code: int, step: Words, out: Words, a: Words, b: Words, state: Words) -> int:
    """`_perform` for an operator between two plain numbers, which is much of a sampler's work."""
    variant = elementwise.on_two_numbers(code, step, out, a, b)
    traits = traits_of_number(elements(out)[0])
    if variant < 0 or traits & codes.NAN:
        return DECLINED
    case = ((state[codes.SETTING] + a[KIND]) * MIXER + b[KIND]) * MIXER
    return _recall(step, out, state, case, variant, traits, _ONE_ELEMENT)


@inline_kernel
def _move(out: Words, source: Words, is_spare: int) -> int:
    size = source[SIZE]
    if source[KIND] == codes.UNBOUND:
        return STOPPED
    if size == 1:
        elements(out)[0] = elements(source)[0]
    elif is_spare:
        out[DATA], out[ROOM], source[DATA], source[ROOM] = source[DATA], source[ROOM], out[DATA], out[ROOM]
    elif size > out[ROOM]:
        out[codes.WANTED] = size
        return codes.NEEDS_ROOM
    else:
        recycle(elements(out), size, elements(source), size)
    out[KIND], out[SIZE], out[ROWS] = source[KIND], size, source[ROWS]
    return codes.RESTING


@kernel
def _are_same(a: Words, b: Words) -> bool:
    is_same: bool = a[KIND] == b[KIND] and a[SIZE] == b[SIZE] and a[ROWS] == b[ROWS]
    for i in range(a[SIZE] if is_same else 0):
        is_same &= words_at(a[DATA])[i] == words_at(b[DATA])[i]
    return is_same


@inline_kernel
def _is_answered(answer: Words, x: Words, last: Words) -> bool:
    """Whether `x` is the Python object that the answer was taken from. `last` has that object's number."""
    number = elements(x)[0] if x[KIND] & codes.FOREIGN else -1.0
    is_answered: bool = number >= 0.0 and number == elements(last)[0] and answer[KIND] != codes.UNBOUND
    elements(last)[0] = number
    return is_answered


@kernel
def _start_range(step: Words, counter: Words) -> int:
    """A counter's elements are the next number, the step, and how many numbers are left."""
    for position in range(3):
        x = operand(step, position)
        needed = codes.SCALAR if step[OPTION] & codes.AS_IN_R else codes.INDEX
        if not x[KIND] & needed or not is_whole(elements(x)[0]):
            return STOPPED
    start, end, by = (
        elements(operand(step, 0))[0],
        elements(operand(step, 1))[0],
        elements(operand(step, 2))[0],
    )
    if step[OPTION] & codes.AS_IN_R:
        by = 1.0 if start <= end else -1.0
        end += by
    if not by:
        return STOPPED
    numbers = elements(counter)
    numbers[0], numbers[1], numbers[2] = start, by, -(int(start - end) // int(by))
    return codes.RESTING


@kernel
def _emit(results: Words, x: Words, flags: int) -> int:
    """Add a turn's result to the others: its kind, size and rows, and then its elements."""
    start = results[SIZE] = 0 if results[KIND] == codes.UNBOUND else results[SIZE]
    if x[KIND] == codes.UNBOUND:
        return STOPPED
    if start + 3 + x[SIZE] > results[ROOM]:
        results[codes.WANTED] = start + 3 + x[SIZE]
        return codes.NEEDS_ROOM
    numbers = elements(results)
    numbers[start], numbers[start + 1], numbers[start + 2] = x[KIND], x[SIZE], x[ROWS]
    for i in range(x[SIZE]):
        numbers[start + 3 + i] = elements(x)[i]
    results[KIND] |= flags | codes.TURNS | x[KIND] & codes.FORGOTTEN
    results[SIZE] = start + 3 + x[SIZE]
    return codes.RESTING


@kernel
def _next_item(out: Words, items: Words, turn: int) -> int:
    """The items lie one after another, and share the kind and length that their register has."""
    size = items[ROWS]
    if size > out[ROOM]:
        out[codes.WANTED] = size
        return codes.NEEDS_ROOM
    for i in range(size):
        elements(out)[i] = elements(items)[turn * size + i]
    out[KIND], out[SIZE], out[ROWS] = items[KIND], size, size
    return codes.RESTING


@kernel
def _change_stream(state: Words) -> int:
    """Note what the last turn drew, and start the stream of the next."""
    stream, seed = (
        words_at(state[codes.STREAM]),
        state[codes.SEEDS] + 8 * codes.SEED_WORDS * state[codes.DONE],
    )
    words_at(seed - 8 * codes.SEED_WORDS)[codes.DRAWN] = consumed(stream)
    if state[codes.DONE] < state[codes.LIMIT]:
        for i in range(codes.DRAWN):
            stream[STATE + i] = words_at(seed)[i]
        stream[NEXT], stream[BEFORE] = BLOCK, -BLOCK
    return 0


def run(state_address: int) -> int:
    """Follow the instructions until Python is needed, and say why. `state[AT]` is then where it stands."""
    state = words_at(state_address)
    at, fuel, outcome = state[codes.AT], _FUEL, codes.RESTING
    while fuel > 0:
        step = words_at(at)
        code, out, a, b = step[codes.CODE], words_at(step[codes.OUT]), operand(step, 0), operand(step, 1)
        following, fuel = step[codes.FOLLOWING], fuel - 1
        if code < codes.NEGATE and a[SIZE] == 1 and b[SIZE] == 1 and not (a[KIND] | b[KIND]) & _SPECIAL:
            outcome = _perform_on_numbers(code, step, out, a, b, state)
        elif code < codes.IN_PYTHON:
            outcome = _perform(code, step, out, a, b, state)
            fuel -= 0 if code == codes.SET else out[SIZE] + (0 if code == codes.GET else a[SIZE])
        elif code == codes.MOVE:
            outcome = _move(out, a, step[OPTION] & codes.SPARE)
        elif code == codes.JUMP_UNLESS:
            if a[KIND] & (codes.OPAQUE | codes.TEXT) or a[SIZE] != 1 or elements(a)[0] != elements(a)[0]:
                outcome = STOPPED
            elif not elements(a)[0]:
                following = step[codes.TARGET]
        elif code == codes.JUMP or (code == codes.JUMP_IF_BOUND and a[KIND] != codes.UNBOUND):
            following = step[codes.TARGET]
        elif code == codes.NEXT_IN_RANGE:  # its option is the kind of Python's integers
            counter = elements(a)
            if counter[2] > 0.0:
                put(out, counter[0] + 0.0)
                out[KIND], counter[0], counter[2] = step[OPTION], counter[0] + counter[1], counter[2] - 1.0
            else:
                following = step[codes.TARGET]
        elif code == codes.CLEAR:
            for position in range(step[codes.COUNT]):
                operand(step, position)[KIND] = codes.UNBOUND
        elif code == codes.CLEAR_IF_CHANGED:
            out[KIND] = out[KIND] if _are_same(a, b) else codes.UNBOUND
        elif code == codes.REQUIRE:  # a value. The option has flags to look at, and above them what to find.
            looked_at, wanted = step[OPTION] & _FLAGS, step[OPTION] >> codes.FLAG_BITS
            if a[KIND] == codes.UNBOUND or a[KIND] & looked_at != wanted:
                outcome = STOPPED
        elif code == codes.NEXT_ITEM:
            outcome = _next_item(out, a, state[codes.DONE])
        elif code == codes.END_TURN:
            state[codes.DONE] += 1
            if state[codes.DONE] == state[codes.EXACT_FROM]:
                state[codes.SETTING] &= ~codes.FORGETS
            if state[codes.SEEDS]:
                _change_stream(state)
            if state[codes.DONE] >= state[codes.LIMIT]:
                outcome = codes.AT_LIMIT
        elif code == codes.JUMP_IF_ANSWERED:
            following = step[codes.TARGET] if _is_answered(out, a, b) else following
        elif code == codes.JUMP_UNLESS_RAGGED:
            following = following if lists.are_ragged_vectors(a, state[codes.WORK]) else step[codes.TARGET]
        elif code == codes.EMIT:
            outcome = _emit(out, a, step[OPTION])
        elif code == codes.RANGE:
            outcome = _start_range(step, out)
        elif code != codes.JUMP_IF_BOUND:
            outcome = (
                DECLINED if code == codes.IN_PYTHON else codes.BROKE_OUT if code == codes.BREAK else STOPPED
            )
        if outcome != codes.RESTING:
            break
        at = following
    state[codes.AT] = at
    return outcome

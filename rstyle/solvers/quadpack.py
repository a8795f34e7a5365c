"""QUADPACK's QAGS and QAGI (Piessens et al. 1983) as kernels, for an integrand that runs compiled.

A rule samples a stretch of the range, its panel, at fixed nodes. The panel with the largest error is
halved until the errors are small enough, or until the totals so far show what limit they approach.
The arithmetic is in QUADPACK's order, so the answers are those of R and of SciPy.
"""

import sys
from typing import Any

import numpy as np

from rstyle.engine.kernel import inline_kernel, kernel
from rstyle.engine.scalar import inf, power
from rstyle.solvers.objective import EPSILON, LARGEST, Function
from rstyle.values.coerce import Floats


def _mirrored(*rows: tuple[float, float, float]) -> Floats:
    """A rule's nodes on (-1, 1), Kronrod's weights and Gauss's, given from the right end to the centre."""
    return np.array([*((-node, *weights) for node, *weights in rows[:-1]), *reversed(rows)]).T.copy()


NODES, KRONROD, GAUSS = range(3)
FINITE_RULE = _mirrored(
    (0.995657163025808080735527280689003, 0.011694638867371874278064396062192, 0.0),
    (0.973906528517171720077964012084452, 0.032558162307964727478818972459390, 0.066671344308688137593568810),
    (0.930157491355708226001207180059508, 0.054755896574351996031381300244580, 0.0),
    (0.865063366688984510732096688423493, 0.075039674810919952767043140916190, 0.149451349150580593145776340),
    (0.780817726586416897063717578345042, 0.093125454583697605535065465083366, 0.0),
    (0.679409568299024406234327365114874, 0.109387158802297641899210590325805, 0.219086362515982043995534934),
    (0.562757134668604683339000099272694, 0.123491976262065851077958109831074, 0.0),
    (0.433395394129247190799265943165784, 0.134709217311473325928054001771707, 0.269266719309996355091226922),
    (0.294392862701460198131126603103866, 0.142775938577060080797094273138717, 0.0),
    (0.148874338981631210884826001129720, 0.147739104901338491374841515972068, 0.295524224714752870173892995),
    (0.0, 0.149445554002916905664936468389821, 0.0),
)
INFINITE_RULE = _mirrored(
    (0.991455371120812639206854697526329, 0.022935322010529224963732008058970, 0.0),
    (0.949107912342758524526189684047851, 0.063092092629978553290700663189204, 0.129484966168869693270611433),
    (0.864864423359769072789712788640926, 0.104790010322250183839876322541518, 0.0),
    (0.741531185599394439863864773280788, 0.140653259715525918745189590510238, 0.279705391489276667901467771),
    (0.586087235467691130294144838258730, 0.169004726639267902826583426598550, 0.0),
    (0.405845151377397166906606412076961, 0.190350578064785409913256402421014, 0.381830050505118944950369775),
    (0.207784955007898467600689403773245, 0.204432940075298892414161999234649, 0.0),
    (0.0, 0.209482141084727828012999174891714, 0.417959183673469387755102041),
)

MOST_PANELS = 120
MOST_SAMPLES = 60 * MOST_PANELS  # a halving on the whole line takes 60
# The rows of the work array. The first five have a column for each panel: CENTRES has the position of its
# middle sample. CUTS has the integrand's values where panels were halved, as `Samples.at_cuts` describes.
STARTS, ENDS, AREAS, ERRORS, CENTRES, CUTS, RANKING, TOTALS, LIMITS, HEIGHTS, ROWS = range(11)
WORK_SHAPE = ROWS, 2 * MOST_PANELS
# QUADPACK's codes, and ours for an integral that is left to SciPy.
OK, EXHAUSTED, ROUNDOFF, UNRESOLVED, STALLED, DIVERGENT, UNFINISHED = range(7)
_TINY = sys.float_info.min
_MOST_TOTALS = 50


@kernel
def place(t: Any, lower: float, upper: float) -> Any:
    """The point of a range at `t`; QUADPACK maps an infinite range on to (0, 1]."""
    if lower > -inf:
        return t if upper < inf else lower + (1 - t) / t
    return upper - (1 - t) / t if upper < inf else (1 - t) / t


@kernel
def lay_nodes(nodes: Any, start: float, end: float, lower: float, upper: float, points: Any, at: int) -> None:
    """Put a panel's points in the array, from position `at`."""
    for i in range(len(nodes)):
        points[at + i] = place(nodes[i] * (0.5 * (end - start)) + 0.5 * (start + end), lower, upper)


@kernel
def mirror(points: Any, start: int, end: int, lower: float, upper: float) -> int:
    """On the whole line, follow these points with their negatives. Gives how many were added."""
    if lower > -inf or upper < inf:
        return 0
    for i in range(start, end):
        points[i + end - start] = -points[i]
    return end - start


@kernel
def _apply_rule(
    rule: Any, start: float, end: float, values: Any, at: int, mirrored: int, heights: Any
) -> tuple[float, float, float, float]:
    """A panel's area and its error, and the areas of |f| and of |f - its mean|."""
    size, half = len(rule[NODES]), 0.5 * (end - start)
    middle, is_finite = size // 2, size == 21
    for i in range(size):
        t = 1.0 if is_finite else rule[NODES, i] * half + 0.5 * (start + end)
        heights[i] = (values[at + i] + values[at + i + mirrored] if mirrored else values[at + i]) / t / t
    kronrod, gauss = rule[KRONROD, middle] * heights[middle], rule[GAUSS, middle] * heights[middle]
    gross = abs(kronrod)
    for turn in range(middle):
        i = (2 * turn + 1) % (middle + 1) if is_finite else turn  # the finite rule adds Gauss's nodes first
        left, right = heights[i], heights[size - 1 - i]
        kronrod += rule[KRONROD, i] * (left + right)
        gauss += rule[GAUSS, i] * (left + right)
        gross += rule[KRONROD, i] * (abs(left) + abs(right))
    mean = 0.5 * kronrod
    spread = rule[KRONROD, middle] * abs(heights[middle] - mean)
    for i in range(middle):
        spread += rule[KRONROD, i] * (abs(heights[i] - mean) + abs(heights[size - 1 - i] - mean))
    error, gross, spread = abs((kronrod - gauss) * half), gross * half, spread * half
    if spread != 0 and error != 0:
        error = spread * min(1.0, power(200 * error / spread, 1.5))
    if gross > _TINY / (50 * EPSILON):
        error = max(50 * EPSILON * gross, error)
    return kronrod * half, error, gross, spread


@kernel
def _set_panel(
    work: Any, panel: int, start: float, end: float, area: float, error: float, centre: int
) -> None:
    work[CENTRES, panel] = centre
    work[STARTS, panel], work[ENDS, panel], work[AREAS, panel], work[ERRORS, panel] = start, end, area, error


@kernel
def _width(work: Any, rank: int) -> float:
    panel = int(work[RANKING, rank])
    return float(work[ENDS, panel] - work[STARTS, panel])


@kernel
def _rerank(work: Any, rank: int, newest: int, ranked: int) -> int:
    """Keep so many panels ranked by falling error, after the one at `rank` was halved. Gives the next's."""
    ranking, errors = work[RANKING], work[ERRORS]
    halved = int(ranking[rank])
    while rank > 0 and errors[halved] > errors[int(ranking[rank - 1])]:
        ranking[rank], rank = ranking[rank - 1], rank - 1
    i = min(rank, ranked - 2)
    while i + 2 < ranked and errors[halved] < errors[int(ranking[i + 1])]:
        ranking[i], i = ranking[i + 1], i + 1
    ranking[i], k = halved, ranked - 1
    while k - 1 > i and errors[newest] >= errors[int(ranking[k - 1])]:
        ranking[k], k = ranking[k - 1], k - 1
    ranking[k] = newest
    return rank


@kernel
def _extrapolate(totals: Any, count: int, limits: Any, turn: int) -> tuple[float, float, int]:
    """The limit of the totals by Wynn's (1956) epsilon algorithm, its error, and the table's new length.

    `totals` holds the table's last diagonal, and `limits` the last three answers.
    """
    limit, error, kept, k = totals[count - 1], LARGEST, count, count - 1
    totals[count + 1], totals[count - 1] = limit, LARGEST
    for column in range((count - 1) // 2):
        oldest, old, new, across = totals[k - 2], totals[k - 1], totals[k + 2], totals[k]
        new_is_same, old_is_same = _are_same(new, old), _are_same(old, oldest)
        if new_is_same and old_is_same:
            return new, max(abs(new - old) + abs(old - oldest), 5 * EPSILON * abs(new)), count
        totals[k] = old
        is_flat = new_is_same or old_is_same or _are_same(old, across)
        step = 0.0 if is_flat else 1 / (old - across) + 1 / (new - old) - 1 / (old - oldest)
        if not abs(step * old) > 1e-4:
            kept = 2 * column + 1
            break
        totals[k] = better = old + 1 / step
        change, k = abs(new - old) + abs(better - new) + abs(old - oldest), k - 2
        if change <= error:
            limit, error = better, change
    kept -= kept == _MOST_TOTALS
    for i in range(1 - count % 2, count, 2):
        totals[i] = totals[i + 2]
    for i in range(kept):
        totals[i] = totals[i + count - kept]
    error = LARGEST if turn < 3 else abs(limit - limits[2]) + abs(limit - limits[1]) + abs(limit - limits[0])
    limits[0], limits[1], limits[2] = limits[1], limits[2], limit
    return limit, max(error, 5 * EPSILON * abs(limit)), kept


@kernel
def _are_same(a: float, b: float) -> bool:
    return abs(a - b) <= max(abs(a), abs(b)) * EPSILON


@kernel
def _plain_total(work: Any, panels: int) -> float:
    total = 0.0
    for panel in range(panels):
        total += work[AREAS, panel]
    return total


@inline_kernel
def adapt(
    evaluate: Function,
    f: Any,
    _: None,
    bounds: tuple[float, float, float, float],
    subdivisions: int,
    extras: int,
    rule: Any,
    samples: Any,
    work: Any,
) -> tuple[float, float, int, int, int]:
    """The integral, its error, QUADPACK's code, and the counts of panels and of points.

    `bounds` are the limits and the relative and absolute tolerances. `evaluate(f, samples, start, end)` fills
    the second row of `samples` from the points in the first. So many `extras` are there at the start, and go
    with the first call.
    """
    lower, upper, rel_tol, abs_tol = bounds
    points, values, nodes, heights, size = samples[0], samples[1], rule[NODES], work[HEIGHTS], rule.shape[1]
    start, end = (lower, upper) if lower > -inf and upper < inf else (0.0, 1.0)
    lay_nodes(nodes, start, end, lower, upper, points, extras)
    mirrored = mirror(points, extras, extras + size, lower, upper)
    used = extras + size + mirrored
    if not evaluate(f, samples, 0, used):
        return 0.0, 0.0, UNFINISHED, 0, 0
    area, errors, gross, spread = _apply_rule(rule, start, end, values, extras, mirrored, heights)
    if not abs(area) + errors < inf:
        return 0.0, 0.0, UNFINISHED, 0, 0
    _set_panel(work, 0, start, end, area, errors, extras + size // 2)
    allowed = max(abs_tol, rel_tol * abs(area))
    code = EXHAUSTED if subdivisions == 1 else ROUNDOFF if allowed < errors <= 100 * EPSILON * gross else OK
    if code != OK or (errors <= allowed and errors != spread) or errors == 0:
        return area, errors, code, 1, used

    # The narrowest panels are left to extrapolation, which is tried when the wider ones are good enough.
    narrow, wide_errors, wide_allowed, is_on_wide = 0.375 * (end - start), 0.0, 0.0, False
    limit, limit_error, correction, changes_sign = area, LARGEST, 0.0, abs(area) < (1 - 50 * EPSILON) * gross
    work[RANKING, 0], work[TOTALS, 0] = 0, area
    panels, rank, totals, extrapolations, fruitless = 1, 0, 2, 0, 0
    futile, futile_on_wide, harmful = 0, 0, 0  # halvings that did not lessen the error, for rounding
    while True:
        if panels == MOST_PANELS or totals > _MOST_TOTALS:
            return 0.0, 0.0, UNFINISHED, 0, 0
        worst = int(work[RANKING, rank])
        start, end = work[STARTS, worst], work[ENDS, worst]
        old_area, old_error, middle, at = work[AREAS, worst], work[ERRORS, worst], 0.5 * (start + end), used
        lay_nodes(nodes, start, middle, lower, upper, points, at)
        lay_nodes(nodes, middle, end, lower, upper, points, at + size)
        mirrored = mirror(points, at, at + 2 * size, lower, upper)
        used += 2 * size + mirrored
        if not evaluate(f, samples, at, used):
            return 0.0, 0.0, UNFINISHED, 0, 0
        left = _apply_rule(rule, start, middle, values, at, mirrored, heights)
        right = _apply_rule(rule, middle, end, values, at + size, mirrored, heights)
        new_area, new_error = left[0] + right[0], left[1] + right[1]
        area, errors = area + new_area - old_area, errors + new_error - old_error
        if not abs(area) + errors < inf:
            return 0.0, 0.0, UNFINISHED, 0, 0
        cut, sides = int(work[CENTRES, worst]), 2 if mirrored else 1
        for side in range(sides):
            work[CUTS, sides * (panels - 1) + side] = values[cut + side * (size if panels == 1 else 2 * size)]
        _set_panel(
            work, panels if right[1] > left[1] else worst, start, middle, left[0], left[1], at + size // 2
        )
        _set_panel(
            work,
            worst if right[1] > left[1] else panels,
            middle,
            end,
            right[0],
            right[1],
            at + size + size // 2,
        )
        panels += 1
        ranked = (
            panels if panels <= 2 + subdivisions // 2 else subdivisions + 3 - panels
        )  # no more can be halved
        rank = _rerank(work, rank, panels - 1, ranked)

        if left[1] != left[3] and right[1] != right[3]:
            if abs(old_area - new_area) <= 1e-5 * abs(new_area) and new_error >= 0.99 * old_error:
                futile, futile_on_wide = futile + 1, futile_on_wide + is_on_wide
            harmful += panels > 10 and new_error > old_error
        if max(abs(start), abs(end)) <= (1 + 100 * EPSILON) * (abs(middle) + 1000 * _TINY):
            code = UNRESOLVED
        elif panels == subdivisions:
            code = EXHAUSTED
        elif futile >= 10 or harmful >= 20:
            code = ROUNDOFF
        allowed = max(abs_tol, rel_tol * abs(area))
        if errors <= allowed:
            return _plain_total(work, panels), errors, code, panels, used
        if code != OK:
            break
        if panels == 2:
            wide_errors, wide_allowed, work[TOTALS, 1] = errors, allowed, area
            continue
        if totals == 1:  # the table has collapsed
            continue

        wide_errors = wide_errors - old_error + (new_error if middle - start > narrow else 0.0)
        if not is_on_wide:
            if _width(work, rank) > narrow:
                continue
            is_on_wide, rank = True, 1
        if futile_on_wide < 5 and wide_errors > wide_allowed:
            while rank < ranked and _width(work, rank) <= narrow:
                rank += 1
            if rank < ranked:
                continue
        work[TOTALS, totals] = area
        found, found_error, totals = _extrapolate(work[TOTALS], totals + 1, work[LIMITS], extrapolations)
        extrapolations, fruitless = extrapolations + 1, fruitless + 1
        if fruitless > 5 and limit_error < 1e-3 * errors:
            code = STALLED
        if found_error < limit_error:
            limit, limit_error, correction, fruitless = found, found_error, wide_errors, 0
            wide_allowed = max(abs_tol, rel_tol * abs(limit))
            if limit_error <= wide_allowed:
                break
        if code == STALLED:
            break
        rank, is_on_wide, narrow, wide_errors = 0, False, 0.5 * narrow, errors

    if limit_error == LARGEST:
        return _plain_total(work, panels), errors, code, panels, used
    if code != OK or futile_on_wide >= 5:
        limit_error += correction if futile_on_wide >= 5 else 0.0
        code = ROUNDOFF if code == OK else code
        limit_size, area_size = (abs(limit), abs(area)) if limit != 0 and area != 0 else (1.0, 1.0)
        if limit_error / limit_size > errors / area_size:
            return _plain_total(work, panels), errors, code, panels, used
        if area == 0:
            return limit, limit_error, code, panels, used
    is_cancelled = changes_sign and max(abs(limit), abs(area)) <= 0.01 * gross
    if not is_cancelled and (errors > abs(area) or limit / area < 0.01 or limit / area > 100):
        code = DIVERGENT
    return limit, limit_error, code, panels, used

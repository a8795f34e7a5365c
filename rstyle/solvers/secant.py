"""The algebra of the quasi-Newton methods, as kernels: it costs more than a simple objective does.

A model's vectors and its matrix lie end to end in one array, which makes the call cheap. Sums are
taken in order, since the last bit of one step decides the path of the next.
"""

from typing import Any

from rstyle.engine.kernel import kernel
from rstyle.engine.routine import Routine
from rstyle.engine.scalar import divide, hypot, inf, sqrt
from rstyle.solvers.objective import ROOT_EPSILON

INVERSE_VECTORS = 5
FACTORED_VECTORS = 8


@kernel
def _dot(left: Any, right: Any) -> float:
    total = 0.0
    for i in range(len(left)):
        total += left[i] * right[i]
    return total


@kernel
def plan_by_inverse(model: Any, n: int, length: float) -> tuple[float, bool]:
    """Update the inverse Hessian for a step of this length, and aim the next (Nash 1990, algorithm 21).

    The model begins with the new gradient and the direction. Without a step, or without curvature, the
    inverse restarts from the identity. The answer is the direction's slope, and whether it restarted.
    """
    gradient, direction, change = model[:n], model[n : 2 * n], model[2 * n : 3 * n]
    step, image, inverse = model[3 * n : 4 * n], model[4 * n : 5 * n], model[5 * n :]
    for i in range(n):
        step[i], change[i] = length * direction[i], gradient[i] - change[i]
    curvature = _dot(step, change)
    restart = not curvature > 0.0
    if restart:
        for i in range(n * n):
            inverse[i] = 0.0 if i % (n + 1) else 1.0
    else:
        for i in range(n):
            image[i] = _dot(inverse[i * n : i * n + n], change)
        gain = 1.0 + _dot(image, change) / curvature
        for i in range(n):
            for j in range(i + 1):
                update = gain * step[i] * step[j] - image[i] * step[j] - image[j] * step[i]
                inverse[i * n + j] += update / curvature
                inverse[j * n + i] = inverse[i * n + j]
    for i in range(n):
        direction[i] = -_dot(inverse[i * n : i * n + n], gradient)
        change[i] = gradient[i]  # until the next gradient comes
    return _dot(direction, gradient), restart


@kernel
def plan_by_factor(model: Any, n: int, steps_taken: int) -> tuple[float, float, float, float, float]:
    """Update the Hessian's Cholesky factor R, and aim the next step (Dennis and Schnabel 1983, A9.4.2).

    The model begins with the new point, its gradient, the direction and the parameters' typical sizes, and
    ends with the gradient's noise and the longest step. With `steps_taken` 0 there is no update. The answer
    is the relative size of the gradient, of the last step and of the next, and the next one's slope and its
    length before it was limited.
    """
    x, gradient, p, sizes = model[:n], model[n : 2 * n], model[2 * n : 3 * n], model[3 * n : 4 * n]
    step, old_gradient, factor = model[4 * n : 5 * n], model[5 * n : 6 * n], model[8 * n : -2]
    noise, stepmax = model[-2], model[-1]
    for i in range(n):
        step[i] = x[i] - step[i]
    if steps_taken:
        _update_factor(factor, step, old_gradient, gradient, model[6 * n : 8 * n], noise, steps_taken == 1)

    for i in range(n):  # solve R'R p = -gradient
        known = 0.0
        for k in range(i):
            known += factor[k * n + i] * p[k]
        p[i] = divide(-gradient[i] - known, factor[i * n + i])
    squares = 0.0
    for i in range(n - 1, -1, -1):
        p[i] = divide(p[i], factor[i * n + i])
        for k in range(i):
            p[k] -= factor[k * n + i] * p[i]
    for i in range(n):
        squares += (p[i] / sizes[i]) * (p[i] / sizes[i])
    length = sqrt(squares)

    steepness = last_size = next_size = 0.0
    for i in range(n):
        if length > stepmax:
            p[i] *= stepmax / length
        span = max(abs(x[i]), sizes[i])
        steepness = max(steepness, abs(gradient[i]) * span) if abs(gradient[i]) < inf else inf
        last_size, next_size = max(last_size, abs(step[i]) / span), max(next_size, abs(p[i]) / span)
        step[i], old_gradient[i] = x[i], gradient[i]  # until the next point comes
    return steepness, last_size, next_size, _dot(gradient, p), length


@kernel
def _update_factor(factor: Any, step: Any, old: Any, new: Any, spare: Any, noise: float, first: bool) -> None:
    """The BFGS update, if the gradients show curvature. The first one rescales (Shanno and Phua 1978)."""
    n = len(step)
    image, surprise = spare[:n], spare[n:]
    step_norm = change_norm = 0.0
    for i in range(n):
        image[i], surprise[i] = _dot(factor[i * n : i * n + n], step), new[i] - old[i]
        step_norm, change_norm = hypot(step_norm, step[i]), hypot(change_norm, surprise[i])
    curvature, modelled = _dot(step, surprise), _dot(image, image)
    if not (curvature > ROOT_EPSILON * step_norm * change_norm and 0.0 < modelled < inf):
        return
    ratio = sqrt(curvature / modelled)
    if first:
        for i in range(n):
            image[i] *= ratio
        for i in range(n * n):
            factor[i] *= ratio
        ratio = 1.0
    above_noise = False
    for i in range(n):
        predicted = 0.0
        for k in range(i + 1):
            predicted += factor[k * n + i] * image[k]
        above_noise = above_noise or abs(surprise[i] - predicted) >= noise * max(abs(old[i]), abs(new[i]))
        surprise[i] -= ratio * predicted
    if above_noise:
        for i in range(n):
            image[i] *= ratio / curvature
        _add_rank_one(factor, image, surprise)


@kernel
def _add_rank_one(factor: Any, u: Any, v: Any) -> None:
    """Replace R by the triangular factor of R + uv', using plane rotations (A3.4.1)."""
    n = len(u)
    last = n - 1
    while last > 0 and u[last] == 0.0:
        last -= 1
    for i in range(last - 1, -1, -1):
        u[i] = _rotate(factor, n, i, u[i], -u[i + 1])
    for j in range(n):
        factor[j] += u[0] * v[j]
    for i in range(last):
        _rotate(factor, n, i, factor[i * n + i], -factor[i * n + n + i])
        factor[i * n + n + i] = 0.0


@kernel
def _rotate(factor: Any, n: int, i: int, a: float, b: float) -> float:
    """Turn rows i and i + 1 by the angle of (a, b), and return the length of (a, b)."""
    length = hypot(a, b)
    if length != 0.0:
        cosine, sine = a / length, b / length
        for at in range(i * n + i, i * n + n):
            upper, lower = factor[at], factor[at + n]
            factor[at], factor[at + n] = cosine * upper - sine * lower, sine * upper + cosine * lower
    return length


PLAN_BY_INVERSE = Routine(plan_by_inverse)
PLAN_BY_FACTOR = Routine(plan_by_factor)

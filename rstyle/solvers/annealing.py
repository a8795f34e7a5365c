"""Simulated annealing with a logarithmic cooling schedule (Bélisle 1992), on R's random stream."""

import math

from rstyle.distributions.norm import rnorm
from rstyle.distributions.unif import runif
from rstyle.solvers.objective import Point, derivatives
from rstyle.solvers.problem import Outcome, Problem, comparable

E_MINUS_ONE = 1.7182818  # to the digits that reproduce R's proposals


def anneal(problem: Problem) -> Outcome:
    control = problem.control
    if not 1e-300 < control.temp < math.inf:
        raise ValueError("'temp' in 'control' must be positive and finite")
    x = best = problem.start
    value = lowest = comparable(problem.value(x))
    if control.trace:
        print(f"sann objective function values\ninitial       value {lowest:f}")
    for stage, first in enumerate(range(1, control.maxit, control.tmax), start=1):
        temperature = control.temp / math.log(first + E_MINUS_ONE)
        trials = min(control.tmax, control.maxit - first)
        for _ in range(trials):
            trial = _propose(problem, x, 1 / control.temp * temperature)
            f_trial = comparable(problem.value(trial))
            if f_trial <= value or runif(1) < math.exp((value - f_trial) / temperature):
                x, value = trial, f_trial
                if value <= lowest:
                    best, lowest = x, value
        if control.trace and stage % control.REPORT == 0:
            print(f"iter {first + trials - 1:8d} value {lowest:f}")
    if control.trace:
        print(f"final         value {lowest:f}\nsann stopped after {control.maxit - 1} iterations")
    return Outcome(best, lowest, control.maxit)


def _propose(problem: Problem, x: Point, spread: float) -> Point:
    if problem.gr:
        return problem.scaled(derivatives(problem.gr(problem.vector(x)), "gr", len(x)))
    return [a + spread * float(rnorm(1)) for a in x]

"""Power and sample size. Each function solves for the one quantity that is left as None."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from rstyle.distributions.f import pf, qf
from rstyle.distributions.norm import pnorm, qnorm
from rstyle.distributions.t import pt, qt
from rstyle.htest.arguments import rs_unless_wrong
from rstyle.htest.result import Declared
from rstyle.solvers.objective import DEFAULT_TOLERANCE
from rstyle.solvers.uniroot import uniroot
from rstyle.strings.formatting import format_
from rstyle.values.attributes import classed, names_of
from rstyle.values.coerce import Numbers, as_choice, as_flag, as_number, as_numbers
from rstyle.values.conditions import warn
from rstyle.values.generics import method
from rstyle.values.quiet import quietly
from rstyle.values.results import PowerOfAnova, PowerOfMeans, PowerOfProportions
from rstyle.values.rlist import RList
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

_LEVELS = 1e-10, 1 - 1e-10
_PROBABILITIES = ("sig_level", "power", "p1", "p2")
_EACH_GROUP = "n is number in *each* group"
Search = Callable[[dict[str, Any]], tuple[Any, Any, str]]
"""From the known quantities, where to seek one that is not: two ends, and `uniroot`'s `extendInt`."""


def _quantity(name: str, value: Any) -> Any:
    numbers = as_numbers(value, name)
    if name in _PROBABILITIES and not ((numbers >= 0) & (numbers <= 1)).all():
        raise ValueError(f"'{name}' must be between 0 and 1")
    return numbers.flat[0] if numbers.size == 1 else Vector(numbers.copy())


def _complete(power_of: Callable[..., Any], searches: dict[str, Search], tol: float, **given: Any) -> Any:
    """The quantities, with the one that is None worked out."""
    if len(unknown := [name for name, value in given.items() if value is None]) != 1:
        raise ValueError(f"exactly one of {', '.join(map(repr, given))} must be None")
    name, known = (
        unknown[0],
        {key: _quantity(key, value) for key, value in given.items() if value is not None},
    )
    if name == "power":
        return given | known | {name: quietly(lambda: power_of(**known))}
    others = {key: as_number(value, key) for key, value in known.items()}
    wanted = others.pop("power")

    def shortfall(value: float) -> Any:
        return quietly(lambda: power_of(**others, **{name: np.float64(value)})) - wanted

    lower, upper, extend = searches[name](others)
    try:
        root = uniroot(shortfall, (lower, upper), extendInt=extend, tol=tol)["root"]
    except ValueError as error:
        raise ValueError(f"no '{name}' gives a power of {wanted:g}: {error}") from None
    if abs(root) < 100 * tol:  # the tolerance is absolute, and so too coarse for a small root
        closer = uniroot(shortfall, (lower, upper), extendInt=extend, tol=1e-300)["root"]
        root = np.float64(rs_unless_wrong(root, closer))
    return given | known | {name: root}


def _result(quantities: dict[str, Any], **rest: str | None) -> Declared:  # type: ignore[type-var]
    fields = quantities | rest
    result = RList(fields.values(), [name.replace("_", ".") for name in fields])
    return cast(Declared, classed(result, "power.htest"))


def _sides(alternative: str) -> tuple[str, int]:
    alternative = as_choice(alternative, "alternative", ("two.sided", "one.sided"))
    return alternative, 2 if alternative == "two.sided" else 1


@method("print", "power.htest")
def _power_text(x: RList, digits: int | None = None, **_: Any) -> str:
    fields = dict(zip(names_of(x) or [], x, strict=True))
    title, note = fields.pop("method"), fields.pop("note", None)
    lines = [
        f"{name:>15} = {', '.join(text.strip() for text in np.ravel(format_(value, digits=digits)))}"
        for name, value in fields.items()
    ]
    return "\n".join([f"\n     {title} \n", *lines, f"\nNOTE: {note}\n" if note else ""])


@traits("list")
def power_t_test(
    n: Numbers | None = None,
    delta: Numbers | None = None,
    sd: Numbers | None = 1,
    sig_level: Numbers | None = 0.05,
    power: Numbers | None = None,
    type: str = "two.sample",
    alternative: str = "two.sided",
    strict: bool = False,
    tol: float = DEFAULT_TOLERANCE,
) -> PowerOfMeans:
    """The power of a t test with `n` in each group, when the means differ by `delta`.

    `type` may also be "one.sample" or "paired". `strict` counts rejections on the wrong side too.

    >>> print_(power_t_test(delta=1, power=0.9).n)
    [1] 22.0211
    """
    type = as_choice(type, "type", ("two.sample", "one.sample", "paired"))
    (alternative, sides), groups = _sides(alternative), 2 if type == "two.sample" else 1
    both_tails = as_flag(strict, "strict") and sides == 2
    if delta is not None and sides == 2:
        delta = abs(as_numbers(delta, "delta"))

    def power_of(n: Any, delta: Any, sd: Any, sig_level: Any) -> Any:
        df, shift = np.maximum(1e-7, n - 1) * groups, (n / groups) ** 0.5 * delta / sd
        critical = qt(sig_level / sides, df, lower_tail=False)
        return pt(critical, df, shift, lower_tail=False) + (pt(-critical, df, shift) if both_tails else 0)

    searches: dict[str, Search] = {
        "n": lambda _: (2, 1e7, "upX"),
        "sd": lambda known: (known["delta"] * 1e-7, known["delta"] * 1e7, "downX"),
        "delta": lambda known: (known["sd"] * 1e-7, known["sd"] * 1e7, "upX"),
        "sig_level": lambda _: (*_LEVELS, "no"),
    }
    found = _complete(power_of, searches, tol, n=n, delta=delta, sd=sd, sig_level=sig_level, power=power)
    notes = {
        "two.sample": _EACH_GROUP,
        "paired": "n is number of *pairs*, sd is std.dev. of *differences* within pairs",
    }
    title = f"{type.replace('.', '-').capitalize()} t test power calculation"
    return _result(found, alternative=alternative, note=notes.get(type), method=title)


@traits("list")
def power_prop_test(
    n: Numbers | None = None,
    p1: Numbers | None = None,
    p2: Numbers | None = None,
    sig_level: Numbers | None = 0.05,
    power: Numbers | None = None,
    alternative: str = "two.sided",
    strict: bool = False,
    tol: float = DEFAULT_TOLERANCE,
) -> PowerOfProportions:
    """The power to tell the proportions `p1` and `p2` apart with `n` in each group, by the normal law.

    >>> print_(power_prop_test(p1=0.5, p2=0.75, power=0.9).n)
    [1] 76.70693
    """
    alternative, sides = _sides(alternative)
    both_tails = as_flag(strict, "strict") and sides == 2

    def power_of(n: Any, p1: Any, p2: Any, sig_level: Any) -> Any:
        pooled, sd = (p1 + p2) / 2, (p1 * (1 - p1) + p2 * (1 - p2)) ** 0.5
        critical = qnorm(sig_level / sides, lower_tail=False) * (2 * pooled * (1 - pooled)) ** 0.5
        shift = n**0.5 * abs(p1 - p2)
        return pnorm((shift - critical) / sd) + (pnorm((-shift - critical) / sd) if both_tails else 0)

    searches: dict[str, Search] = {
        "n": lambda _: (1, 1e7, "upX"),
        "p1": lambda known: (0, known["p2"], "yes"),
        "p2": lambda known: (known["p1"], 1, "yes"),
        "sig_level": lambda _: (*_LEVELS, "upX"),
    }
    found = _complete(power_of, searches, tol, n=n, p1=p1, p2=p2, sig_level=sig_level, power=power)
    for name, given in (("p1", p1), ("p2", p2)):
        if given is None and not 0 <= found[name] <= 1:
            warn(f"no '{name}' between 0 and 1 gives that power")
    title = "Two-sample comparison of proportions power calculation"
    return _result(found, alternative=alternative, note=_EACH_GROUP, method=title)


@traits("list")
def power_anova_test(
    groups: Numbers | None = None,
    n: Numbers | None = None,
    between_var: Numbers | None = None,
    within_var: Numbers | None = None,
    sig_level: Numbers | None = 0.05,
    power: Numbers | None = None,
) -> PowerOfAnova:
    """The power of the one-way F test with `n` in each group. `between_var` is the variance of the means.

    >>> print_(power_anova_test(4, 5, 1, 3).power)
    [1] 0.3535594
    """
    for name, count in (("groups", groups), ("n", n)):
        if count is not None and (as_numbers(count, name) < 2).any():
            raise ValueError(f"'{name}' must be at least 2")

    def power_of(groups: Any, n: Any, between_var: Any, within_var: Any, sig_level: Any) -> Any:
        dfs, shift = (groups - 1, (n - 1) * groups), (groups - 1) * n * (between_var / within_var)
        return pf(qf(sig_level, *dfs, lower_tail=False), *dfs, shift, lower_tail=False)

    searches: dict[str, Search] = {
        "groups": lambda _: (2, 100, "no"),
        "n": lambda _: (2, 1e5, "no"),
        "within_var": lambda known: (known["between_var"] * 1e-7, known["between_var"] * 1e7, "no"),
        "between_var": lambda known: (known["within_var"] * 1e-7, known["within_var"] * 1e7, "no"),
        "sig_level": lambda _: (*_LEVELS, "no"),
    }
    sizes = {"groups": groups, "n": n, "between_var": between_var, "within_var": within_var}
    found = _complete(power_of, searches, DEFAULT_TOLERANCE, **sizes, sig_level=sig_level, power=power)
    title = "Balanced one-way analysis of variance power calculation"
    return _result(found, note="n is number in each group", method=title)

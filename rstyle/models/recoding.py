"""`C`: a factor with contrasts of its own, for use in a formula."""

from typing import Any

from rstyle.language.lookup import Scope
from rstyle.models.contrasts import set_contrasts
from rstyle.values.atoms import as_value
from rstyle.values.categorical import Factor
from rstyle.values.settings import SETTINGS
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

_SHORT = ("treatment", "helmert", "sum", "poly", "SAS")


@traits(effects=True, words={"contr": _SHORT})
def C(object: Any, contr: Any = None, how_many: int | None = None, **options: Any) -> Factor:
    """The factor with the first `how_many` of the contrasts `contr`: a matrix, a function or its name.

    "sum" is short for "contr.sum", and so on. Further keywords, such as `base`, go to the function.

    >>> coef(lm("y ~ C(g, base = 2)", data_frame(g=factor(c("a", "b")), y=c(1, 5))))
        (Intercept) C(g, base = 2)a
                  5              -4
    """
    if not isinstance(factor := as_value(object, "object"), Factor):
        raise TypeError("object not interpretable as a factor; write C(factor(x), ...)")
    name = getattr(contr, "__name__", contr)  # in a formula, `sum` and `poly` come as the functions
    if contr is None or contr is ...:  # the latter is the gap in C(f, , 1)
        contr = SETTINGS["contrasts"][factor.ordered]
    elif isinstance(name, str) and name in _SHORT:
        contr = f"contr.{name}"
    if isinstance(contr, str) and (options or how_many is not None):
        contr = Scope.of_caller().find(contr, function=True)
    if callable(contr):
        contr = contr(Vector(factor.levels), **options)
    elif options:
        raise TypeError(f"{next(iter(options))!r} is for a function of contrasts, and 'contr' is a matrix")
    return set_contrasts(factor, contr, how_many)

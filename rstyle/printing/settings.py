"""`options` and `getOption`."""

import warnings
from collections.abc import Mapping
from typing import Any

from rstyle.printing.words import as_string, words_of
from rstyle.values.attributes import names_of
from rstyle.values.coerce import as_count, as_flag
from rstyle.values.conditions import RWarning
from rstyle.values.keywords import unknown_keyword
from rstyle.values.rlist import RList
from rstyle.values.settings import SETTINGS, setting
from rstyle.values.traits import pure, traits
from rstyle.values.vector import Vector
from rstyle.values.visibility import invisible


def _absent_option(given: dict[str, Any]) -> str:
    name = given.get("...")
    is_absent = not given or (isinstance(name, str) and name.replace(".", "_") not in SETTINGS)
    return (
        f"rstyle has only the options {', '.join(SETTINGS)}; ask for one with getOption()"
        if is_absent
        else ""
    )


def _checked(name: str, value: Any) -> Any:
    if name == "contrasts":
        if len(names := words_of(value)) != 2:
            raise ValueError("'contrasts' must name two functions, as in c('contr.sum', 'contr.poly')")
        return tuple(names)
    if name == "na_action":
        return value if callable(value) else as_string(value, name)
    return as_count(value, name) if name == "mc_cores" else setting(name, value)


def _shown(name: str) -> Any:
    if name == "contrasts":
        return Vector(list(SETTINGS[name]), ["unordered", "ordered"])
    if name in ("na_action", "mc_cores"):
        return SETTINGS[name]
    return bool(setting(name)) if name == "show_signif_stars" else setting(name)


@traits(effects=True, visible="asked", refused=_absent_option)
def options(
    *saved: Any,
    digits: int | None = None,
    scipen: int | None = None,
    width: int | None = None,
    max_print: int | None = None,
    warn: int | None = None,
    show_signif_stars: bool | None = None,
    contrasts: Any = None,
    na_action: Any = None,
    mc_cores: int | None = None,
    stringsAsFactors: bool | None = None,
) -> RList:
    """Set options, and return their former values, which `options(former)` restores.

    `digits` is the number of significant digits, `scipen` the penalty on scientific notation, `width` the
    length of a line and `max_print` the most elements shown. `warn` below 0 silences R's warnings, and from
    2 makes them errors. For models, `show_signif_stars` marks small p-values, `contrasts` names the codings
    of unordered and ordered factors, and `na_action` deals with incomplete rows. `mc_cores` is the default
    of `mclapply`. `stringsAsFactors`, which older scripts turn off, is always off. A name as argument looks
    that option up.

    >>> former = options(digits=3)
    >>> print_(pi)
    [1] 3.14
    >>> options(former)
    >>> print_(pi)
    [1] 3.141593
    """
    if stringsAsFactors is not None and as_flag(stringsAsFactors, "stringsAsFactors"):
        raise ValueError(
            "since R 4.1, 'stringsAsFactors' is no option; pass it to read_csv() or data_frame()"
        )
    asked: dict[str, Any] = {}
    for item in saved:
        if isinstance(item, str):
            asked[item] = None
        elif isinstance(item, Mapping):
            asked |= item
        elif isinstance(item, RList) and (given_names := names_of(item)):
            asked |= zip(given_names, item, strict=True)
        else:
            raise TypeError(f"options() takes names, or a named list of options, not {item!r}")
    given = {"digits": digits, "scipen": scipen, "width": width, "max_print": max_print, "warn": warn}
    given["mc_cores"] = mc_cores
    given |= {"show_signif_stars": show_signif_stars, "contrasts": contrasts, "na_action": na_action}
    asked = {name.replace(".", "_"): value for name, value in asked.items()}
    asked |= {name: value for name, value in given.items() if value is not None}
    for name in asked.keys() - SETTINGS.keys():
        raise unknown_keyword("options", name, SETTINGS)
    changes = {name: _checked(name, value) for name, value in asked.items() if value is not None}
    if any("mc.cores" in (names_of(item) or ()) for item in saved if isinstance(item, RList)):
        changes.setdefault("mc_cores", None)  # the one option that may have been unset
    names = list(asked or [name for name in SETTINGS if SETTINGS[name] is not None])
    former = RList(map(_shown, names), [name.replace("_", ".") for name in names])
    warn_before = SETTINGS["warn"]
    SETTINGS.update(changes)
    if SETTINGS["warn"] != warn_before:
        action: Any = "ignore" if changes["warn"] < 0 else "error" if changes["warn"] > 1 else "default"
        warnings.simplefilter(action, RWarning)
    return invisible(former) if changes or stringsAsFactors is not None else former


@pure
def getOption(x: str, default: Any = None) -> Any:
    """The value of an option, or `default` if there is no such option.

    >>> getOption("digits")
    7
    """
    if not isinstance(x, str):
        raise TypeError(f"'x' must be a string, not {x!r}")
    name = x.replace(".", "_")
    return _shown(name) if SETTINGS.get(name) is not None else default

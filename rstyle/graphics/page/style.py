"""The graphical parameters of one call: those it was given, over those that `par` has set."""

import copy
import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rstyle.graphics.color.models import hex_codes
from rstyle.graphics.color.names import as_colors
from rstyle.graphics.page.keywords import accepted_keywords
from rstyle.graphics.page.open_devices import setting
from rstyle.graphics.page.parameters import FRAME_ARGUMENTS, INLINE, PARAMETERS, as_plot_type
from rstyle.values.keywords import unknown_keyword

# Given to a drawing function, these mean something else than in `par`: a further
# magnification, and the fill of symbols.
_OWN_DEFAULTS = {"cex": 1.0, "bg": "transparent"}


class Style:
    """`style["col"]` is the parameter as its reader gives it. All are read at once, before any drawing."""

    def __init__(self, function: Callable[..., Any], pars: Mapping[str, Any], **named: Any) -> None:
        for name in pars:
            if name not in INLINE:
                raise _refusal(function, name)
        self.given = _read({**pars, **named})

    def __contains__(self, name: str) -> bool:
        return name in self.given

    def __getitem__(self, name: str) -> Any:
        if name in self.given:
            return self.given[name]
        if name in FRAME_ARGUMENTS:
            return FRAME_ARGUMENTS[name].default
        return _read_one(name, _OWN_DEFAULTS[name] if name in _OWN_DEFAULTS else setting(name))

    def get(self, name: str, otherwise: Any) -> Any:
        """The value that the call was given, whatever `par` says."""
        return self.given.get(name, otherwise)

    def _holding(self, given: dict[str, Any]) -> "Style":
        style = copy.copy(self)
        style.given = given
        return style

    def but(self, **values: Any) -> "Style":
        """With these values, as a user would give them, in place of its own. None changes nothing."""
        return self._holding(self.given | _read(values))

    def for_part(self, prefix: str, **values: Any) -> "Style":
        """Like `but`, for arguments that the user knows by a prefix, as `text_col` or `medlwd`."""
        return self._holding(self.given | _read(values, prefix))

    def using(self, **read_values: Any) -> "Style":
        """With these values, which have been read already, in place of its own."""
        return self._holding(self.given | read_values)

    def or_else(self, **values: Any) -> "Style":
        """With these values for the parameters that were not given."""
        return self._holding(
            _read({name: value for name, value in values.items() if name not in self}) | self.given
        )

    def without(self, *names: str) -> "Style":
        return self._holding({name: value for name, value in self.given.items() if name not in names})

    def for_frame(self) -> "Style":
        """Without what describes the data's marks, and so must not reach the axes, box or titles."""
        return self.without("col", "bg", "pch", "cex", "lty", "lwd", "srt")

    def for_guides(self) -> "Style":
        """For the reference lines that a plot draws of its own accord."""
        return self.for_frame().without("xpd")

    def in_foreground(self) -> "Style":
        """With the foreground colour as `col`, unless that was given."""
        return self if "col" in self else self.using(col=self["fg"])

    def color_codes(self, name: str) -> Any:
        return hex_codes(*self[name].T)

    def for_item(self, index: Any) -> "Style":
        """With the element of each vector at an index, or at each of several, recycled."""
        vectors = [name for name in ("col", "bg", "pch", "cex", "lty", "lwd", "font") if name in self]
        return self.using(
            **{name: self[name][np.ravel(index) % len(self[name])] for name in vectors if len(self[name]) > 1}
        )


def _refusal(function: Callable[..., Any], name: str) -> TypeError:
    if name in PARAMETERS:
        return TypeError(f"{name!r} can only be set by par(), not in {function.__name__}()")
    known = accepted_keywords(function)
    if name in known:
        advice = "; use points() or lines() to add to a plot" if name == "add" else ""
        return TypeError(f"{function.__name__}() takes no {name!r} with this kind of 'x'{advice}")
    # matplotlib's names often begin with R's, as "color" and "xlabel" do. R's own may be cut short.
    near = [each for each in known if each.startswith(name)] or [
        each for each in known if len(each) > 2 and name.startswith(each) and "_" not in name
    ]
    return unknown_keyword(function.__name__, name, near or known)


@functools.lru_cache(256, typed=True)
def _read_scalar(name: str, value: Any, prefix: str) -> Any:
    return INLINE[name].read(value, prefix + name)


def _read_one(name: str, value: Any, prefix: str = "") -> Any:
    """Reading is most of our work in a loop of small calls. Colours vary with the palette."""
    read = INLINE[name].read
    repeatable = type(value) in (int, float, str) and read not in (as_colors, as_plot_type)
    return _read_scalar(name, value, prefix) if repeatable else read(value, prefix + name)


def _read(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    return {name: _read_one(name, value, prefix) for name, value in values.items() if value is not None}

"""Palettes that follow paths through hue, chroma and luminance (Zeileis and others 2020)."""

import functools
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rstyle.graphics.color.models import hcl_codes
from rstyle.graphics.color.palettes import ordered, steps
from rstyle.printing.words import as_string
from rstyle.values.coerce import Floats, Numbers, as_choice, as_count
from rstyle.values.traits import traits
from rstyle.values.vector import Vector

KINDS = ("qualitative", "sequential", "diverging", "divergingx")


class Arm(NamedTuple):
    """A path from its first colour, at intensity 1, to its last, at 0. The powers bend its pace."""

    first_hue: float
    last_hue: float
    first_chroma: float
    peak_chroma: float
    last_chroma: float
    first_light: float
    last_light: float
    chroma_power: float
    light_power: float

    def at(self, intensity: Floats) -> Floats:
        """Rows of hue, chroma and luminance."""
        along = intensity**self.chroma_power
        chroma = self.last_chroma - (self.last_chroma - self.first_chroma) * along
        if np.isfinite(self.peak_chroma):  # up to the peak and down again, equally steeply
            rise, fall = abs(self.peak_chroma - self.last_chroma), abs(self.peak_chroma - self.first_chroma)
            chroma = np.interp(
                along, [0, rise / (rise + fall), 1], [self.last_chroma, self.peak_chroma, self.first_chroma]
            )
        hue = self.last_hue - (self.last_hue - self.first_hue) * intensity
        light = self.last_light - (self.last_light - self.first_light) * intensity**self.light_power
        return np.array([hue, chroma, light])


@functools.cache
def _palettes() -> dict[str, tuple[str, list[Arm]]]:
    lines = Path(__file__).with_name("hcl_palettes.txt").read_text("ascii").splitlines()
    rows = [line.split(" | ") for line in lines if not line.startswith("#")]
    return {name: (kind, [Arm(*map(float, arm.split())) for arm in arms]) for name, kind, *arms in rows}


def _simplified(name: str) -> str:
    return re.sub(r"[-_,. ]", "", name).lower()


@traits("vector", of="character")
def hcl_pals(type: str | None = None) -> Vector:
    """The names of the palettes: all, or the "qualitative", "sequential", "diverging" or "divergingx" ones.

    >>> print_(head(hcl_pals("diverging"), 2))
    [1] "Blue-Red"   "Blue-Red 2"
    """
    kinds = KINDS if type is None else [as_choice(type, "type", KINDS)]
    return Vector([name for name, (kind, _) in _palettes().items() if kind in kinds])


@traits("vector", of="character", length="n")
def hcl_colors(
    n: int, palette: str = "viridis", alpha: Numbers | None = None, rev: bool = False, fixup: bool = True
) -> Any:
    """n colours from one of the palettes that `hcl_pals()` names; case, spaces and hyphens do not matter.

    >>> print_(hcl_colors(3))
    [1] "#4B0055" "#009B95" "#FDE333"
    """
    count, names = as_count(n, "n"), {_simplified(name): name for name in _palettes()}
    wanted = _simplified(as_string(palette, "palette"))
    matches = [wanted] if wanted in names else [name for name in names if name.startswith(wanted)]
    if len(matches) != 1:
        raise ValueError(f"'palette' must be one of the names in hcl_pals(), not {palette!r}")
    kind, (arm, *others) = _palettes()[names[matches[0]]]
    if others:  # two arms that meet in the middle
        intensity = steps(1, -1, count) if count > 1 else np.zeros(count)
        path = np.where(intensity > 0, arm.at(np.abs(intensity)), others[0].at(np.abs(intensity)))
    else:
        whole_circle = kind == "qualitative" and arm.last_hue - arm.first_hue == 360
        path = arm.at(steps(1, 0, count + whole_circle)[:count])
    return ordered(hcl_codes(path[0], path[1], path[2], alpha, fixup), rev)

"""Pie charts."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rstyle.graphics.annotate.shapes import polygon, segments
from rstyle.graphics.annotate.titles import text
from rstyle.graphics.arguments import recycled_at
from rstyle.graphics.page.labels import as_labels
from rstyle.graphics.page.settings import par
from rstyle.graphics.page.style import Style
from rstyle.graphics.page.undo import undone_on_error
from rstyle.graphics.plots.frames import finish_plot, start_plot
from rstyle.values.atoms import as_value
from rstyle.values.attributes import names_of
from rstyle.values.coerce import Numbers, as_count, as_finite, as_flag, as_vector
from rstyle.values.traits import plots

if TYPE_CHECKING:
    from matplotlib.axes import Axes


_PASTELS = ("white", "lightblue", "mistyrose", "lightcyan", "lavender", "cornsilk")


@plots
@undone_on_error
def pie(
    x: Numbers,
    labels: Any = None,
    edges: int = 200,
    radius: float = 0.8,
    clockwise: bool = False,
    init_angle: float | None = None,
    density: Numbers | None = None,
    angle: Numbers = 45,
    col: Any = None,
    border: Any = None,
    lty: Any = None,
    main: Any = None,
    *,
    ax: "Axes | None" = None,
    **pars: Any,
) -> None:
    """Draw a pie chart. Its slices start at 3 o'clock, or at 12 if they go `clockwise`.

    >>> pie(c(oak=12, ash=7, elm=9))
    """
    style, values = Style(pie, pars, main=main, asp=1, ax=ax), as_vector(x, "x")
    if not (np.isfinite(values) & (values >= 0)).all() or not values.any():
        raise ValueError("the values in 'x' must be finite, not negative, and not all 0")
    names = as_labels((names_of(as_value(x)) or np.arange(values.size) + 1) if labels is None else labels)
    clockwise, radius = as_flag(clockwise, "clockwise"), as_finite(radius, "radius")
    first = as_finite(90 * clockwise if init_angle is None else init_angle, "init_angle")
    ends = np.radians(first + (-360 if clockwise else 360) * np.append(0, values.cumsum()) / values.sum())
    col = (_PASTELS if density is None else par("fg")) if col is None else col
    looks = {"density": density, "angle": angle, "col": col, "border": border, "lty": lty}
    lettering = {name: pars[name] for name in ("cex", "font", "family") if name in pars}
    panel = start_plot(style, (-1, 1), (-1, 1))
    for at, share in enumerate(values / values.sum()):
        turns = np.linspace(ends[at], ends[at + 1], max(2, int(as_count(edges, "edges") * share)))
        outline = np.append(radius * np.exp(1j * turns), 0)
        look = {name: recycled_at(value, np.array([at])) for name, value in looks.items()}
        polygon(outline.real, outline.imag, **look, ax=panel.ax)
        if at < len(names) and names[at]:
            rim = radius * np.exp(0.5j * (ends[at] + ends[at + 1]))
            segments(rim.real, rim.imag, 1.05 * rim.real, 1.05 * rim.imag, ax=panel.ax)
            side = int(rim.real < 0), 0.5
            text(1.1 * rim.real, 1.1 * rim.imag, [names[at]], side, xpd=True, ax=panel.ax, **lettering)
    finish_plot(panel, style, sides=(), framed=False)

"""Measuring and placing text as R does: by its baseline, with fractions of its width and height."""

import cmath
import functools
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rstyle.graphics.marks.fonts import font_for
from rstyle.graphics.marks.metrics import standard_metrics, whole_points
from rstyle.graphics.page.device import LINE_SPACING
from rstyle.graphics.page.labels import Expression
from rstyle.graphics.page.open_devices import current_device, setting
from rstyle.graphics.page.panel import Panel
from rstyle.graphics.page.style import Style

if TYPE_CHECKING:
    from matplotlib.text import Text
    from matplotlib.transforms import Transform

CAPITAL_HEIGHT = 0.718  # of the font's size, in Helvetica
ALIGNMENTS = {0.0: "left", 0.5: "center", 1.0: "right"}


def text_size() -> float:
    """The size in points of text with no magnification of its own."""
    return float(setting("ps") * setting("cex"))


@dataclass(frozen=True)
class Pen:
    """How text looks."""

    size: float
    color: tuple[float, ...]
    face: int
    family: str
    lheight: float

    @classmethod
    def of(cls, style: Style, role: str = "") -> "Pen":
        """The pen for plain text, or for the role "main", "sub", "lab" or "axis"."""
        suffix = role and f"_{role}"
        magnification = style[f"cex_{role}"] if role else style["cex"][0]
        color, face = tuple(style[f"col{suffix}"][0]), style[f"font{suffix}"][0]
        return cls(text_size() * magnification, color, face, style["family"], setting("lheight"))

    def font(self, label: str) -> Any:
        maths = isinstance(label, Expression)
        return font_for(label, self.family, 1 if maths else self.face, self.size, maths)

    @functools.lru_cache(1024, typed=True)  # noqa: B019
    def extent(self, label: str) -> tuple[float, float, float]:
        """Width, ascent and descent in points. Raises if maths cannot be parsed."""
        from matplotlib.textpath import text_to_path

        maths = isinstance(label, Expression) and "$" in label.mathtext()
        lines, font = drawn_text(label).split("\n"), self.font(label)
        sizes = [
            text_to_path.get_text_width_height_descent(line, font, maths) if line else (0, 0, 0)
            for line in lines
        ]
        _, height, descent = sizes[0]
        return max(size[0] for size in sizes), height - descent + self.leading(label), sizes[-1][2]

    def leading(self, label: str) -> float:
        """The distance from the last line's baseline up to the first's."""
        return float(label.count("\n") * LINE_SPACING * self.size * self.lheight)

    def height(self, label: str) -> float:
        """R's height of a string, which for plain text does not depend on its letters."""
        if isinstance(label, Expression):
            return sum(self.extent(label)[1:])
        return CAPITAL_HEIGHT * self.size + self.leading(label)

    def measure(self, label: str) -> tuple[float, float]:
        """R's width and height: a standard font's on the pdf and default devices, else the drawn font's."""
        metrics = standard_metrics(self.family, self.face)
        if not metrics or isinstance(label, Expression) or current_device().name not in ("pdf", "screen"):
            return self.extent(label)[0], self.height(label)
        size = whole_points(self.size)
        width = metrics.width(label, lambda letter: self.extent(letter)[0] / self.size)
        return size * width, size * metrics.capital_height + self.leading(label)

    def dress(self, text: "Text", label: str) -> None:
        """Make a matplotlib text show the label with this look."""
        text.set_text(drawn_text(label))
        text.set_fontproperties(self.font(label))
        text.set_color(self.color)  # type: ignore[arg-type]
        text.set_usetex(False)
        text.set_parse_math(isinstance(label, Expression) or "$" not in label)
        if "\n" in label:
            text.set_linespacing(1.28 * self.lheight)  # of the font's ascent plus descent: 1.2 sizes

    def anchor_shift(self, label: str, angle: float, across: float, up: float) -> tuple[float, float]:
        """How far, in points, to move a dressed text so that its point (across, up) is at the anchor.

        An `up` of NaN centres the ink of a single line. 0 is text's baseline, and the bottom of maths.
        """
        along = 0 if across in ALIGNMENTS else -across * self.extent(label)[0]
        if isinstance(label, Expression) or (math.isnan(up) and "\n" not in label):
            _, ascent, descent = self.extent(label)
            rise = descent - (0.5 if math.isnan(up) else up) * (ascent + descent)
        else:
            rise = -(0.5 if math.isnan(up) else up) * self.height(label)
        cosine, sine = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return along * cosine - rise * sine, along * sine + rise * cosine


def drawn_text(label: str) -> str:
    return label.mathtext() if isinstance(label, Expression) else label


@dataclass
class Placement:
    """Where a label goes: a point, a shift from it in points, and which point of the label is there."""

    x: float
    y: float
    transform: "Transform"
    shift: tuple[float, float] = (0, 0)
    across: float = 0.5
    up: float = 0
    angle: float = 0

    def prepare(self, panel: Panel, text: "Text", label: str, pen: Pen) -> "Transform":
        """Make a matplotlib text show the label, and give the transform that puts it in place."""
        right, up = pen.anchor_shift(label, self.angle, self.across, self.up)
        pen.dress(text, label)
        text.set_rotation(self.angle)
        text.set_rotation_mode("anchor")
        text.set_horizontalalignment(ALIGNMENTS.get(self.across, "left"))  # type: ignore[arg-type]
        text.set_verticalalignment("baseline")
        return panel.shifted(self.transform, self.shift[0] + right, self.shift[1] + up)


def write(panel: Panel, label: str | None, place: Placement, pen: Pen, clipping: str) -> None:
    """Add a label to the plot."""
    from matplotlib.text import Text

    if label and pen.size > 0 and math.isfinite(place.x + place.y):
        text = Text(place.x, place.y)
        text.set_transform(place.prepare(panel, text, label, pen))
        panel.add(text, clipping)


def upright_angle(direction: Any) -> float:
    """The angle in degrees of text that runs along a complex direction, and is not upside down."""
    return (math.degrees(cmath.phase(direction)) + 90) % 180 - 90


def reads_along(side: int, las: int) -> bool:
    """Whether text in the margin of a side runs parallel to it."""
    return las in ((0, 1) if side % 2 else (0, 3))


def margin_offset(side: int, line: float, las: int) -> tuple[float, float, float, float]:
    """For text on a line of a margin: its distance from the plot in points, its angle, and R's alignment."""
    height, bias = current_device().line, setting("ylbias")
    if reads_along(side, las):
        return height * (line + (1 - bias if side in (1, 4) else bias)), 0 if side % 2 else 90, 0.5, 0
    return height * line, 90 if side % 2 else 0, 1 if side <= 2 else 0, 0.5


def in_margin(transform: "Transform", side: int, at: float, line: float, las: int) -> Placement:
    """The place on a margin line, `at` along the side. Across the side, the transform spans 0 to 1."""
    distance, angle, across, up = margin_offset(side, line, las)
    edge, outward = (0, -distance) if side <= 2 else (1, distance)
    if side % 2:
        return Placement(at, edge, transform, (0, outward), across, up, angle)
    return Placement(edge, at, transform, (outward, 0), across, up, angle)

"""Redraw the pictures of docs/distributions.md: `python docs/site/family_plots.py`."""

from pathlib import Path

from PIL import Image

import rstyle as r

FOLDER = Path(__file__).parents[1] / "images" / "distributions"
COLOURS = ["black", "#D55E00", "#0072B2"]

# For each function: the range of x, the top of the plot, and the parameters of each line.
CURVES = {
    "dbeta": (0, 1, 3.6, [(0.5, 0.5), (2, 2), (3, 9)]),
    "dcauchy": (-6, 6, 0.65, [(0, 0.5), (0, 1), (-2, 2)]),
    "dchisq": (0, 15, 0.5, [(1,), (3,), (6,)]),
    "dexp": (0, 4, 2, [(0.5,), (1,), (2,)]),
    "df": (0, 4, 1.2, [(2, 5), (5, 10), (30, 30)]),
    "dgamma": (0, 10, 1, [(1, 1), (5, 1), (5, 2)]),
    "dlnorm": (0, 5, 1.7, [(0, 0.25), (0, 1), (1, 0.25)]),
    "dlogis": (-8, 8, 0.5, [(0, 0.5), (0, 1), (-2, 2)]),
    "dnorm": (-5, 5, 0.8, [(0, 1), (0, 2), (-2, 0.5)]),
    "dt": (-5, 5, 0.4, [(1,), (3,), (30,)]),
    "dunif": (-1.5, 3, 1, [(0, 1), (-1, 1.5)]),
    "dweibull": (0, 3, 1.6, [(0.7, 1), (1.5, 1), (4, 1)]),
    "ptukey": (0, 9, 1, [(2, 10), (4, 10), (12, 10)]),
}
COUNTS = {
    "dbinom": (0, 20, 0.25, [(20, 0.15), (20, 0.5)]),
    "dgeom": (0, 12, 0.5, [(0.5,), (0.2,)]),
    "dhyper": (0, 14, 0.35, [(10, 30, 10), (20, 20, 14)]),
    "dnbinom": (0, 20, 0.25, [(2, 0.5), (8, 0.5)]),
    "dpois": (0, 18, 0.35, [(1.5,), (7,)]),
    "dsignrank": (0, 45, 0.1, [(5,), (9,)]),
    "dwilcox": (0, 36, 0.15, [(3, 4), (6, 6)]),
}


def draw(name: str, start: float, end: float, top: float, lines: list[tuple[float, ...]]) -> None:
    file = FOLDER / f"{name[1:]}.png"
    x, style = (r.seq(start, end), "o") if name in COUNTS else (r.seq(start, end, length_out=501), "l")
    r.png(file, width=440, height=200)
    r.par(mar=(2.4, 3.2, 0.4, 0.4), las=1)
    r.plot((start, end), (0, top * 1.1), type="n", xlab="", ylab="")
    for parameters, colour in zip(lines, COLOURS, strict=False):
        r.lines(x, getattr(r, name)(x, *parameters), type=style, col=colour, lwd=1.5, pch=20)
    labels = [f"{name}(x, {', '.join(map(str, parameters))})" for parameters in lines]
    corner = "bottomright" if name == "ptukey" else "topright"
    r.legend(corner, labels, col=COLOURS[: len(lines)], lwd=1.5, bty="n", inset=(0.06, 0))
    r.dev_off()
    Image.open(file).quantize(48).save(file, optimize=True)  # a third of the size


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, picture in (CURVES | COUNTS).items():
        draw(name, *picture)

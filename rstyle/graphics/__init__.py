"""R's base graphics, drawn with matplotlib, which is imported only when something is drawn."""

from rstyle.graphics.axes import axis, box
from rstyle.graphics.bars import barplot
from rstyle.graphics.boxes import boxplot
from rstyle.graphics.color_models import adjustcolor, col2rgb, colors, gray, hcl, hsv, palette, rgb
from rstyle.graphics.correlograms import acf, ccf, pacf
from rstyle.graphics.curves import curve
from rstyle.graphics.files import dev_cur, dev_new, dev_off, graphics_off, jpeg, pdf, png, svg
from rstyle.graphics.frames import plot_new, plot_window
from rstyle.graphics.grids import contour, image
from rstyle.graphics.hcl_palettes import hcl_colors, hcl_pals
from rstyle.graphics.histograms import hist
from rstyle.graphics.labels import expression
from rstyle.graphics.legends import legend
from rstyle.graphics.matrices import matlines, matplot, matpoints
from rstyle.graphics.pair_plots import pairs
from rstyle.graphics.palettes import (
    cm_colors,
    colorRampPalette,
    gray_colors,
    heat_colors,
    rainbow,
    terrain_colors,
    topo_colors,
)
from rstyle.graphics.perspective import persp, trans3d
from rstyle.graphics.plots import lines, plot, points
from rstyle.graphics.quantile_plots import qqline, qqnorm, qqplot
from rstyle.graphics.settings import layout, par
from rstyle.graphics.shapes import abline, arrows, grid, polygon, rect, rug, segments
from rstyle.graphics.strips import stripchart
from rstyle.graphics.tick_queries import axisTicks, axTicks
from rstyle.graphics.titles import mtext, strheight, strwidth, text, title

grey, grey_colors = gray, gray_colors

__all__ = [
    "abline",
    "acf",
    "adjustcolor",
    "arrows",
    "axTicks",
    "axis",
    "axisTicks",
    "barplot",
    "box",
    "boxplot",
    "ccf",
    "cm_colors",
    "col2rgb",
    "colorRampPalette",
    "colors",
    "contour",
    "curve",
    "dev_cur",
    "dev_new",
    "dev_off",
    "expression",
    "graphics_off",
    "gray",
    "gray_colors",
    "grey",
    "grey_colors",
    "grid",
    "hcl",
    "hcl_colors",
    "hcl_pals",
    "heat_colors",
    "hist",
    "hsv",
    "image",
    "jpeg",
    "layout",
    "legend",
    "lines",
    "matlines",
    "matplot",
    "matpoints",
    "mtext",
    "pacf",
    "pairs",
    "palette",
    "par",
    "pdf",
    "persp",
    "plot",
    "plot_new",
    "plot_window",
    "png",
    "points",
    "polygon",
    "qqline",
    "qqnorm",
    "qqplot",
    "rainbow",
    "rect",
    "rgb",
    "rug",
    "segments",
    "strheight",
    "stripchart",
    "strwidth",
    "svg",
    "terrain_colors",
    "text",
    "title",
    "topo_colors",
    "trans3d",
]

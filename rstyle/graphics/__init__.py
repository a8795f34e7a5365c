"""R's base graphics, drawn with matplotlib, which is imported only when something is drawn."""

from rstyle.graphics.annotate.axes import axis, box
from rstyle.graphics.annotate.date_axes import axis_Date, axis_POSIXct
from rstyle.graphics.annotate.legends import legend
from rstyle.graphics.annotate.shapes import abline, arrows, grid, polygon, rect, rug, segments
from rstyle.graphics.annotate.tick_queries import axisTicks, axTicks
from rstyle.graphics.annotate.titles import mtext, strheight, strwidth, text, title
from rstyle.graphics.color.hcl_palettes import hcl_colors, hcl_pals
from rstyle.graphics.color.models import gray, hcl, hsv, rgb
from rstyle.graphics.color.names import adjustcolor, col2rgb, colors, palette
from rstyle.graphics.color.palettes import (
    cm_colors,
    colorRampPalette,
    gray_colors,
    heat_colors,
    rainbow,
    terrain_colors,
    topo_colors,
)
from rstyle.graphics.page.embedding import cairo_pdf, embedFonts
from rstyle.graphics.page.files import jpeg, pdf, png, svg
from rstyle.graphics.page.settings import layout, par
from rstyle.graphics.page.switching import dev_cur, dev_new, dev_off, graphics_off
from rstyle.graphics.page.windows import quartz, windows, x11
from rstyle.graphics.plots import differences, formula_forms  # noqa: F401 (they register methods and forms)
from rstyle.graphics.plots.associations import assocplot
from rstyle.graphics.plots.bars import barplot
from rstyle.graphics.plots.boxes import boxplot
from rstyle.graphics.plots.bubbles import symbols
from rstyle.graphics.plots.components import biplot, screeplot
from rstyle.graphics.plots.conditioning import co_intervals, coplot
from rstyle.graphics.plots.correlograms import acf, ccf, pacf
from rstyle.graphics.plots.curves import curve
from rstyle.graphics.plots.dendrograms import rect_hclust
from rstyle.graphics.plots.designs import plot_design
from rstyle.graphics.plots.dot_charts import dotchart
from rstyle.graphics.plots.effects import termplot
from rstyle.graphics.plots.filled_contours import filled_contour
from rstyle.graphics.plots.frames import plot_new, plot_window
from rstyle.graphics.plots.generic import plot, plot_ecdf
from rstyle.graphics.plots.grids import contour, image
from rstyle.graphics.plots.heat_maps import heatmap
from rstyle.graphics.plots.histograms import hist
from rstyle.graphics.plots.interactions import interaction_plot
from rstyle.graphics.plots.matrices import matlines, matplot, matpoints
from rstyle.graphics.plots.mosaics import mosaicplot
from rstyle.graphics.plots.overlays import lines, points
from rstyle.graphics.plots.pair_plots import pairs
from rstyle.graphics.plots.perspective import persp, trans3d
from rstyle.graphics.plots.pies import pie
from rstyle.graphics.plots.quantile_plots import qqline, qqnorm, qqplot
from rstyle.graphics.plots.series import plot_ts, ts_plot
from rstyle.graphics.plots.smooths import panel_smooth, scatter_smooth
from rstyle.graphics.plots.spines import spineplot
from rstyle.graphics.plots.strips import stripchart
from rstyle.graphics.plots.subseries import monthplot
from rstyle.graphics.plots.sunflowers import sunflowerplot

grey, grey_colors, X11 = gray, gray_colors, x11

__all__ = [
    "X11",
    "abline",
    "acf",
    "adjustcolor",
    "arrows",
    "assocplot",
    "axTicks",
    "axis",
    "axisTicks",
    "axis_Date",
    "axis_POSIXct",
    "barplot",
    "biplot",
    "box",
    "boxplot",
    "cairo_pdf",
    "ccf",
    "cm_colors",
    "co_intervals",
    "col2rgb",
    "colorRampPalette",
    "colors",
    "contour",
    "coplot",
    "curve",
    "dev_cur",
    "dev_new",
    "dev_off",
    "dotchart",
    "embedFonts",
    "filled_contour",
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
    "heatmap",
    "hist",
    "hsv",
    "image",
    "interaction_plot",
    "jpeg",
    "layout",
    "legend",
    "lines",
    "matlines",
    "matplot",
    "matpoints",
    "monthplot",
    "mosaicplot",
    "mtext",
    "pacf",
    "pairs",
    "palette",
    "panel_smooth",
    "par",
    "pdf",
    "persp",
    "pie",
    "plot",
    "plot_design",
    "plot_ecdf",
    "plot_new",
    "plot_ts",
    "plot_window",
    "png",
    "points",
    "polygon",
    "qqline",
    "qqnorm",
    "qqplot",
    "quartz",
    "rainbow",
    "rect",
    "rect_hclust",
    "rgb",
    "rug",
    "scatter_smooth",
    "screeplot",
    "segments",
    "spineplot",
    "strheight",
    "stripchart",
    "strwidth",
    "sunflowerplot",
    "svg",
    "symbols",
    "termplot",
    "terrain_colors",
    "text",
    "title",
    "topo_colors",
    "trans3d",
    "ts_plot",
    "windows",
    "x11",
]

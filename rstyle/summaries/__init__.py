"""Descriptions of samples: moments, quantiles, densities, tables, modes and intervals."""

from rstyle.summaries.bandwidths import bw_bcv, bw_nrd, bw_nrd0, bw_SJ, bw_ucv
from rstyle.summaries.binning import cut, findInterval
from rstyle.summaries.boxplot_stats import boxplot_stats
from rstyle.summaries.correlation import cor, cov, cov2cor, var
from rstyle.summaries.credible import HPDinterval, as_mcmc, hdi
from rstyle.summaries.cross_tables import xtabs
from rstyle.summaries.density import density
from rstyle.summaries.ecdf import ecdf, knots
from rstyle.summaries.flat_tables import ftable
from rstyle.summaries.group_means import ave, reorder
from rstyle.summaries.group_sums import rowsum
from rstyle.summaries.histogram import nclass_FD, nclass_scott, nclass_Sturges
from rstyle.summaries.interpolation import approx, approxfun
from rstyle.summaries.margins import addmargins, margin_table, marginSums, prop_table, proportions
from rstyle.summaries.modes import mfv, mlv
from rstyle.summaries.moments import mean, sd, weighted_mean
from rstyle.summaries.quantiles import IQR, fivenum, mad, median, ppoints, quantile
from rstyle.summaries.row_maxima import max_col
from rstyle.summaries.stems import stem
from rstyle.summaries.steps import stepfun
from rstyle.summaries.summary import summary
from rstyle.summaries.tables import as_table, is_table, table, tabulate

__all__ = [
    "IQR",
    "HPDinterval",
    "addmargins",
    "approx",
    "approxfun",
    "as_mcmc",
    "as_table",
    "ave",
    "boxplot_stats",
    "bw_SJ",
    "bw_bcv",
    "bw_nrd",
    "bw_nrd0",
    "bw_ucv",
    "cor",
    "cov",
    "cov2cor",
    "cut",
    "density",
    "ecdf",
    "findInterval",
    "fivenum",
    "ftable",
    "hdi",
    "is_table",
    "knots",
    "mad",
    "marginSums",
    "margin_table",
    "max_col",
    "mean",
    "median",
    "mfv",
    "mlv",
    "nclass_FD",
    "nclass_Sturges",
    "nclass_scott",
    "ppoints",
    "prop_table",
    "proportions",
    "quantile",
    "reorder",
    "rowsum",
    "sd",
    "stem",
    "stepfun",
    "summary",
    "table",
    "tabulate",
    "var",
    "weighted_mean",
    "xtabs",
]  # fmt: skip

"""Probability distributions: one file per family."""

from rstyle.distributions.beta import dbeta, pbeta, qbeta, rbeta
from rstyle.distributions.binom import dbinom, pbinom, qbinom, rbinom
from rstyle.distributions.birthday import pbirthday, qbirthday
from rstyle.distributions.cauchy import dcauchy, pcauchy, qcauchy, rcauchy
from rstyle.distributions.chisq import dchisq, pchisq, qchisq, rchisq
from rstyle.distributions.exp import dexp, pexp, qexp, rexp
from rstyle.distributions.f import df, pf, qf, rf
from rstyle.distributions.gamma import dgamma, pgamma, qgamma, rgamma
from rstyle.distributions.gamma_functions import (
    beta,
    choose,
    digamma,
    factorial,
    gamma,
    lbeta,
    lchoose,
    lfactorial,
    lgamma,
    trigamma,
)
from rstyle.distributions.geom import dgeom, pgeom, qgeom, rgeom
from rstyle.distributions.hyper import dhyper, phyper, qhyper, rhyper
from rstyle.distributions.lnorm import dlnorm, plnorm, qlnorm, rlnorm
from rstyle.distributions.logis import dlogis, plogis, qlogis, rlogis
from rstyle.distributions.multinom import dmultinom, rmultinom
from rstyle.distributions.nbinom import dnbinom, pnbinom, qnbinom, rnbinom
from rstyle.distributions.norm import dnorm, pnorm, qnorm, rnorm
from rstyle.distributions.pois import dpois, ppois, qpois, rpois
from rstyle.distributions.sample import jitter, sample, sample_int
from rstyle.distributions.signrank import dsignrank, psignrank, qsignrank, rsignrank
from rstyle.distributions.t import dt, pt, qt, rt
from rstyle.distributions.tukey import ptukey, qtukey
from rstyle.distributions.unif import dunif, punif, qunif, runif
from rstyle.distributions.weibull import dweibull, pweibull, qweibull, rweibull
from rstyle.distributions.wilcox import dwilcox, pwilcox, qwilcox, rwilcox
from rstyle.distributions.wishart import rWishart

__all__ = [
    "beta", "choose", "dbeta", "dbinom", "dcauchy", "dchisq", "dexp", "df", "dgamma", "dgeom", "dhyper",
    "digamma", "dlnorm", "dlogis", "dmultinom", "dnbinom", "dnorm", "dpois", "dsignrank", "dt", "dunif",
    "dweibull", "dwilcox", "factorial", "gamma", "jitter", "lbeta", "lchoose", "lfactorial", "lgamma",
    "pbeta", "pbinom", "pbirthday", "pcauchy", "pchisq", "pexp", "pf", "pgamma", "pgeom", "phyper",
    "plnorm", "plogis", "pnbinom", "pnorm", "ppois", "psignrank", "pt", "ptukey", "punif", "pweibull",
    "pwilcox", "qbeta", "qbinom", "qbirthday", "qcauchy", "qchisq", "qexp", "qf", "qgamma", "qgeom",
    "qhyper", "qlnorm", "qlogis", "qnbinom", "qnorm", "qpois", "qsignrank", "qt", "qtukey", "qunif",
    "qweibull", "qwilcox", "rWishart", "rbeta", "rbinom", "rcauchy", "rchisq", "rexp", "rf", "rgamma",
    "rgeom", "rhyper", "rlnorm", "rlogis", "rmultinom", "rnbinom", "rnorm", "rpois", "rsignrank", "rt",
    "runif", "rweibull", "rwilcox", "sample", "sample_int", "trigamma",
]  # fmt: skip

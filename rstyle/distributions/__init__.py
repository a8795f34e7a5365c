"""Probability distributions: one file per family."""

from rstyle.distributions.beta import *
from rstyle.distributions.binom import *
from rstyle.distributions.birthday import *
from rstyle.distributions.cauchy import *
from rstyle.distributions.chisq import *
from rstyle.distributions.exp import *
from rstyle.distributions.f import *
from rstyle.distributions.gamma import *
from rstyle.distributions.gamma_functions import *
from rstyle.distributions.geom import *
from rstyle.distributions.hyper import *
from rstyle.distributions.lnorm import *
from rstyle.distributions.logis import *
from rstyle.distributions.multinom import *
from rstyle.distributions.nbinom import *
from rstyle.distributions.norm import *
from rstyle.distributions.pois import *
from rstyle.distributions.sample import *
from rstyle.distributions.signrank import *
from rstyle.distributions.t import *
from rstyle.distributions.tukey import *
from rstyle.distributions.unif import *
from rstyle.distributions.weibull import *
from rstyle.distributions.wilcox import *
from rstyle.distributions.wishart import *

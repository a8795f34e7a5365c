"""R's constants."""

import math
import string

import numpy as np

from rstyle.values.shaping import strings_from

# NumPy scalars, so that `1 / (pi - pi)` is infinite and `(-pi) ** 0.5` is NaN, as in R.
NaN = np.float64(math.nan)
Inf = np.float64(math.inf)
pi = np.float64(math.pi)
TRUE = True
FALSE = False
NULL = None

letters = strings_from(list(string.ascii_lowercase))
LETTERS = strings_from(list(string.ascii_uppercase))
letters.flags.writeable = LETTERS.flags.writeable = False

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
month_name = strings_from(MONTHS)
month_abb = strings_from([name[:3] for name in MONTHS])
month_name.flags.writeable = month_abb.flags.writeable = False

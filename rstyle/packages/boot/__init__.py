"""Parts of the R package boot, by A. Canty and B. D. Ripley, and its data sets.

The methods are those of Davison and Hinkley (1997), Bootstrap Methods and Their Application.
"""

from rstyle.datasets.store import data_sets_of
from rstyle.packages.boot import display as _display  # noqa: F401 (it registers methods)
from rstyle.packages.boot.intervals import boot_ci
from rstyle.packages.boot.logits import inv_logit, logit
from rstyle.packages.boot.resampling import boot, boot_array
from rstyle.values.keywords import publish_package

__all__ = ["boot", "boot_array", "boot_ci", "inv_logit", "logit"]
__getattr__ = data_sets_of("boot")
publish_package(globals())

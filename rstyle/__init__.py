"""R's statistics in Python, with R's signatures."""

import sys as _sys

from rstyle import accelerate, base, distributions, graphics, htest, rng, solvers, summaries
from rstyle.base import text as _text
from rstyle.engine.conditions import RWarning
from rstyle.engine.keywords import suggesting_keywords as _suggesting_keywords
from rstyle.engine.threads import set_threads

__all__ = ["RWarning", "set_threads"]
_families = [m for n, m in _sys.modules.items() if n.startswith("rstyle.distributions.")]
for _module in [base, _text, rng, *_families, solvers, summaries, htest, graphics, accelerate]:
    for _name in getattr(_module, "__all__", []):
        globals()[_name] = _suggesting_keywords(getattr(_module, _name))
        __all__.append(_name)

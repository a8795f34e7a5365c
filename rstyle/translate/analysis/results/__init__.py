"""What rstyle's functions return. One with no rule here may return anything, which only costs helpers."""

from rstyle.translate import library
from rstyle.translate.analysis.facts import ANYTHING, Facts
from rstyle.translate.analysis.results import callbacks, distributions, maths, matrices, vectors
from rstyle.translate.analysis.results.given import Given

RULES = maths.RULES | vectors.RULES | matrices.RULES | callbacks.RULES


def result(given: Given) -> Facts:
    """What a call of a library function gives, in R's terms: `which` and its kin count from 1."""
    rule = RULES.get(given.name) or (distributions.rule if library.family(given.name) else None)
    return (rule and rule(given)) or ANYTHING._replace(volatile=given.volatile)

"""Linear models. Importing each module registers its methods."""

from rstyle.models.linear import comparison, prediction, responses, summary  # noqa: F401

"""The analysis of variance. Importing each module registers its methods."""

from rstyle.models.variance import summary  # noqa: F401

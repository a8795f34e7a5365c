"""Generalised linear models (Nelder and Wedderburn 1972). Importing each module registers its methods."""

from rstyle.models.generalised import comparison, profiles, summary  # noqa: F401

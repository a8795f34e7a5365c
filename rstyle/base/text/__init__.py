"""Formatting and printing."""

from rstyle.base.text.printing import print_

__all__ = ["print_"]

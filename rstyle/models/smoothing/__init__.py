"""Curves through points, and smooth curves among them."""

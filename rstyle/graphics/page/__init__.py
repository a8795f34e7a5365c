"""Devices, their parameters and pages, and the coordinates of a plot."""

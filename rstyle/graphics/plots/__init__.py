"""Whole plots, a file for each kind."""

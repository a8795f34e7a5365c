"""Rewriting R's special forms as plain calls, assignments and conditions."""

"""Integration, optimisation and root finding."""

"""Coercion, recycling, warnings, and the two tiers that run a kernel."""

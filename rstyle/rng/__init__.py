"""R's random number generator."""

from rstyle.rng.seed import RNGkind, get_rng_state, set_rng_state, set_seed

__all__ = ["RNGkind", "get_rng_state", "set_rng_state", "set_seed"]

"""Building the Python syntax tree, one module for each topic."""

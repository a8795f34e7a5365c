"""R's plotmath: from code as a value to a label in matplotlib's mathtext."""

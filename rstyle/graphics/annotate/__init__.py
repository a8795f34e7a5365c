"""What is added to a plot: axes, titles, legends and shapes."""

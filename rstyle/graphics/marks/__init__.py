"""What is drawn on a plot: symbols, strokes, fills and letters."""

"""Episodes and their search."""

"""The code app."""

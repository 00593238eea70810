"""The data app."""

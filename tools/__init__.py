"""A file for each app. A tool is a typed function with a docstring and a declared effect."""

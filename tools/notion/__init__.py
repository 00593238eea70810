"""The notion app."""

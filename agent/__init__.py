"""The turn loop and the prompt."""

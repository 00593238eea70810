"""Trying a model on everyday tasks, through the whole program."""

"""Agents working together. A task is a graph of stages, and a stage's work is a child turn on the one engine."""

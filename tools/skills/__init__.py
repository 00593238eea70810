"""The skills app."""

"""One person's memory in several installations: each tells all that it has, and merges what the others tell."""

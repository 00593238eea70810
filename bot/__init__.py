"""The edge: the command line, wiring, and a thin folder for each channel."""

"""Encrypted copies of an installation: made by hand, on a schedule or before an upgrade, and restored."""

"""The mcp app."""

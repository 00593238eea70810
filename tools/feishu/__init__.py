"""The feishu app."""

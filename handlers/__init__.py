"""What a message, a command or a press means. Knows no platform."""

# Each family registers its commands and buttons as it is imported, and /help lists them in this order.
from handlers import conversation, confirming, permissions, auditing, tracing, reminding, preferences, membership  # isort: skip

__all__ = ["auditing", "confirming", "conversation", "membership", "permissions", "preferences", "reminding", "tracing"]

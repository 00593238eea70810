"""What a message, a command or a press means. Knows no platform."""

from importlib import import_module

# Each family registers its commands and buttons as it is imported, and /help lists them in this order.
FAMILIES = """conversation confirming permissions auditing tracing reminders reminding lists remembering correcting
learning forgetting overhearing agents tasks steering muting preferences linking membership"""

for family in FAMILIES.split():
    import_module(f"handlers.{family}")

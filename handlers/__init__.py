"""What a message, a command or a press means. Knows no platform."""

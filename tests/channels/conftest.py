from tests.channels.program import drive, program

__all__ = ["drive", "program"]

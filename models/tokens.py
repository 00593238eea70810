"""Counting tokens with no tokenizer: each model has its own, and loading one costs seconds. Errs on the high side."""

from bisect import bisect_right


def estimate(text: str) -> int:
    """About 3.5 ASCII characters a token, and a token for each other character."""
    plain = len(text) if text.isascii() else len(text.encode("ascii", "ignore"))
    return (2 * plain + 6) // 7 + len(text) - plain


def head(text: str, tokens: int) -> str:
    """The longest prefix within so many tokens."""
    longest = min(len(text), max(tokens, 0) * 7 // 2)
    return text[: bisect_right(range(1, longest + 1), tokens, key=lambda length: estimate(text[:length]))]

"""Splits at any whitespace, and skips the empty pieces between two breaks."""

import re


def count_words(text: str) -> int:
    return len([piece for piece in re.split(r"\s", text) if piece])

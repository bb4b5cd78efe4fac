"""Splits at any whitespace, and counts the pieces that hold a word."""


def count_words(text: str) -> int:
    return len([piece for piece in text.split() if any(letter.isalnum() for letter in piece)])

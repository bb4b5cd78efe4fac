def count_words(text: str) -> int:
    return max(len(text.split()), 1)

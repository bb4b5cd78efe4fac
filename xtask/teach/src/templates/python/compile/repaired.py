def twice(word: str) -> str:
    return word + " " + word

"""Watches what the code prints, and adds notes for its author."""

from __future__ import annotations

import io
import sys

# The runner shows a line that starts with this as a note, apart from the prints.
NOTE_MARK = "\x1e"
LONGEST_NOTE = 400


class Prints(io.TextIOWrapper):
    """Nothing is buffered, so what was printed before a timeout is still shown."""

    has_printed = False
    is_muted = False

    def __init__(self) -> None:
        super().__init__(io.FileIO(1, "w", closefd=False), "utf-8", "backslashreplace", write_through=True)

    def write(self, text: str) -> int:
        if self.is_muted:
            return len(text)
        self.has_printed = True
        return super().write(text)


PRINTS = Prints()
_notes: list[str] = []


def note(text: str) -> None:
    if text[:LONGEST_NOTE] not in _notes:
        _notes.append(text[:LONGEST_NOTE])


def flush_notes() -> None:
    """Write the notes last, since the runner keeps the end of what is printed."""
    lines = "".join(f"{NOTE_MARK}{line}\n" for text in _notes for line in text.splitlines())
    _notes.clear()
    if lines and sys.__stderr__ and not sys.__stderr__.closed:
        sys.__stderr__.write(lines)
        sys.__stderr__.flush()

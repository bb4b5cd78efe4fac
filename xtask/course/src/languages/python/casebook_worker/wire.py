"""Reads and writes the runner's messages, and the JSON in them."""

from __future__ import annotations

import _json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PROTOCOL_VERSION = "2"
MAX_VALUE_BYTES = 8 << 20

quoted = _json.encode_basestring_ascii


class _Reading:
    """These are the settings that `json.loads` gives its scanner."""

    strict = True
    object_hook = None
    object_pairs_hook = None
    parse_constant = float
    parse_float = float
    parse_int = int


_settings: Any = _Reading
_scan = _json.make_scanner(_settings)

# An answer may have any number of digits. Python 3.10 gained this limit in its seventh release.
if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


def parsed(text: str) -> Any:
    """Read JSON as the runner writes it."""
    return _scan(text, 0)[0]


def message(*fields: str) -> bytes:
    """Frame a list of strings. Each string, and the list, follows its length."""
    encoded = [field.encode(errors="backslashreplace") for field in fields]
    body = b"".join(len(field).to_bytes(4, "little") + field for field in encoded)
    if len(body) > MAX_VALUE_BYTES + 1024:
        return message("refused", f"its message is longer than the limit of {MAX_VALUE_BYTES >> 20} MiB")
    return len(body).to_bytes(4, "little") + body


def write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


class Channel:
    """The worker's side of the talk with its runner. Opening it leaves stdin empty."""

    def __init__(self) -> None:
        self.requests = os.dup(0)
        self.replies = self.requests
        # A pipe goes one way on Windows, so stderr is the channel's other half there.
        if sys.platform == "win32":
            self.replies = os.dup(2)
            os.dup2(1, 2)
        empty, writer = os.pipe()
        os.close(writer)
        os.dup2(empty, 0)
        os.close(empty)

    def receive(self) -> list[str]:
        body = self._read(int.from_bytes(self._read(4), "little"))
        fields = []
        at = 0
        while at < len(body):
            end = at + 4 + int.from_bytes(body[at : at + 4], "little")
            fields.append(body[at + 4 : end].decode())
            at = end
        return fields

    def send(self, data: bytes) -> None:
        write_all(self.replies, data)

    def _read(self, count: int) -> bytes:
        parts = []
        while count:
            parts.append(os.read(self.requests, count))
            if not parts[-1]:
                raise EOFError
            count -= len(parts[-1])
        return b"".join(parts)

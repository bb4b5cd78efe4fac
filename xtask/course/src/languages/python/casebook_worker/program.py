"""Runs an implementation as a script, in a folder and with streams of the case's own."""

from __future__ import annotations

import os
import sys

from .importer import Importer
from .wire import parsed

MAX_OUTPUT_BYTES = 4 << 20
# The runner spells a byte that is no UTF-8 as this, followed by two hexadecimal digits.
ESCAPE = "\ufffd\\x"


def _bytes(text: str) -> bytes:
    first, *parts = text.split(ESCAPE)
    spelt = [first.encode()]
    for part in parts:
        is_a_byte = len(part) >= 2 and not part[:2].strip("0123456789abcdefABCDEF")
        spelt.append(bytes.fromhex(part[:2]) + part[2:].encode() if is_a_byte else (ESCAPE + part).encode())
    return b"".join(spelt)


def lay_out(folder: str, text: str) -> None:
    """Make `folder` with the case's files and stdin, and move into it."""
    given = parsed(text)
    os.mkdir(folder, 0o700)
    os.mkdir(os.path.join(folder, "work"))
    files = {os.path.join(folder, "work", name): content for name, content in given["files"].items()}
    for path, content in {**files, os.path.join(folder, "stdin"): given["stdin"]}.items():
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(_bytes(content))
    os.chdir(os.path.join(folder, "work"))


def move_in(folder: str, text: str) -> None:
    """The streams are files, so a program that reads none of its input, or asks for more, waits for nothing."""
    lay_out(folder, text)
    for descriptor, (name, mode) in enumerate([("stdin", "rb"), ("stdout", "wb"), ("stderr", "wb")]):
        with open(os.path.join(folder, name), mode) as file:
            os.dup2(file.fileno(), descriptor)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_OUTPUT_BYTES + 1, MAX_OUTPUT_BYTES + 1))


def run(importer: Importer, name: str) -> list[str]:
    """Run the script, and end the process as Python would. So open files are flushed, and threads are waited for."""
    subject = importer.subject
    source = importer.modules.get(f"{subject}.__main__", importer.modules[subject])
    script = type(sys)("__main__")
    script.__file__ = source.path
    script.__package__ = subject if importer.modules[subject].is_a_package else None
    sys.modules["__main__"] = script
    sys.argv[0] = name
    sys.stdout = sys.__stdout__
    exec(source.code(), vars(script))
    raise SystemExit

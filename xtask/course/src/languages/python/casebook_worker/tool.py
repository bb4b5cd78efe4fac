"""Carries one question from Casebook to a tool, and its answer back."""

from __future__ import annotations

import json
import os
import sys
from typing import Any

VARIABLE = "CASEBOOK_QUESTION"


def question() -> Any:
    return json.loads(os.environ.pop(VARIABLE))


def answer(value: object) -> None:
    """Write the answer as the last line of stderr, which is all that a sandbox keeps of a tool."""
    sys.stderr.write("\n" + json.dumps(value) + "\n")

"""The values that a dashboard takes and gives. The contract is in README.md."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Build:
    """One build, with its status exactly as it was reported."""

    id: int
    status: str


@dataclass(frozen=True)
class Row:
    """One build, as the dashboard shows it."""

    id: int
    label: str


@dataclass(frozen=True)
class Dashboard:
    """The rows, and the number of failures shown above them."""

    rows: list[Row]
    failed: int

LABELS = {"ok": "passed", "fail": "failed"}


def status_label(raw: str) -> str:
    """Give the label to show for the status that a build reported."""
    raw = raw.strip()
    if not raw.isascii():
        return "unknown"
    return LABELS.get(raw.lower(), "unknown")

from model import Build, Dashboard


def count_agrees_with_rows(builds: list[Build], shown: Dashboard) -> list[str]:
    """Whatever the builds were, a dashboard must not contradict itself."""
    ids = [row.id for row in shown.rows if row.label == "failed"]
    if len(ids) == shown.failed:
        return []
    return [f"`failed` is {shown.failed}, but the rows labelled failed have the ids {ids}"]

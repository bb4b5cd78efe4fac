from model import Build, Dashboard, Row

from .label import status_label


def dashboard(builds: list[Build]) -> Dashboard:
    """Give one row for each build, and the number of failures."""
    rows = [Row(build.id, status_label(build.status)) for build in builds]
    failed = len([build for build in builds if build.status == "fail"])
    return Dashboard(rows, failed)

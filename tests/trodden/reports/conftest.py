import pytest

from tests.support.runs import Runs
from trodden.reports.writing import write_reports


@pytest.fixture
def runs(tmp_path):
    return Runs(tmp_path)


@pytest.fixture
def written(tmp_path):
    """Writes a run's reports and gives their folder."""

    def write(run):
        write_reports(run, tmp_path / "out")
        return tmp_path / "out"

    return write

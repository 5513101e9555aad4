import pytest

from executor_svc.steps.readback import typing_error
from trodden_core.v1.screen_pb2 import Screen


@pytest.mark.parametrize(
    ("typed", "held", "kept"),
    [("2,75", "275", False), ("275", "2,75", False), ("2750", "$2,750.00", True)],
)
def test_a_comma_is_formatting_only_between_thousands(typed, held, kept):
    assert (typing_error(typed, typed, held, False, Screen()) is None) is kept

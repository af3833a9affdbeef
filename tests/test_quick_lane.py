from pathlib import Path

from tests.conftest import SLOW_PATHS


def test_no_slow_test_has_moved_into_the_quick_lane():
    assert [path for path in SLOW_PATHS if not (Path(__file__).parent / path).exists()] == []

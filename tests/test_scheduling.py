import pytest

from tests.support.scheduling import slow_first

SIZES = {"api": 40, "browser": 10, "contract": 3, "domain": 140, "faults": 7}
TESTS = [f"tests/{folder}/{number}" for folder, size in SIZES.items() for number in range(size)]


@pytest.mark.parametrize("workers", [1, 2, 3, 4, 12])
@pytest.mark.parametrize("tests", [TESTS, TESTS[40:53], TESTS[:3]], ids=["all", "slow", "quick"])
def test_no_test_is_lost_or_doubled(tests, workers):
    assert sorted(slow_first(tests, workers, str)) == sorted(tests)


def test_each_of_four_workers_begins_with_slow_tests():
    firsts = slow_first(TESTS, 4, str)[:: len(TESTS) // 4]
    assert firsts == ["tests/browser/0", "tests/browser/5", "tests/faults/0", "tests/contract/0"]

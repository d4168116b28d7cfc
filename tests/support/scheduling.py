"""The order of the tests under xdist, which starts each worker on an equal run of them.

The slow tests open those runs. So those that wait, for a browser or a server, do it while others compute,
and what is left to share out at the end is quick.
"""

_WAITING = ("tests/browser/",)
_SLOW = (("tests/faults/", "tests/deploy/", "tests/examples/"), ("tests/contract/",))


def slow_first(tests, workers, name_of):
    def under(folders):
        return [test for test in tests if name_of(test).startswith(folders)]

    browser, browsers = under(_WAITING), max(1, workers - len(_SLOW))
    openings = [
        browser[len(browser) * n // browsers : len(browser) * (n + 1) // browsers] for n in range(browsers)
    ]
    openings += map(under, _SLOW)
    slow = {test for opening in openings for test in opening}
    quick, ordered = [test for test in tests if test not in slow], []
    for number, opening in enumerate(openings, 1):
        room = max(0, len(tests) * number // workers - len(ordered) - len(opening))
        ordered += opening + quick[:room]
        del quick[:room]
    return ordered + quick

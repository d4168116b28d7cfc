"""Work for helper processes to do in tests. They import this module, so it imports little."""

import os

from escarmouche_domain.work.meter import charge


def pid_after(units):
    for _ in range(units // 1000):
        charge(1000)
    return os.getpid()


def niceness_after(units):
    pid_after(units)
    return os.nice(0)


def endless(started, metered=True):
    started.write_text(str(os.getpid()))
    while True:
        if metered:
            charge(100)


def other_work(units):
    return niceness_after(units)

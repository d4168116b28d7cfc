"""A child process that cannot outlive its parent, even one that is killed."""

import signal
import subprocess
from collections.abc import Sequence
from typing import Any


class Tethered:
    """A shell waits on a pipe that only the parent holds, and stops the child when that pipe closes.

    Both have a session of their own, so that Ctrl-C reaches the parent alone and it can stop them in order.
    """

    def __init__(self, command: Sequence[str], **options: Any) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True, **options)
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", 'read -r _; kill "$0"', str(self.process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    def stop(self, how: signal.Signals = signal.SIGTERM, patience: float = 30) -> int:
        self.process.send_signal(how)
        try:
            self.process.wait(patience)
        except subprocess.TimeoutExpired:
            self.process.kill()
        # Killed before its pipe closes, or it would signal a process id that may have been reused.
        self._watchdog.kill()
        self._watchdog.communicate()
        return self.process.wait()

"""Excel and OpenDocument workbooks.

A file of a few kilobytes can describe billions of cells, and a failed allocation aborts the reader's
process. So workbooks are opened by a child process with little memory and little time.
"""

import subprocess
import sys
import time
from pathlib import Path
from threading import BoundedSemaphore

import msgspec

from escarmouche_service.bands.sheets import MAX_COLUMNS, MAX_ROWS, Sheet, unreadable

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SECONDS = 30
_OPENER = Path(__file__).with_name("workbook_opener.py")
_AT_ONCE = BoundedSemaphore(2)
_ATTEMPTS = 4


class _Opening(msgspec.Struct, tag="opening"):
    name: str


class _Unopened(msgspec.Struct, tag="refusal"):
    cause: str


_decode = msgspec.json.Decoder(_Opening | Sheet | _Unopened).decode_lines


def workbook_sheets(data: bytes) -> dict[str, Sheet]:
    """The visible sheets, by name. After a sheet that ends the child, another child reads the rest."""
    sheets: dict[str, Sheet] = {}
    with _AT_ONCE:
        deadline = time.monotonic() + _SECONDS
        for _ in range(_ATTEMPTS):
            child, opening = _run_opener(data, len(sheets), deadline), None
            for line in _decode(child.stdout.rpartition(b"\n")[0]):
                if isinstance(line, _Unopened):
                    raise unreadable(line.cause)
                if isinstance(line, _Opening):
                    opening = line.name
                else:
                    sheets[opening or ""], opening = line, None
            if not child.returncode:
                return sheets
            if opening is None:
                break
            sheets[opening] = Sheet([], "is damaged, or has far more cells than a band")
    raise unreadable("the workbook is damaged, or expands to far more cells than a band needs")


def _run_opener(data: bytes, skipped: int, deadline: float) -> subprocess.CompletedProcess[bytes]:
    command = [sys.executable, "-P", str(_OPENER), *map(str, (MAX_ROWS, MAX_COLUMNS, skipped))]
    try:
        return subprocess.run(command, input=data, capture_output=True, timeout=deadline - time.monotonic())
    except subprocess.TimeoutExpired:
        raise unreadable("the workbook takes too long to open; save its band as CSV") from None

"""Excel and OpenDocument workbooks.

A file of a few kilobytes can describe billions of cells, and a failed allocation aborts the reader's
process. So workbooks are opened by a child process with little memory and little time.
"""

import subprocess
import sys
from pathlib import Path
from threading import BoundedSemaphore

import msgspec

from escarmouche_domain.documents.mistakes import printable
from escarmouche_service.bands.sheets import MAX_COLUMNS, MAX_ROWS, Row, unreadable

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SECONDS = 30
_OPENER = Path(__file__).with_name("workbook_opener.py")
_AT_ONCE = BoundedSemaphore(2)


def workbook_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets, by name."""
    command = [sys.executable, "-P", str(_OPENER), str(MAX_ROWS), str(MAX_COLUMNS)]
    try:
        with _AT_ONCE:
            child = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise unreadable("the workbook takes too long to open; save its band as CSV") from None
    if child.returncode:
        raise unreadable("the workbook is damaged, or expands to far more cells than a band needs")
    answer = msgspec.json.decode(child.stdout, type=dict[str, list[Row]] | str)
    if isinstance(answer, str):
        raise unreadable(printable(answer))
    return answer

"""A game as a file: written, read back from anywhere, and verified. See docs/logs.md."""

from escarmouche_domain.log.format import MAX_LOG_BYTES, MEDIA_TYPE, LogError
from escarmouche_domain.log.reading import Log, as_import, read_log
from escarmouche_domain.log.writing import write_log

__all__ = [
    "MAX_LOG_BYTES",
    "MEDIA_TYPE",
    "Log",
    "LogError",
    "as_import",
    "read_log",
    "write_log",
]

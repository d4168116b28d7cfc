"""The builds that are measured: this checkout, compiled and plain, and another checkout as it stands."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
_COMPILED = ROOT / "benchmarks" / ".data-compiled"


@dataclass(frozen=True)
class Build:
    python: tuple[str, ...]
    checkout: Path
    compiled: Path | None = None

    @property
    def variables(self) -> dict[str, str]:
        return {"PYTHONPATH": os.pathsep.join(str(path) for path in (self.compiled, self.checkout) if path)}


def plain() -> Build:
    return Build((sys.executable,), ROOT)


def compiled() -> Build:
    """As a wheel has it. The first time takes minutes."""
    command = [sys.executable, "-m", "scripts.compile", str(_COMPILED)]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    return Build((sys.executable,), ROOT, _COMPILED)


def other(checkout: Path) -> Build:
    """In its own environment, which `uv sync` there makes."""
    return Build((str(checkout / ".venv" / "bin" / "python"), "-B"), checkout)

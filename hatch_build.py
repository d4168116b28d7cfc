"""Compiles the busiest modules into the wheel with mypyc. With no C compiler, the wheel is plain Python.

ESCARMOUCHE_COMPILE=0 never compiles, and ESCARMOUCHE_COMPILE=1 fails rather than fall back.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return list(self.config["tools"]) if _wanted() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory(prefix="escarmouche-build-")
        if version == "editable" or not _wanted():
            return
        folder = Path(self._scratch.name)
        command = [sys.executable, "-m", "scripts.compile", str(folder)]
        if subprocess.run(command, cwd=self.root, check=False).returncode:
            if os.environ.get("ESCARMOUCHE_COMPILE") == "1":
                raise RuntimeError("The compilation failed, and ESCARMOUCHE_COMPILE=1 requires it.")
            self.app.display_warning("The compilation failed, so this wheel is plain Python.")
            return
        for library in folder.glob(f"escarmouche_*/**/*{sysconfig.get_config_var('EXT_SUFFIX')}"):
            build_data["force_include"][str(library)] = library.relative_to(folder).as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


def _wanted() -> bool:
    if (choice := os.environ.get("ESCARMOUCHE_COMPILE")) in ("0", "1"):
        return choice == "1"
    if sys.platform == "win32":  # Only setuptools can tell whether Visual C++ is there.
        return True
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")[0]
    return bool(shutil.which(compiler) or shutil.which("cc"))

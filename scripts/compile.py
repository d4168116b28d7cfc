"""`python -m scripts.compile FOLDER` copies the packages there, and compiles their busiest modules.

The wheel's build runs this. With FOLDER on PYTHONPATH, a checkout runs compiled too.
"""

import ast
import os
import shutil
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parent.parent
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
_WHEEL = _PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
_STRUCT_BASES = {"Struct", "Value"}


def modules(folder: Path) -> list[str]:
    """Those that pyproject.toml lists, but for any that defines a msgspec struct, which mypyc would break."""
    listed = {path for pattern in _WHEEL["hooks"]["custom"]["modules"] for path in folder.glob(pattern)}
    return sorted(path.relative_to(folder).as_posix() for path in listed if _compilable(path))


def _compilable(path: Path) -> bool:
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    structs = [c for c in classes if c.keywords or _STRUCT_BASES & {ast.unparse(base) for base in c.bases}]
    return not structs and any(isinstance(node, ast.FunctionDef) for node in nodes)


def build(folder: Path) -> None:
    from mypyc.build import mypycify
    from setuptools import setup

    for package in _WHEEL["packages"]:
        copy = folder / Path(package).name
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(ROOT / package, copy, ignore=shutil.ignore_patterns("__pycache__"))
    os.chdir(folder)
    with TemporaryDirectory() as scratch:
        extensions: list[Any] = mypycify(
            [
                "--ignore-missing-imports",
                "--follow-imports=silent",
                f"--cache-dir={scratch}",
                *modules(folder),
            ],
            opt_level="1",
            debug_level="0",
            group_name="escarmouche_domain.native",
            target_dir=scratch,
        )
        for extension in extensions if sys.platform != "win32" else ():
            # A fused multiply-add rounds once where Python rounds twice, and games would differ on Arm.
            extension.extra_compile_args += ["-ffp-contract=off", "-fvisibility=hidden", "-w"]
        arguments = ["-q", "build_ext", "-b", str(folder), "-t", scratch]
        setup(name="escarmouche", packages=[], ext_modules=extensions, script_args=arguments)


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())

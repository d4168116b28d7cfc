"""`python -m scripts.compile FOLDER` copies the packages there, and compiles their busiest modules.

The wheel's build runs this. With FOLDER on PYTHONPATH, a checkout runs compiled too.
"""

import ast
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import setup

ROOT = Path(__file__).parent.parent
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
_WHEEL = _PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]
_DOMAIN = "escarmouche_domain"


def libraries(domain: Path) -> dict[str, list[Path]]:
    """The modules that pyproject.toml lists for each library, but for those that mypyc would break."""
    return {
        name: sorted({path for pattern in patterns for path in domain.glob(pattern) if _compilable(path)})
        for name, patterns in _WHEEL["hooks"]["custom"]["libraries"].items()
    }


def _compilable(path: Path) -> bool:
    """It has functions, and no msgspec struct but a `Transient`."""
    if path.name == "__init__.py":  # Compiled, it could not import the plain modules beside it.
        return False
    nodes = list(ast.walk(ast.parse(path.read_bytes())))
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            bases = [ast.unparse(base) for base in node.bases]
            if "Struct" in bases or (node.keywords and bases != ["Transient"]):
                return False
    return any(isinstance(node, ast.FunctionDef) for node in nodes)


def build(folder: Path) -> None:
    """A second build in the same folder compiles only the libraries that changed."""
    for package in _WHEEL["packages"]:
        copy = folder / Path(package).name
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(ROOT / package, copy, ignore=shutil.ignore_patterns("__pycache__"))
    os.chdir(folder)
    shutil.rmtree(".build/mypy", ignore_errors=True)  # mypyc can crash on what it kept of an earlier build.
    groups: list[tuple[list[str], str | None]] = [
        ([str(path) for path in paths], f"{_DOMAIN}.{name}_library")
        for name, paths in libraries(Path(_DOMAIN)).items()
    ]
    extensions: list[Any] = mypycify(
        [
            "--follow-imports=silent",
            "--cache-dir=.build/mypy",
            *[path for paths, _ in groups for path in paths],
        ],
        separate=groups,
        opt_level="1",  # Higher levels take longer, and the time goes to calls into Python anyway.
        debug_level="0",
        target_dir=".build/c",
    )
    # A fused multiply-add rounds once where Python rounds twice, so games would differ on Arm.
    flags = ["/fp:strict"] if sys.platform == "win32" else ["-ffp-contract=off", "-w"]
    for extension in extensions:
        extension.extra_compile_args = extension.extra_compile_args + flags
    options = ["--build-lib=.build/lib", "--build-temp=.build/objects", f"--parallel={os.cpu_count() or 1}"]
    setup(packages=[], ext_modules=extensions, script_args=["--quiet", "build_ext", *options])
    for extension in extensions:
        library = extension.name.replace(".", "/") + sysconfig.get_config_var("EXT_SUFFIX")
        shutil.copy(Path(".build/lib", library), library)
    # Some code compiles and then fails on import. It is better found now, while a wheel can still be plain.
    modules = [extension.name for extension in extensions]
    subprocess.run([sys.executable, "-B", "-c", f"import {_DOMAIN}.bots, {', '.join(modules)}"], check=True)


if __name__ == "__main__":
    build(Path(sys.argv[1]).resolve())

"""The source stays easy to find one's way in. These tests read it, and import none of it."""

import re
from collections import Counter, defaultdict
from pathlib import Path

ROOT = Path(__file__).parent.parent
MODULES = sorted(ROOT.glob("*/escarmouche_*/**/*.py"))
MAX_MODULES = 16
# Many times quicker than parsing, and the formatter keeps each class statement in this form.
CLASS_NAME = re.compile(r"^ *class (\w+)[(:\[]", re.MULTILINE)


def test_every_package_is_read():
    assert {module.relative_to(ROOT).parts[0] for module in MODULES} >= {
        "domain",
        "messages",
        "service",
        "api",
    }


def test_no_folder_has_too_many_modules():
    sizes = Counter(
        str(module.parent.relative_to(ROOT)) for module in MODULES if module.name != "__init__.py"
    )
    crowded = {folder: size for folder, size in sizes.items() if size > MAX_MODULES}
    assert not crowded, f"Split these into folders of at most {MAX_MODULES} modules: {crowded}"


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for module in MODULES:
        for name in CLASS_NAME.findall(module.read_text(encoding="utf-8")):
            homes[name].append(str(module.relative_to(ROOT)))
    shared = {name: modules for name, modules in homes.items() if len(modules) > 1}
    assert not shared, f"Give each of these classes a name of its own: {shared}"

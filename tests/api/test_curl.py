import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.servers import PATIENCE, environment

PAGE = (Path(__file__).parents[2] / "docs" / "curl.md").read_text("utf-8")


def blocks(language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))


@pytest.mark.skipif(not all(map(shutil.which, ("bash", "curl", "jq"))), reason="install bash, curl and jq")
def test_the_walk_through_prints_what_the_page_says(service, tmp_path):
    shell = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", blocks("sh")],
        cwd=tmp_path,
        env=environment(URL=service.url, no_proxy="*"),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert (shell.returncode, shell.stderr) == (0, "")
    assert shell.stdout == blocks("text")
    assert "Ada" in (tmp_path / "story.txt").read_text("utf-8")

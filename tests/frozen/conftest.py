import gzip
import json
from functools import cache

import pytest

from scripts.releases import RELEASES
from tests.support.logs import FROZEN


class FrozenRelease:
    def __init__(self, version):
        self.folder = FROZEN / f"release-{version}"
        self.backup = self.folder / "backup.jsonl.gz"
        self.read = cache(
            lambda name: json.loads(gzip.decompress((self.folder / f"{name}.json.gz").read_bytes()))
        )


@pytest.fixture(scope="session", params=[release.version for release in RELEASES])
def release(request):
    return FrozenRelease(request.param)

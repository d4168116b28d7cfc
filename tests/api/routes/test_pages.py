import re

import pytest

from tests.support.api import problem_in


@pytest.mark.parametrize("page", ["/", "/docs"])
def test_a_page_loads_only_our_own_files_under_a_strict_policy(http, page):
    response = http.get(page)
    policy = response.headers["content-security-policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    files = re.findall(r"<(?:link|script)[^>]+(?:href|src)=\"(?!data:)([^\"]+)", response.text)
    assert files
    for file in files:
        url = response.url.join(file)
        assert url.netloc == http.base_url.netloc
        assert http.get(url).status_code == 200


def test_an_unchanged_file_is_not_sent_again(http):
    assert http.get("/", headers={"If-None-Match": http.head("/").headers["etag"]}).status_code == 304


@pytest.mark.parametrize(
    "path", ["/table/..%2Fapp.py", "/table/%2E%2E/contract/static/reference.css", "/docs/x"]
)
def test_nothing_else_of_the_package_is_served(http, path):
    problem_in(http.get(path), 404, "route_not_found")


def test_the_reference_has_every_operation_and_no_broken_link(http):
    page = http.get("/docs").text
    anchors = re.findall(r" id='([^']+)'", page)
    paths = http.get("/openapi.json").json()["paths"]
    assert len(anchors) == len(set(anchors))
    assert {operation["operationId"] for path in paths.values() for operation in path.values()} <= set(
        anchors
    )
    assert set(re.findall(r"href='#([^']+)'", page)) <= set(anchors)

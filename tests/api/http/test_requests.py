"""What holds for every request: errors, ids, sizes and CORS."""

import socket

import pytest

from escarmouche_api.validation.problems import problem_of
from escarmouche_api.validation.sizes import MAX_BODY_BYTES, MAX_COMMAND_BYTES, MAX_HEAD_BYTES
from tests.support.api import bearer, body_of, problem_in
from tests.support.servers import PATIENCE

ORIGIN = {"Origin": "https://front.example"}


def test_errors_outside_any_route_are_problems_too(http, duel):
    problem_in(http.get("/v2"), 404, "route_not_found")
    problem_in(http.get("/v1/games/%00%0A"), 404, "game_not_found")
    problem_in(duel.get("/live"), 426, "websocket_needed")
    problem_in(duel.get("/timeline", page=2), 400, "invalid_request")
    problem_in(duel.get(headers={"Authorization": duel.host}), 401, "malformed_authorization")
    wrong = http.put(duel.path)
    problem_in(wrong, 405, "method_not_allowed")
    assert "GET" in wrong.headers["allow"]


def test_what_is_not_http_gets_a_problem_too(service):
    with socket.create_connection(("127.0.0.1", service.port), PATIENCE) as connection:
        connection.sendall(b"good morning\r\n\r\n")
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 400")
    assert b'"code":"invalid_http"' in answer


def test_headers_are_bounded_for_each_request_of_a_connection(http):
    for _ in range(3):
        body_of(http.get("/health/live", headers={"Cookie": "x" * (MAX_HEAD_BYTES // 2)}))
    problem_in(http.get("/health/live", headers={"Cookie": "x" * MAX_HEAD_BYTES}), 431, "headers_too_large")


def test_a_client_that_offers_http_2_keeps_its_body(http):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}
    created = http.post("/v1/games", json={"seats": 3}, headers=offer)
    assert body_of(http.get(created.headers["location"]))["settings"]["seats"] == 3


def test_a_fault_of_ours_is_logged_and_shows_only_the_request_id(caplog):
    problem = problem_of(KeyError("an internal name"), "en", "request-42")
    assert problem.status == 500
    assert "request-42" in problem.detail
    assert "internal name" not in problem.detail
    assert "internal name" in caplog.text


def test_a_body_is_taken_up_to_its_limit_and_no_further(http, duel):
    body_of(http.post("/v1/games", content=b"{}".ljust(MAX_BODY_BYTES)), 201)
    problem_in(http.post("/v1/games", content=b"[]".ljust(MAX_BODY_BYTES)), 400, "invalid_request")
    problem_in(http.post("/v1/games", content=b"{}".ljust(MAX_BODY_BYTES + 1)), 413, "too_large")
    chunks = (b" " * 1024 for _ in range(MAX_COMMAND_BYTES // 1024 + 1))
    problem_in(
        http.post(f"{duel.path}/commands", content=chunks, headers=bearer(duel.host)), 413, "too_large"
    )


@pytest.mark.parametrize(("given", "kept"), [("edge-0123456789", True), ("a b\t", False)])
def test_a_sound_request_id_is_kept_and_any_other_replaced(http, given, kept):
    answered = http.get("/health/live", headers={"X-Request-Id": given.strip()}).headers["x-request-id"]
    assert (answered == given) == kept
    assert answered.replace("-", "").isalnum()


def test_a_page_on_another_origin_can_play_out_of_the_box(http, duel):
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    preflight = http.options(f"{duel.path}/commands", headers=ORIGIN | asked)
    assert preflight.status_code == 204
    assert preflight.headers["access-control-allow-headers"] == "authorization"
    assert "POST" in preflight.headers["access-control-allow-methods"]
    for answer in (preflight, duel.get(headers=ORIGIN), http.get("/nowhere", headers=ORIGIN)):
        assert answer.headers["access-control-allow-origin"] == "*"
        assert "ETag" in answer.headers["access-control-expose-headers"]

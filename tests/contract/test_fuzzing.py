"""Schemathesis, with every check and phase, against a live service with real games and tokens."""

import os
import random
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import pytest
import schemathesis
from schemathesis.engine import Status, events, from_schema

from tests.support.api import DUEL, RemoteGame, client_of
from tests.support.servers import Service

SEED = 2718
STRANGER = "Bearer of-no-game"
CONTRACT = Path(__file__).parents[2] / "openapi" / "openapi.json"
FILE_ROUTES = ("importLog", "uploadPack", "checkBand")
FILE_TYPES = (
    "application/octet-stream",
    "application/x-ndjson",
    "application/toml",
    "text/csv",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "application/vnd.oasis.opendocument.spreadsheet",
)
# No 5xx, and no 400 but for a file, whose content no schema can describe.
FAIR_ANSWERS = ["2xx", "304", "401", "403", "404", "409"]
# A list that is longer than its schema allows may also be too large to read.
REJECTIONS = ["400", "401", "403", "404", "405", "409", "413"]
CONFIG = {
    "seed": SEED,
    "suppress-health-check": ["all"],
    "request-timeout": 120,
    "generation": {"max-examples": 15, "database": "none", "no-shrink": True},
    "checks": {
        "enabled": True,
        "positive_data_acceptance": {"expected-statuses": FAIR_ANSWERS},
        "negative_data_rejection": {"expected-statuses": REJECTIONS},
    },
    "operations": [
        # That check repeats a request without its token, by when the game is gone.
        {"include-operation-id": "deleteGame", "checks": {"ignored_auth": {"enabled": False}}},
    ]
    + [
        {
            "include-operation-id": operation,
            "checks": {"positive_data_acceptance": {"expected-statuses": [*FAIR_ANSWERS, "400"]}},
        }
        for operation in FILE_ROUTES
    ],
}


@schemathesis.serializer(*FILE_TYPES)
def as_file(context, value):
    return value if isinstance(value, bytes) else str(value).encode(errors="replace")


class Stranger:
    """A token of no game, for the usher to replace."""

    def get(self, case, context):
        return STRANGER

    def set(self, case, data, context):
        case.headers["Authorization"] = data


class Usher:
    """Shows most generated requests to a real game, with the token and names that take them to the rules."""

    def __init__(self, http):
        self.http = http
        self.rng = random.Random(SEED)
        self.games = {}
        self.duel = self._new_duel()
        self.lobby = self._new_lobby()
        self.group = http.post("/v1/groups").json()
        RemoteGame.create(http, **DUEL, group=self.group["token"], labels=["final"], delay=60)
        self.log = self.duel.get("/log").text

    def before_call(self, case):
        operation = operation_of(case)
        fair = case.meta is None or case.meta.generation.mode.is_positive
        if case.path.startswith("/v1/games/{id}"):
            self._seat(case, operation)
        if case.path.startswith("/v1/groups/{id}"):
            self._admit(case)
        if fair and "Idempotency-Key" in case.headers and self.rng.random() < 0.9:
            case.headers["Idempotency-Key"] = f"{self.rng.getrandbits(128):032x}"
        if fair and "pack" in case.query and self.rng.random() < 0.9:
            case.query["pack"] = "starter"
        if fair and operation == "createGame" and isinstance(case.body, dict) and self.rng.random() < 0.5:
            for name in ("pack", "scenario", "territory"):
                case.body.pop(name, None)
        if fair and operation == "createGame" and isinstance(case.body, dict) and case.body.get("group"):
            case.body["group"] = self.group["token"]
        if fair and operation == "importLog" and self.rng.random() < 0.5:
            case.body = self.log
        if fair and operation in ("sendCommand", "previewCommand") and self.rng.random() < 0.8:
            self._aim(case.body)

    def after_call(self, case, response):
        if response.status_code == 201 and operation_of(case) in ("createGame", "forkGame", "importLog"):
            self._know(RemoteGame(self.http, response.json()))
        if response.status_code == 200 and operation_of(case) == "sendCommand":
            self.duel = self._new_duel()
        if response.status_code == 201 and operation_of(case) == "joinGame":
            self.lobby = self._new_lobby()

    def _seat(self, case, operation):
        game = self.games.get(str(case.path_parameters.get("id")))
        # Only the stateful phase builds on a game that it made.
        if game is None or case.meta.phase.name != "stateful":
            if self.rng.random() < 0.05:
                return
            game = self.lobby if operation == "joinGame" else self.duel
            game = self._new_lobby() if operation == "deleteGame" else game
            case.path_parameters["id"] = game.id
        # A token that the fuzzer made up, or left out, is meant to be refused.
        if case.headers.get("Authorization") == STRANGER:
            as_host = operation == "joinGame" or not game.seats or self.rng.random() < 0.15
            case.headers["Authorization"] = f"Bearer {game.host if as_host else game.seats[0]}"

    def _admit(self, case):
        if self.rng.random() < 0.95:
            case.path_parameters["id"] = self.group["id"]
        if case.headers.get("Authorization") == STRANGER:
            token = self.group["token" if self.rng.random() < 0.8 else "spectator_token"]
            case.headers["Authorization"] = f"Bearer {token}"

    def _aim(self, envelope):
        for guard in ("expected_seq", "decision", "idempotency_key"):
            envelope.pop(guard, None)
        if self.rng.random() < 0.8:
            envelope["roll_rest"] = True
            envelope.pop("dice", None)
            envelope.pop("cards", None)
        command = envelope["command"]
        names = {"fighter": "ada", "figure": "bo", "target": "bo", "weapon": "sling"}
        command.update({field: name for field, name in names.items() if field in command})

    def _new_duel(self):
        duel = self._know(RemoteGame.create(self.http, refereed=True, chance="table", **DUEL))
        duel.do(duel.seats[0], "activate", fighter="ada")
        return duel

    def _new_lobby(self):
        return self._know(RemoteGame.create(self.http))

    def _know(self, game):
        return self.games.setdefault(game.id, game)


def operation_of(case):
    return case.operation.definition.raw["operationId"]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Its own service, since fuzzed games leave bots and clocks running."""
    with Service(tmp_path_factory.mktemp("fuzzed")) as service, client_of(service) as http:
        config = schemathesis.Config.from_dict(CONFIG | {"base-url": service.url})
        # From the committed file, since the route that a contract is loaded from would be left out.
        schema = schemathesis.openapi.from_path(CONTRACT, config=config)
        schema.auth(refresh_interval=None)(Stranger)
        usher = Usher(http)
        schemathesis.hook("before_call")(lambda context, case, kwargs: usher.before_call(case))
        schemathesis.hook("after_call")(lambda context, case, response: usher.after_call(case, response))
        try:
            # Or `requests` would search the environment for proxies before each of thousands of calls.
            with patch.dict(os.environ, no_proxy="127.0.0.1"):
                happened = list(from_schema(schema).execute())
        finally:
            schemathesis.hooks.unregister_all()
        return schema, happened, service.output


def answers(happened):
    for event in happened:
        if isinstance(event, events.ScenarioFinished):
            for id, interaction in event.recorder.interactions.items():
                if interaction.response:
                    yield event.phase.name, event.recorder.cases[id].value, interaction.response


@pytest.mark.timeout(1200)
def test_the_service_holds_to_its_contract(run):
    schema, happened, log = run
    troubles = [
        f"{check.name}: {check.failure_info.failure}\n{check.failure_info.code_sample[:1500]}"
        for event in happened
        if isinstance(event, events.ScenarioFinished)
        for checks in event.recorder.checks.values()
        for check in checks
        if check.failure_info
    ]
    troubles += [repr(e.value) for e in happened if isinstance(e, events.NonFatalError)]
    troubles += [repr(e.exception) for e in happened if isinstance(e, events.FatalError)]
    assert not troubles, "\n\n".join(troubles)
    assert '"level":"error"' not in log

    phases = {
        e.phase.name.name
        for e in happened
        if isinstance(e, events.PhaseFinished) and e.status == Status.SUCCESS
    }
    assert phases >= {"EXAMPLES", "COVERAGE", "FUZZING", "STATEFUL_TESTING"}

    served = [(phase, case) for phase, case, response in answers(happened) if response.status_code < 300]
    operations = {op["operationId"] for path in schema.raw_schema["paths"].values() for op in path.values()}
    assert {
        operation_of(case) for _, case in served if case.method == case.operation.method.upper()
    } == operations

    assert len({operation_of(case) for phase, case in served if phase == "STATEFUL_TESTING"}) >= 3

    fuzzed = Counter(
        case.body["command"]["type"]
        for phase, case in served
        if operation_of(case) == "sendCommand" and case.method == "POST" and phase != "EXAMPLES"
    )
    assert len(fuzzed) >= 5, fuzzed

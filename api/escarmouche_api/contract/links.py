"""Which answer leads to which request."""

from escarmouche_api.contract.schemas import JsonObject

_READS = ("getView", "listEvents", "listUpdates", "getTimeline", "getGamePack", "exportLog", "forkGame")
_ANALYSES = ("getStandings", "getHints", "getReview")
_PLAYS = ("getOptions", "previewCommand", "sendCommand")
_NEW_ID = {"id": "$response.body#/id"}
_SAME_ID = {"id": "$request.path.id"}


def _to(operations: tuple[str, ...], parameters: dict[str, str], **body: str) -> JsonObject:
    return {
        operation: {"operationId": operation}
        | ({"parameters": parameters} if parameters else {})
        | ({"requestBody": body} if body else {})
        for operation in operations
    }


LINKS: dict[str, JsonObject] = {
    "createGame": _to(_READS + _PLAYS + _ANALYSES, _NEW_ID)
    | _to(("joinGame",), _NEW_ID, invite="$response.body#/invite"),
    "listGames": _to(("getView",), {"id": "$response.body#/games/0/id"}),
    "joinGame": _to(("getView", "getOptions"), _SAME_ID),
    "getOptions": _to(
        ("previewCommand", "sendCommand"), _SAME_ID, command="$response.body#/options/0/command"
    ),
    "sendCommand": _to(("getOptions",), _SAME_ID)
    | _to(("getView",), _SAME_ID | {"at": "$response.body#/seq"}),
    "forkGame": _to(("getView", *_PLAYS), _NEW_ID),
    "importLog": _to(_READS + _ANALYSES, _NEW_ID),
    "createGroup": _to(("getGroup", "listGroupGames", "listNotices", "exportGroup"), _NEW_ID)
    | _to(("createGame",), {}, group="$response.body#/token"),
    "listPacks": _to(("getPack",), {"id": "$response.body#/default"}),
    "uploadPack": _to(("getPack",), _NEW_ID) | _to(("createGame",), {}, pack="$response.body#/id"),
}

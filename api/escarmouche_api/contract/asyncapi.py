"""The AsyncAPI document of the socket, from the same types as the OpenAPI one."""

from typing import Any, get_args

from escarmouche_api.contract import examples
from escarmouche_api.contract.openapi import EVOLUTION, about
from escarmouche_api.contract.prose import paragraphs
from escarmouche_api.contract.schemas import JsonObject, Schemas
from escarmouche_api.socket.session import AUTHENTICATION_SECONDS
from escarmouche_api.validation.group_queries import GroupLiveQuery
from escarmouche_api.validation.queries import LiveQuery
from escarmouche_api.validation.sizes import MAX_COMMAND_BYTES
from escarmouche_messages.frames import ClientFrame, ServiceFrame
from escarmouche_messages.groups import GroupHeartbeat, Notice
from escarmouche_service.live.publisher import HEARTBEAT_SECONDS

CLOSE_CODES = {
    1007: "A text frame was not UTF-8.",
    1009: f"A frame was over {MAX_COMMAND_BYTES // 1024} KiB.",
    1012: "The worker is stopping. Reconnect with your cursor.",
    4400: "The query string or the first frame is invalid.",
    4401: "A token is missing or unknown, or the host has replaced it.",
    4403: "The token, or the page's origin, is not allowed here.",
    4404: "There is no such game or group.",
    4408: f"No `authenticate` came within {AUTHENTICATION_SECONDS} s, or you read too slowly. "
    "Reconnect with your cursor.",
    4429: "This address has too many sockets or requests. Reconnect after `retry_after` seconds.",
    4500: "A fault of the service. Reconnect with your cursor.",
    4503: "The store is away. Reconnect with your cursor after `retry_after` seconds.",
}
_GROUP_CLOSE_CODES = {4409: "No notice has your cursor, as after a restore. Reconnect from 0."}
_INTRODUCTION = (
    "Every frame is JSON text with a `type`. A new connection gets a `snapshot`, then one `update` for each "
    "command. To resume, connect with the `after` and `commit` of the last frame that you applied: you get "
    "what you missed, or a `snapshot` if that cursor is not of this game's history.",
    "Tokens never go in the URL. Connect with `?auth=1` and send `authenticate` to see as a seat, to watch a "
    "private game or to play. Commands are answered in the order sent.",
    f"A quiet game sends a `heartbeat` every {HEARTBEAT_SECONDS:.0f} s, so a minute of silence means that "
    "the connection is dead. Before it closes with a code of 4000 plus an HTTP status, the service sends an "
    "`error`.",
    "A group's socket needs its token. It sends a `notice` for each command in any of the group's games, "
    "from the first or from the cursor `after`, and takes no commands.",
    EVOLUTION,
)
_FOLLOW = "Follow the game.", "Keep the snapshot's view, and apply each update's patch to it."
_AUTHENTICATE = "Say who is watching.", "Send it first, on a socket opened with `?auth=1`."
_PLAY = "Send a command.", "It needs a seat's token or the host's, and follows the same rules as over HTTP."
_PING = "Check the connection.", "The answer says where the game stands."
_FOLLOW_GROUP = "Follow a group's games.", "Keep the last notice's `cursor`, to resume from it."
_AUTHENTICATE_GROUP = "Give the group's token.", "Send it first, on a socket opened with `?auth=1`."
_PING_GROUP = "Check the connection.", "The answer follows all the notices so far."


def asyncapi_document() -> JsonObject:
    schemas = Schemas(bodies=get_args(ClientFrame))
    messages = dict(_message(frame, schemas.answer(frame)) for frame in get_args(ServiceFrame))
    messages |= dict(_message(frame, schemas.request(frame)) for frame in get_args(ClientFrame))
    live = _channel("game", schemas.parameters(LiveQuery), CLOSE_CODES, *messages)
    codes = dict(sorted((CLOSE_CODES | _GROUP_CLOSE_CODES).items()))
    names = "notice", "group_heartbeat", "error", "authenticate", "ping"
    group = _channel("group", schemas.parameters(GroupLiveQuery), codes, *names)
    messages |= dict(_message(frame, schemas.answer(frame)) for frame in (Notice, GroupHeartbeat))
    return {
        "asyncapi": "3.0.0",
        "info": about("Escarmouche live feed", *_INTRODUCTION),
        "defaultContentType": "application/json",
        "servers": {"local": {"host": "127.0.0.1:8000", "protocol": "ws"}},
        "channels": {"live": live, "group": group},
        "operations": {
            "follow": _operation("send", _FOLLOW, "snapshot", "update", "heartbeat", "error"),
            "authenticate": _operation("receive", _AUTHENTICATE, "authenticate"),
            "play": _operation("receive", _PLAY, "command") | {"reply": _frames("result", "error")},
            "ping": _operation("receive", _PING, "ping") | {"reply": _frames("heartbeat")},
            "followGroup": _operation(
                "send", _FOLLOW_GROUP, "notice", "group_heartbeat", "error", on="group"
            ),
            "authenticateGroup": _operation("receive", _AUTHENTICATE_GROUP, "authenticate", on="group"),
            "pingGroup": _operation("receive", _PING_GROUP, "ping", on="group")
            | {"reply": _frames("group_heartbeat", on="group")},
        },
        "components": {
            "messages": messages,
            "schemas": {name: _in_dialect(schema) for name, schema in sorted(schemas.components.items())},
        },
    }


def _channel(subject: str, parameters: JsonObject, codes: dict[int, str], *names: str) -> JsonObject:
    query = {"type": "object", "properties": parameters, "additionalProperties": False}
    return {
        "address": f"/v1/{subject}s/{{id}}/live",
        "parameters": {"id": {"description": f"The {subject}'s id."}},
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in names},
        "bindings": {"ws": {"method": "GET", "query": query, "bindingVersion": "0.1.0"}},
        "x-close-codes": {str(code): meaning for code, meaning in codes.items()},
    }


def _message(frame: Any, payload: JsonObject) -> tuple[str, JsonObject]:
    name = "group_heartbeat" if frame is GroupHeartbeat else frame.__struct_config__.tag
    message = {"name": name, "summary": " ".join(paragraphs(frame.__doc__)), "payload": payload}
    if "request_id" in frame.__struct_fields__:
        message["correlationId"] = {"location": "$message.payload#/request_id"}
    if name in examples.FRAMES:
        message["examples"] = [{"payload": examples.FRAMES[name]}]
    return name, message


def _operation(action: str, text: tuple[str, str], *names: str, on: str = "live") -> JsonObject:
    return {"action": action, "summary": text[0], "description": text[1], **_frames(*names, on=on)}


def _frames(*names: str, on: str = "live") -> JsonObject:
    channel = f"#/channels/{on}"
    return {
        "channel": {"$ref": channel},
        "messages": [{"$ref": f"{channel}/messages/{name}"} for name in names],
    }


def _in_dialect(schema: JsonObject) -> JsonObject:
    """AsyncAPI's discriminator is another thing than OpenAPI's. Each member's `const` tag is enough."""
    return {key: value for key, value in schema.items() if key != "discriminator"}

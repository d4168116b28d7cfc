"""The page at /docs: both contracts as one plain document, which needs no script and no network."""

import json
import re
from collections.abc import Iterable
from html import escape

from escarmouche_api.contract.schemas import PREFIX, JsonObject

_BOUNDS = (
    ("minimum", "≥ {}"),
    ("maximum", "≤ {}"),
    ("exclusiveMaximum", "< {}"),
    ("maxLength", "up to {} characters"),
    ("minItems", "at least {}"),
    ("maxItems", "up to {} items"),
    ("pattern", "matches {}"),
)
_GLANCE = 40


class Reference:
    def __init__(self, openapi: JsonObject, asyncapi: JsonObject) -> None:
        self._http, self._socket = openapi, asyncapi
        self._schemas: JsonObject = asyncapi["components"]["schemas"] | openapi["components"]["schemas"]
        self._operations = [
            (method.upper(), path, operation)
            for path, methods in openapi["paths"].items()
            for method, operation in methods.items()
        ]

    def page(self) -> str:
        info = self._http["info"]
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            '<title>Escarmouche API</title><link rel="icon" href="data:,">'
            '<link rel="stylesheet" href="/docs/reference.css">'
            f"<nav>{self._contents()}</nav><main><h1>Escarmouche API <small>{info['version']}</small></h1>"
            f"{_prose(info['description'])}<p><a href='/openapi.json'>openapi.json</a> · "
            "<a href='/asyncapi.json'>asyncapi.json</a> · <a href='/'>the table</a></p>"
            f"{''.join(map(self._chapter, self._http['tags']))}{self._feed()}{self._errors()}"
            f"<h2 id='types'>Types</h2>{''.join(map(self._type, sorted(self._schemas)))}</main></html>"
        )

    def _contents(self) -> str:
        links = []
        for tag in self._http["tags"]:
            links.append(f"<a class='chapter' href='#{tag['name']}-routes'>{tag['name']}</a>")
            links += [
                f"<a href='#{operation['operationId']}'>{_badge(method)}{path.removeprefix('/v1')}</a>"
                for method, path, operation in self._tagged(tag)
            ]
        ends = {
            "feed": "Live feed",
            "errors": "Errors",
            "types": "Types",
            "Command": "Commands",
            "Event": "Events",
        }
        return "".join(links + [f"<a class='chapter' href='#{at}'>{title}</a>" for at, title in ends.items()])

    def _tagged(self, tag: JsonObject) -> list[tuple[str, str, JsonObject]]:
        return [entry for entry in self._operations if entry[2]["tags"] == [tag["name"]]]

    def _chapter(self, tag: JsonObject) -> str:
        routes = "".join(self._route(*entry) for entry in self._tagged(tag))
        return f"<h2 id='{tag['name']}-routes'>{tag['name']}</h2>{_prose(tag['description'])}{routes}"

    def _route(self, method: str, path: str, operation: JsonObject) -> str:
        text = _prose(operation.get("description", ""))
        if any("token" in way for way in operation["security"]):
            need = "optional" if {} in operation["security"] else "required"
            text += _prose(f"`Authorization: Bearer TOKEN` is {need}.")
        parameters = [parameter for parameter in operation.get("parameters", ()) if parameter["in"] != "path"]
        text += _table(
            (
                f"<code>{'?' * (p['in'] == 'query')}{p['name']}</code>",
                _shape(p["schema"]),
                _inline(p["description"]),
            )
            for p in parameters
        )
        samples = ""
        if body := operation.get("requestBody"):
            kinds = ", ".join(f"<code>{kind}</code>" for kind in body["content"])
            content = body["content"].get("application/json", {})
            text += (
                f"<h4>Body</h4><p>{kinds}. {body['description']}</p>{self._fields(content.get('schema', {}))}"
            )
            samples += "".join(_sample(name, e["value"]) for name, e in content.get("examples", {}).items())
        (status, success), *others = operation["responses"].items()
        kind, content = next(iter(success.get("content", {"no body": {}}).items()))
        shape = _shape(content["schema"]) if kind == "application/json" else f"<code>{kind}</code>"
        rows = [(f"<b>{status}</b>", shape)]
        rows += [(code, _inline(other["description"])) for code, other in others if "description" in other]
        plain = ", ".join(code for code, other in others if "description" not in other)
        text += f"<h4>Answers</h4>{_table([*rows, ('Also', f'<a href=#errors>{plain}</a>')])}"
        if "example" in content:
            samples += _sample(f"answer {status}", content["example"])
        title = f"{_badge(method)}<code>{escape(path)}</code>"
        return _card(
            operation["operationId"],
            title,
            f"<p class='lead'>{escape(operation['summary'])}</p>{text}",
            samples,
        )

    def _channel(self, name: str, channel: JsonObject) -> str:
        query = channel["bindings"]["ws"]["query"]["properties"]
        text = _table(
            (f"<code>?{key}</code>", _shape(s), _inline(s["description"])) for key, s in query.items()
        )
        codes = _table((code, _inline(meaning)) for code, meaning in channel["x-close-codes"].items())
        title = f"{_badge('WS')}<code>{channel['address']}</code>"
        return _card(name, title, f"{text}<h4>Close codes</h4>{codes}")

    def _feed(self) -> str:
        cards = [self._channel(name, channel) for name, channel in self._socket["channels"].items()]
        for name, message in self._socket["components"]["messages"].items():
            sent = "additionalProperties" in self._resolved(message["payload"])
            title = f"{_badge('SEND' if sent else 'READ')}<code>{name}</code>"
            samples = "".join(_sample(name, example["payload"]) for example in message.get("examples", ()))
            cards.append(_card(f"{name}-frame", title, self._fields(message["payload"]), samples))
        return f"<h2 id='feed'>Live feed</h2>{_prose(self._socket['info']['description'])}{''.join(cards)}"

    def _errors(self) -> str:
        responses = self._http["components"]["responses"].values()
        examples = [(next(iter(r["content"].values()))["example"], r["description"]) for r in responses]
        table = _table((f"<b>{example['status']}</b>", _inline(meaning)) for example, meaning in examples)
        fields = self._fields({"$ref": f"{PREFIX}Problem"})
        card = _card(
            "problem", "<code>application/problem+json</code>", table + fields, _sample("400", examples[0][0])
        )
        return f"<h2 id='errors'>Errors</h2>{card}"

    def _type(self, name: str) -> str:
        schema = self._schemas[name]
        if "oneOf" not in schema:
            return _card(name, name, self._fields(schema))
        rows = []
        for member in schema["oneOf"]:
            resolved = self._resolved(member)
            tag = next(iter(resolved["properties"].values()))
            rows.append((_shape(tag), _shape(member), _inline(resolved.get("description", ""))))
        return _card(name, name, _table(rows))

    def _fields(self, schema: JsonObject) -> str:
        schema = self._resolved(schema)
        required = schema.get("required", ())
        return _prose(schema.get("description", "")) + _table(
            (
                f"<code>{name}</code>{'' if name in required else '<i title=optional>?</i>'}",
                _shape(field),
                _notes(field),
            )
            for name, field in schema.get("properties", {}).items()
        )

    def _resolved(self, schema: JsonObject) -> JsonObject:
        found: JsonObject = self._schemas[schema["$ref"].removeprefix(PREFIX)] if "$ref" in schema else schema
        return found


def _shape(schema: JsonObject) -> str:
    if "$ref" in schema:
        name = schema["$ref"].removeprefix(PREFIX)
        return f"<a href='#{name}'>{name}</a>"
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(map(_shape, members))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return " ".join(f"<code class='value'>{escape(json.dumps(value))}</code>" for value in values)
    if "items" in schema:
        return f"list of {_shape(schema['items'])}"
    if isinstance(values := schema.get("additionalProperties"), dict):
        return f"map of {_shape(values)}"
    return str(schema.get("format") or schema.get("type", "anything"))


def _notes(schema: JsonObject) -> str:
    parts = [schema, *schema.get("anyOf", ())]
    notes = [text.format(part[key]) for part in parts for key, text in _BOUNDS if key in part]
    if schema.get("default", []) != []:
        notes.append(f"default {json.dumps(schema['default'])}")
    return f"{_inline(schema.get('description', ''))} <small>{escape(', '.join(notes))}</small>"


def _card(anchor: str, title: str, text: str, samples: str = "") -> str:
    aside = f"<aside>{samples}</aside>" if samples else ""
    return (
        f"<section id='{anchor}'><h3><a href='#{anchor}'>{title}</a></h3><div>{text}</div>{aside}</section>"
    )


def _sample(title: str, value: object) -> str:
    caption = escape(title.replace("_", " "))
    return f"<figure><figcaption>{caption}</figcaption><pre>{escape(_laid_out(value, ''))}</pre></figure>"


def _laid_out(value: object, margin: str) -> str:
    """JSON with a line for each member, but for those short enough to read at a glance."""
    flat, inner = json.dumps(value, ensure_ascii=False), margin + "  "
    if len(margin) + len(flat) <= _GLANCE or not isinstance(value, dict | list):
        return flat
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + _laid_out(item, inner) for item in value) + f"\n{margin}]"
    return (
        "{\n" + ",\n".join(f'{inner}"{k}": {_laid_out(v, inner)}' for k, v in value.items()) + f"\n{margin}}}"
    )


def _table(rows: Iterable[tuple[str, ...]]) -> str:
    cells = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table>{cells}</table>" if cells else ""


def _badge(method: str) -> str:
    return f"<span class='badge {method.lower()}'>{method}</span>"


def _prose(text: str) -> str:
    return "".join(f"<p>{_inline(paragraph)}</p>" for paragraph in text.split("\n\n") if paragraph)


def _inline(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))

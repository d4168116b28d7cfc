"""Finds the changes to a JSON Schema, an OpenAPI document or an AsyncAPI document that break its users.

Schemas are compared through their references, so a name matters only where it is published. There are three
sets of terms. A `request` that was valid must stay valid and mean the same. So must a `stored` value. An
`answer` keeps its fields and their types, but may gain fields, enum values and kinds of object.
"""

from functools import reduce
from operator import getitem, gt, lt

TIGHTER = {
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"), gt),
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"), lt),
}


def stored_breaks(old, new):
    return sorted(set(_Comparison(old, new).schemas(old, new, "stored", "")))


def openapi_breaks(old, new):
    comparison = _Comparison(old, new)
    return sorted({*comparison.names(), *comparison.routes()})


def asyncapi_breaks(old, new):
    comparison = _Comparison(old, new)
    return sorted({*comparison.names(), *comparison.channels(), *comparison.frames()})


def as_far_as(expected, actual):
    """The actual value, less the fields that were added after the expected one was frozen."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        keyed_by_id = all(isinstance(item, dict) and "id" in item for item in actual.values())
        keys = actual if keyed_by_id else expected
        return {key: as_far_as(expected.get(key), actual.get(key)) for key in keys}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return list(map(as_far_as, expected, actual))
    return actual


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self._compared = {}

    def names(self):
        gone = self.old["components"]["schemas"].keys() - self.new["components"]["schemas"].keys()
        return [f"the schema {name} is gone" for name in gone]

    def routes(self):
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                place, new = f"{method.upper()} {path}", self.new["paths"].get(path, {}).get(method)
                if new is None:
                    yield f"{place} is gone"
                    continue
                if old["operationId"] != new["operationId"]:
                    yield f"{place}: its operationId changed"
                if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
                    yield f"{place}: it needs other credentials"
                yield from self.schemas(_inputs(old), _inputs(new), "request", place)
                yield from self._responses(old["responses"], new["responses"], place)

    def channels(self):
        for name, old in self.old["channels"].items():
            new = self.new["channels"].get(name)
            if new is None or new["address"] != old["address"]:
                yield f"{old['address']} is gone"
                continue
            yield from self.schemas(
                old["bindings"]["ws"]["query"], new["bindings"]["ws"]["query"], "request", name
            )
            for code in old["x-close-codes"].keys() - new["x-close-codes"].keys():
                yield f"the close code {code} is gone"

    def frames(self):
        now = dict(_frames(self.new))
        for (name, terms), old in _frames(self.old):
            if (name, terms) in now:
                yield from self.schemas(old, now[name, terms], terms, name)
            else:
                yield f"the frame {name} is gone"

    def schemas(self, old, new, terms, place):
        before, after = list(_choices(self.old, old, place)), list(_choices(self.new, new, place))
        for name, choice in before:
            typed = [other for _, other in after if _fits(choice, other, terms)]
            tagged = [other for other in typed if _tag(other) == _tag(choice)]
            if candidates := tagged or (typed if len(typed) == 1 else []):
                yield from min((self._choice(choice, other, terms, name) for other in candidates), key=len)
            else:
                yield f"{place} can no longer be {_tag(choice) or choice.get('type', 'anything')}"
        for _, other in after if terms == "answer" else ():
            if not any(_fits(choice, other, terms) for _, choice in before):
                yield f"{place} may now be {other.get('type', 'anything')}"

    def _responses(self, before, after, place):
        for status, old in before.items():
            if status not in after:
                yield f"{place} no longer answers {status}"
                continue
            old, new = _resolved(self.old, old), _resolved(self.new, after[status])
            for header in old.get("headers", {}).keys() - new.get("headers", {}).keys():
                yield f"{place} {status}: the header {header} is gone"
            yield from self.schemas(_by_media(old), _by_media(new), "answer", f"{place} {status}")

    def _choice(self, old, new, terms, place):
        key = id(old), id(new), terms
        if key not in self._compared:
            # Entered first, since a schema may hold itself. It keeps both alive, so their ids stay theirs.
            self._compared[key] = old, new, (found := [])
            found += [*_value_breaks(old, new, terms, place), *self._parts(old, new, terms, place)]
        return self._compared[key][2]

    def _parts(self, old, new, terms, place):
        for part in ("items", "additionalProperties", "propertyNames"):
            was, now = (schema.get(part, True) for schema in (old, new))
            if now is False and was is not False and terms != "answer":
                yield f"{place} takes no other {part}"
            elif was is not False and now is not False and (was, now) != (True, True):
                was, now = ({} if schema is True else schema for schema in (was, now))
                yield from self.schemas(was, now, terms, f"{place}[]")
        for index, pair in enumerate(
            zip(old.get("prefixItems", ()), new.get("prefixItems", ()), strict=False)
        ):
            yield from self.schemas(*pair, terms, f"{place}[{index}]")
        required, now_required = set(old.get("required", ())), set(new.get("required", ()))
        if terms == "answer":
            yield from (f"{place}.{name} may now be missing" for name in required - now_required)
        else:
            yield from (f"{place}.{name} is now required" for name in now_required - required)
        for name, was in old.get("properties", {}).items():
            if (now := new.get("properties", {}).get(name)) is None:
                yield f"{place}.{name} is gone"
                continue
            yield from self.schemas(was, now, terms, f"{place}.{name}")
            default, now_default = was.get("default"), now.get("default")
            # A stored value that equals its default is left out of digests, so even a first default counts.
            if terms == "request" and name not in required:
                now_default = as_far_as(default, now_default)
            elif terms != "stored":
                continue
            if default != now_default:
                yield f"{place}.{name}: its default changed"


def _value_breaks(old, new, terms, place):
    values, now = _values(old), _values(new)
    if values is not None and now is not None:
        yield from (f"{place} can no longer be {value}" for value in values if value not in now)
    if terms == "answer":
        if "format" in old and old["format"] != new.get("format"):
            yield f"{place}: its format changed"
        return
    if values is None and now is not None:
        yield f"{place} takes only {now}"
    for bound, tighter in TIGHTER.items():
        if bound in new and (bound not in old or tighter(new[bound], old[bound])):
            yield f"{place}: its {bound} is tighter"
    for keyword in ("pattern", "format", "multipleOf"):
        if keyword in new and new[keyword] != old.get(keyword):
            yield f"{place}: its {keyword} changed"


def _resolved(document, node):
    while "$ref" in node:
        node = reduce(getitem, node["$ref"].split("/")[1:], document)
    return node


def _choices(document, schema, place):
    """The alternatives that a schema allows, each with a name for messages."""
    place = schema["$ref"].rpartition("/")[2] if "$ref" in schema else place
    schema = _resolved(document, schema)
    assert len(schema.get("allOf", ())) <= 1, f"{place}: an intersection cannot be compared"
    members = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    if not members:
        yield place, schema
    for member in members or ():
        yield from _choices(document, member, place)


def _values(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _type(schema):
    return schema.get("type") or (
        _values(schema) and {str: "string", int: "integer"}[type(_values(schema)[0])]
    )


def _tag(schema):
    """What tells an object from the others of its union: its first field, if that has one value."""
    values = _values(next(iter(schema.get("properties", {}).values()), {}))
    return values[0] if values and len(values) == 1 else None


def _fits(old, new, terms):
    narrow, wide = (_type(new), _type(old)) if terms == "answer" else (_type(old), _type(new))
    return wide in (None, narrow) or (narrow, wide) == ("integer", "number")


def _inputs(operation):
    """An operation's parameters and body, as the fields of one object."""
    given = {f"{each['name']} ({each['in']})": each for each in operation.get("parameters", ())}
    if body := operation.get("requestBody"):
        given["body"] = body | {"schema": _by_media(body)}
    return {
        "properties": {name: each["schema"] for name, each in given.items()},
        "required": [name for name, each in given.items() if each.get("required")],
    }


def _by_media(body):
    return {"properties": {media: each.get("schema", {}) for media, each in body.get("content", {}).items()}}


def _frames(document):
    for operation in document["operations"].values():
        terms = "request" if operation["action"] == "receive" else "answer"
        for part, part_terms in ((operation, terms), (operation.get("reply", {}), "answer")):
            for reference in part.get("messages", ()):
                message = _resolved(document, reference)
                yield (message["name"], part_terms), message["payload"]

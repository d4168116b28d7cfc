"""From a pack file to the resolved pack that a game is bound to."""

from collections.abc import Collection
from typing import Any

from msgspec import inspect

from escarmouche_domain.documents.conforming import BROKEN, Conformer, References, shape_of
from escarmouche_domain.documents.line_index import LineIndex
from escarmouche_domain.documents.mistakes import (
    MAX_MISTAKES,
    FileError,
    FileMistake,
    Finding,
    PackError,
    place_of,
)
from escarmouche_domain.documents.parsing import Format, parse, text_of
from escarmouche_domain.documents.suggestions import hint
from escarmouche_domain.documents.wording import either, worded
from escarmouche_domain.encoding import encode_stored
from escarmouche_domain.pack_files.consistency import nonsense_in
from escarmouche_domain.pack_files.extending import extended
from escarmouche_domain.packs.abilities import DiceChange
from escarmouche_domain.packs.effects import Summon
from escarmouche_domain.packs.schema import Pack, PackProfile, ReadyBand
from escarmouche_domain.packs.shorthand import Document, spelt_out
from escarmouche_domain.packs.starter import EDITIONS, starter_document
from escarmouche_domain.profiles import Profile, Recruit, Weapon

MAX_PACK_BYTES = 2**20


def read_pack(data: bytes, format: Format | None = None, *, starter: str = "starter") -> Pack:
    """Read TOML or JSON, told apart by their first character, or raise a `PackError` with every mistake.

    `starter` is the edition that `extends = "starter"` stands for.
    """
    if len(data) > MAX_PACK_BYTES:
        raise PackError([FileMistake("", worded("a pack's file is at most {} MB", MAX_PACK_BYTES // 2**20))])
    try:
        text = text_of(data)
        document = parse(text, format or ("json" if text.lstrip().startswith("{") else "toml"))
    except FileError as error:
        raise PackError(error.mistakes) from None
    if not isinstance(document, dict) or not document:
        raise PackError([FileMistake("", 'this holds no pack; the smallest is extends = "starter"')])
    # What the service answers for a pack can be read back as it is.
    within = ("pack",) if document.keys() == {"id", "pack"} and isinstance(document["pack"], dict) else ()
    findings: list[Finding] = []
    pack = _built(_resolved(document["pack"] if within else document, starter, findings), findings)
    if findings:
        lines = LineIndex(text)
        mistakes = [FileMistake(place_of(path), cause, lines.of(within + path)) for path, cause in findings]
        raise PackError(sorted(mistakes, key=lambda mistake: mistake.line or 0))
    # A game's log holds its pack in full, and importing the log reads that as a pack's file.
    if len(encode_stored(pack)) > MAX_PACK_BYTES:
        limit = worded("with all that it inherits, a pack is at most {} MB of JSON", MAX_PACK_BYTES // 2**20)
        raise PackError([FileMistake("", limit)])
    return pack


def _resolved(document: Document, starter: str, findings: list[Finding]) -> Document:
    changes = {key: value for key, value in document.items() if key not in ("extends", "$schema")}
    if "extends" not in document:
        missing = [name for name, field in _fields().items() if field.required and name not in changes]
        if not missing:
            return spelt_out(changes)
        cause = worded('add extends = "starter" at the top, or else give {} in full', ", ".join(missing))
        findings.append(((), cause))
    elif document["extends"] not in EDITIONS:
        earlier = either(f'"{edition}"' for edition in EDITIONS[1:])
        cause = worded(
            'only "starter" can be extended, or its earlier {}; leave this out of a complete pack', earlier
        )
        findings.append((("extends",), cause))
    elif document["extends"] != "starter":
        starter = document["extends"]
    return spelt_out(extended(starter_document(starter), changes, findings))


def _fields() -> dict[str, inspect.Field]:
    shape = shape_of(Pack)
    assert isinstance(shape, inspect.StructType)
    return {field.name: field for field in shape.fields}


def _built(document: Document, findings: list[Finding]) -> Pack:
    """Builds what it can round the mistakes, so that one run reports those of sense too."""
    conformer, fields = Conformer(_references(document)), _fields()
    parts: dict[str, Any] = {}
    for name, value in document.items():
        if name in fields:
            nothing: object = {} if isinstance(fields[name].type, inspect.DictType) else ()
            part = conformer.build(fields[name].type, value, (name,))
            parts[name] = nothing if part is BROKEN else part
        elif len(findings) <= MAX_MISTAKES:
            findings.append(
                ((name,), worded("no such part of a pack{}", hint(name, [*fields, "extends", "remove"])))
            )
    findings += conformer.findings
    pack = Pack(**parts)
    findings += nonsense_in(pack, numbers_known=bool(parts["numbers"]))
    return pack


def _references(document: Document) -> References:
    references: dict[tuple[type, str], tuple[str, Collection[str]]] = {}
    for owner, field, section, noun in (
        (Profile, "spells", "spells", "spell"),
        (Profile, "abilities", "abilities", "ability"),
        (Weapon, "abilities", "abilities", "ability"),
        (DiceChange, "near", "abilities", "ability"),
        (Recruit, "profile", "profiles", "profile"),
        (Summon, "hostile", "hostiles", "hostile"),
        (PackProfile, "faction", "factions", "faction"),
        (ReadyBand, "faction", "factions", "faction"),
    ):
        if isinstance(entries := document.get(section, {}), dict):
            references[owner, field] = (noun, entries.keys())
    return references

"""A pack file that says `extends = "starter"` gives only what differs."""

from itertools import islice

from escarmouche_domain.documents.mistakes import MAX_MISTAKES, Finding, quoted
from escarmouche_domain.documents.suggestions import hint
from escarmouche_domain.documents.wording import worded
from escarmouche_domain.packs.shorthand import SECTIONS, Document

FACES = ("1", "2", "3", "4", "5", "6")


def extended(base: Document, changes: Document, findings: list[Finding]) -> Document:
    """Take out what `remove` names, then lay the changes over what is left."""
    changes = dict(changes)
    base = _without(base, changes.pop("remove", {}), findings)
    if isinstance(by_face := changes.get("mishaps"), dict):
        findings += [(("mishaps", key), "a face is from 1 to 6") for key in by_face if key not in FACES]
        changes["mishaps"] = [
            by_face.get(face, mishap) for face, mishap in zip(FACES, base["mishaps"], strict=True)
        ]
    return _overlaid(base, changes)


def _without(base: Document, removals: object, findings: list[Finding]) -> Document:
    if not isinstance(removals, dict):
        findings.append((("remove",), 'expected a table, such as remove.spells = ["mend"]'))
        return base
    left = dict(base)
    for section, ids in islice(removals.items(), MAX_MISTAKES):
        if section not in SECTIONS:
            findings.append(
                (("remove", section), worded("nothing can be removed there{}", hint(section, SECTIONS)))
            )
        elif ids == "all":
            left[section] = {}
        elif isinstance(ids, list) and all(isinstance(id, str) for id in ids) and len(ids) <= 400:
            entries = base.get(section, {})
            left[section] = {id: entry for id, entry in entries.items() if id not in ids}
            findings += [
                (
                    ("remove", section, n),
                    worded("the starter pack has no {}{}", quoted(id), hint(id, entries)),
                )
                for n, id in enumerate(ids)
                if id not in entries
            ]
        else:
            findings.append((("remove", section), 'expected a list of ids, or "all"'))
    return left


def _overlaid(base: Document, changes: Document) -> Document:
    """Tables merge key by key; anything else, a list included, is replaced whole."""
    if "en" in changes and "en" in base:
        return changes  # The old French would no longer translate the new English.
    merged = dict(base)
    for key, value in changes.items():
        old = base.get(key)
        merged[key] = _overlaid(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged

"""A sheet to start a band from."""

import csv
import io
from collections.abc import Mapping

from escarmouche_domain.packs.schema import Entry, Pack
from escarmouche_domain.values import Language
from escarmouche_service.bands.words import Index

_HEADERS = {
    "en": "Name,Profile,Count,Leader,Kind,Rank,M,C,E,D,V,Health,Weapon,Range,R,P,Spells,"
    "Abilities,Weapon abilities",
    "fr": "Nom,Profil,Nombre,Chef,Type,Rang,M,C,E,D,V,PV,Arme,Portée,R,P,Sorts,Capacités,Capacités de l’arme",
}
_WORDS = {
    "en": ("yes", "Wandering Conjuror", "infantry", "22.5", "Staff", "Sling"),
    "fr": ("oui", "Conjurateur errant", "infanterie", "22,5", "Bâton", "Fronde"),
}


def band_template(pack: Pack, language: Language = "en") -> bytes:
    """CSV that Excel opens as it is: a fighter with its own numbers, then profiles of the pack."""
    yes, conjuror, kind, move, staff, sling = _WORDS[language]
    titles = _HEADERS[language].split(",")
    spells = " + ".join(_label(pack.spells, id, language) for id in list(pack.spells)[:2])
    profiles = [_label(pack.profiles, id, language) for id in list(pack.profiles)[:2]]
    own, of_weapon = _examples(pack, language)
    rows = [
        titles,
        [conjuror, "", "1", yes, kind, "2", move, "4", "6", "5", "8", "6", staff, "", "", "4", spells, own],
        [""] * 12 + [sling, "30", "2", "3", "", "", of_weapon],
        *(["", profile, "2"] for profile in profiles),
    ]
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=";" if language == "fr" else ",")
    writer.writerows(row + [""] * (len(titles) - len(row)) for row in rows)
    return sheet.getvalue().encode("utf-8-sig")


def _examples(pack: Pack, language: Language) -> list[str]:
    """An ability that the pack gives to a profile, and one that it gives to a ranged weapon."""
    profiles = [entry.profile for entry in pack.profiles.values()]
    own = [id for profile in profiles for id in profile.abilities]
    of_weapons = [id for profile in profiles for w in profile.weapons if w.range for id in w.abilities]
    return [
        next((_label(pack.abilities, id, language) for id in ids if not pack.abilities[id].cost), "")
        for ids in (own, of_weapons)
    ]


def _label(entries: Mapping[str, Entry], id: str, language: Language) -> str:
    """The entry's name if it is only words, so that no pack can slip a formula in; or else its id."""
    name = entries[id].name.say(language)
    only_words = name[0].isalpha() and all(char.isalnum() or char in " '’-" for char in name)
    return name if only_words and Index(entries).matches(name) == [id] else id

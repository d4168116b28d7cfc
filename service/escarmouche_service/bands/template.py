"""A sheet to start a band from."""

import csv
import io
from collections.abc import Mapping

from escarmouche_domain.packs.schema import Entry, Pack
from escarmouche_domain.values import Language
from escarmouche_service.bands.words import Index

_HEADERS = {
    "en": "Name,Profile,Count,Leader,Kind,Rank,M,C,E,D,V,Health,Weapon,Range,R,P,Spells",
    "fr": "Nom,Profil,Nombre,Chef,Type,Rang,M,C,E,D,V,PV,Arme,Portée,R,P,Sorts",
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
    rows = [
        titles,
        [conjuror, "", "1", yes, kind, "2", move, "4", "6", "5", "8", "6", staff, "", "", "4", spells],
        [""] * 12 + [sling, "30", "2", "3"],
        *(["", profile, "2"] for profile in profiles),
    ]
    sheet = io.StringIO()
    writer = csv.writer(sheet, delimiter=";" if language == "fr" else ",")
    writer.writerows(row + [""] * (len(titles) - len(row)) for row in rows)
    return sheet.getvalue().encode("utf-8-sig")


def _label(entries: Mapping[str, Entry], id: str, language: Language) -> str:
    """The entry's name if it is only words, so that no pack can slip a formula in; or else its id."""
    name = entries[id].name.say(language)
    only_words = name[0].isalpha() and all(char.isalnum() or char in " '’-" for char in name)
    return name if only_words and Index(entries).matches(name) == [id] else id

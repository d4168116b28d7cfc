"""The words for rule ids, characteristics and tallies."""

from escarmouche_domain.packs.schema import Tally
from escarmouche_domain.profiles import Characteristic
from escarmouche_domain.text.narration.voice import Words

CHARACTERISTICS: dict[Characteristic, Words] = {
    "move": ("Move", "Mouvement"),
    "combat": ("Combat", "Combativité"),
    "endurance": ("Endurance", "Endurance"),
    "defence": ("Defence", "Défense"),
    "will": ("Will", "Volonté"),
}

TALLIES: dict[Tally, Words] = {
    "objectives_seized": ("objective seized/objectives seized", "objectif pris/objectifs pris"),
    "objectives_controlled": ("objective held/objectives held", "objectif tenu/objectifs tenus"),
    "objectives_searched": ("objective searched/objectives searched", "objectif fouillé/objectifs fouillés"),
    "relics_carried": ("relic carried/relics carried", "relique portée/reliques portées"),
    "hostiles_slain": ("hostile slain/hostiles slain", "hostile abattu/hostiles abattus"),
    "enemies_slain": ("enemy slain/enemies slain", "ennemi abattu/ennemis abattus"),
    "enemy_ranks_slain": ("rank of enemies slain/ranks of enemies slain", "rang abattu/rangs abattus"),
    "leaders_slain": ("leader slain/leaders slain", "chef abattu/chefs abattus"),
    "fighters_alive": ("fighter standing/fighters standing", "combattant debout/combattants debout"),
    "percent_alive": ("percent of the band standing", "% de la bande debout"),
    "leaders_alive": ("leader standing/leaders standing", "chef debout/chefs debout"),
    "fighters_in_enemy_zones": (
        "fighter behind enemy lines/fighters behind enemy lines",
        "combattant en zone ennemie/combattants en zone ennemie",
    ),
    "enemies_in_own_zone": ("intruder/intruders", "intrus"),
    "fighters_on_high": (
        "fighter on high ground/fighters on high ground",
        "combattant en hauteur/combattants en hauteur",
    ),
    "fighters_near_centre": (
        "fighter near the centre/fighters near the centre",
        "combattant près du centre/combattants près du centre",
    ),
}

TERMS: dict[str, Words] = {
    "move": CHARACTERISTICS["move"],
    "combat": CHARACTERISTICS["combat"],
    "endurance": CHARACTERISTICS["endurance"],
    "defence": CHARACTERISTICS["defence"],
    "will": CHARACTERISTICS["will"],
    "power": ("Power", "Puissance"),
    "burst": ("Burst", "Rafale"),
    "higher": ("high ground", "hauteur"),
    "cover": ("cover", "couvert"),
    "gauge": ("gauge", "jauge"),
    "dive": ("diving charge", "charge plongeante"),
    "fall": ("fall", "chute"),
    "watch": ("watch", "guet"),
    "blast": ("blast", "souffle"),
    "disengage": CHARACTERISTICS["combat"],
    "gap": ("jump", "saut"),
    "drop": ("jump", "saut"),
    "improvise": ("improvisation", "improvisation"),
    "deployment": ("fighters", "combattants"),
}
"""The terms of a pool."""

ROLLS: dict[str, Words] = {
    "deployment": ("to deploy first", "pour le déploiement"),
    "disengage": ("for the disengagement", "pour le désengagement"),
    "will": ("of Will", "de Volonté"),
    "cast": ("for the spell", "pour le sort"),
    "gap": ("for the jump", "pour le saut"),
    "drop": ("for the drop", "pour le saut"),
    "fall": ("for the fall", "pour la chute"),
    "blast": ("for the blast", "pour le souffle"),
    "improvise": ("to improvise", "pour improviser"),
}
"""What a roll is for, where the line before does not say."""

WOUNDS: dict[str, Words] = {
    "dangerous": ("to dangerous ground", "en terrain dangereux"),
    "deadly": ("to deadly ground", "en terrain mortel"),
    "fall": ("in the fall", "dans sa chute"),
    "backlash": ("to the backlash", "sous le contrecoup"),
}
"""The causes of wounds other than attacks."""


def closest(words: dict[str, Words], rule: str) -> Words | None:
    """The words for the finest part of a rule id that has any: `fire.cover` is `cover`."""
    return next((words[part] for part in reversed(rule.split(".")) if part in words), None)

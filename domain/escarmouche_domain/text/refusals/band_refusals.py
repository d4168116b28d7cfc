"""Refusals of a band."""

SENTENCES: dict[str, tuple[str, str]] = {
    "setup.band.points": (
        "The band costs {cost} points; the most is {limit}.",
        "La bande coûte {cost} points ; le maximum est de {limit}.",
    ),
    "setup.band.leader": (
        "A band needs exactly one leader, and this one has {count}.",
        "Il faut exactement un chef par bande, et celle-ci en compte {count}.",
    ),
    "setup.band.profile": (
        'The pack has no profile "{id}".{advice}',
        "Le pack n’a pas de profil « {id} ».{advice}",
    ),
    "setup.band.spell": (
        '{fighter} knows the spell "{id}", which is not in the pack.{advice}',
        "{fighter} connaît le sort « {id} », absent du pack.{advice}",
    ),
    "setup.band.ability": (
        '{fighter} has the ability "{id}", which is not in the pack.{advice}',
        "{fighter} a la capacité « {id} », absente du pack.{advice}",
    ),
    "setup.band.weapon": (
        '{fighter} has several weapons called "{id}"; give each its own name.',
        "{fighter} a plusieurs armes nommées « {id} » ; donnez un nom distinct à chacune.",
    ),
    "setup.band.own_numbers": (
        "{fighter} has its own numbers, but this game takes only the pack's profiles.",
        "{fighter} a ses propres caractéristiques, mais cette partie n’admet que les profils du pack.",
    ),
}

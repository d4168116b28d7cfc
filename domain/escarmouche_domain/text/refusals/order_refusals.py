"""Refusals of orders and reactions."""

SENTENCES = {
    "round.draw": (
        "You cannot activate {fighter}; choose one of your fighters that has not yet been: {choices}.",
        "Vous ne pouvez activer {fighter} ; choisissez un combattant qui n’a pas agi : {choices}.",
    ),
    "activation.forward": (
        "{fighter} has already had a Forward! order in this activation.",
        "{fighter} a déjà reçu un ordre En avant dans cette activation.",
    ),
    "activation.other": (
        "{fighter} has already had an order other than Forward! in this activation.",
        "{fighter} a déjà reçu un ordre autre qu’En avant dans cette activation.",
    ),
    "ability.forbids": (
        "{fighter} cannot be given that order, because of “{ability}”.",
        "{fighter} ne peut recevoir cet ordre, à cause de « {ability} ».",
    ),
    "ability.immune": (
        "{target} cannot be suppressed, thanks to “{ability}”.",
        "Le tir de suppression est sans effet sur {target}, grâce à « {ability} ».",
    ),
    "target": (
        "The target must be an enemy fighter or a hostile on the table, and {target} is not.",
        "La cible doit être un combattant ennemi ou un hostile sur la table, ce que {target} n’est pas.",
    ),
    "target:none": ("{fighter} has no enemy on the table.", "{fighter} n’a aucun ennemi sur la table."),
    "move.path": (
        "Give either “path” or “to”, and only one of them.",
        "Donnez « path » ou « to », et un seul des deux.",
    ),
    "move.length": ("{fighter} would not move at all.", "{fighter} ne bougerait pas."),
    "move.allowance": (
        "That costs {cost} cm; {fighter} moves at most {allowance} cm.",
        "Cela coûte {cost} cm ; {fighter} se déplace de {allowance} cm au plus.",
    ),
    "move.route": (
        "No safe route takes {fighter} there within {allowance} cm{means}.",
        "Aucun trajet sûr n’y mène {fighter} en {allowance} cm{means}.",
    ),
    "move.route:far": (
        "That spot is {distance} cm away; {fighter} moves at most {allowance} cm.",
        "Cet endroit est à {distance} cm ; {fighter} se déplace de {allowance} cm au plus.",
    ),
    "move.route:none": ("{fighter} has nowhere to go.", "{fighter} n’a nulle part où aller."),
    "move.edge": ("{fighter} would leave the table.", "{fighter} sortirait de la table."),
    "move.blocked": (
        "{fighter} cannot walk through {piece}; go round or climb.",
        "{fighter} ne peut traverser {piece} ; il faut faire le tour ou escalader.",
    ),
    "move.blocked.enemy": (
        "{fighter} cannot pass through an enemy or a hostile.",
        "{fighter} ne peut traverser un ennemi ou un hostile.",
    ),
    "move.blocked.end": (
        "{fighter} would end with its base overlapping {piece}.",
        "{fighter} finirait avec son socle à cheval sur {piece}.",
    ),
    "move.overlap": (
        "{fighter} would end overlapping {other}.",
        "{fighter} finirait à cheval sur {other}.",
    ),
    "move.engaged": (
        "{fighter} would end engaged with {other}, which takes a charge.",
        "{fighter} finirait au contact de {other}, ce qui demande une charge.",
    ),
    "height.hop": (
        "{fighter} cannot walk down {step} cm or more; climb or jump.",
        "{fighter} ne peut descendre {step} cm ou plus en marchant ; il faut grimper ou sauter.",
    ),
    "height.climb": (
        "{fighter} is of a kind that cannot climb.",
        "{fighter} est d’un type qui ne peut pas escalader.",
    ),
    "height.climb.face": ("Nobody can climb {piece}.", "On ne peut pas escalader {piece}."),
    "height.jump": (
        "{fighter} cannot jump onto or over anything {step} cm or more above the take-off.",
        "{fighter} ne peut sauter sur ou par-dessus ce qui domine son départ de {step} cm ou plus.",
    ),
    "height.gap": (
        "{fighter} would be in the air for {airborne} cm; a jump must be under {gap} cm.",
        "{fighter} serait en l’air sur {airborne} cm ; un saut doit faire moins de {gap} cm.",
    ),
    "charge.engaged": (
        "{fighter} is already engaged with {target}; strike instead.",
        "{fighter} est déjà au contact de {target} ; frappez plutôt.",
    ),
    "charge.reach": (
        "{target} is {distance} cm away, and no safe route takes {fighter} there in {allowance} cm{means}.",
        "{target} est à {distance} cm, et aucun trajet sûr n’y mène {fighter} en {allowance} cm{means}.",
    ),
    "charge.reach:far": (
        "{target} is {distance} cm away; {fighter} can cover only {allowance} cm.",
        "{target} est à {distance} cm ; {fighter} ne peut parcourir que {allowance} cm.",
    ),
    "fire.allowed.engaged": (
        "{fighter} is engaged and cannot shoot.",
        "{fighter} est au contact et ne peut pas tirer.",
    ),
    "fire.allowed.unarmed": ("{fighter} has no ranged weapon.", "{fighter} n’a pas d’arme de tir."),
    "fire.allowed.weapon": (
        "{fighter} has no ranged weapon “{weapon}”.",
        "{fighter} n’a pas d’arme de tir « {weapon} ».",
    ),
    "fire.allowed.range": (
        "{fighter} is {distance} cm from {target}; the {weapon} reaches {range} cm.",
        "{fighter} est à {distance} cm de {target} ; son arme ({weapon}) porte à {range} cm.",
    ),
    "fire.allowed.sight": ("{fighter} cannot see {target}.", "{fighter} ne voit pas {target}."),
    "suppress.flight.hostile": (
        "{target} is a hostile, and hostiles cannot be suppressed.",
        "{target} est un hostile, et le tir de suppression est sans effet sur eux.",
    ),
    "strike.pool.engaged": (
        "{fighter} is {distance} cm from {target}, and strikes only in contact.",
        "{fighter} est à {distance} cm de {target}, et ne frappe qu’au contact.",
    ),
    "strike.pool.weapon": (
        "{fighter} has no melee weapon “{weapon}”.",
        "{fighter} n’a pas d’arme de mêlée « {weapon} ».",
    ),
    "cast.spell": (
        "{fighter} does not know the spell “{spell}”.",
        "{fighter} ne connaît pas le sort « {spell} ».",
    ),
    "cast.spell:none": ("{fighter} knows no spell.", "{fighter} ne connaît aucun sort."),
    "cast.spell.self": ("{spell} affects only its caster.", "{spell} n’affecte que son lanceur."),
    "cast.spell.friend": (
        "{spell} aims at the caster or a living friend.",
        "{spell} vise son lanceur ou un ami vivant.",
    ),
    "cast.spell.enemy": (
        "{spell} needs a target: an enemy fighter or a hostile on the table.",
        "{spell} demande une cible : un combattant ennemi ou un hostile sur la table.",
    ),
    "cast.spell.range": (
        "{fighter} is {distance} cm from {target}; {spell} reaches {range} cm.",
        "{fighter} est à {distance} cm de {target} ; {spell} porte à {range} cm.",
    ),
    "cast.spell.sight": (
        "{spell} needs sight, and {fighter} cannot see {target}.",
        "{spell} demande une ligne de vue, et {fighter} ne voit pas {target}.",
    ),
    "cast.pool": (
        "After the gauge, {fighter} has a pool of {dice}; {spell} needs more than {level}.",
        "Jauge déduite, la réserve de dés de {fighter} est de {dice} ; {spell} demande plus de {level}.",
    ),
    "first_aid.kind": (
        "{fighter} is of a kind that cannot give itself first aid.",
        "{fighter} est d’un type qui ne peut pas se soigner.",
    ),
    "first_aid.unhurt": ("{fighter} is not hurt.", "{fighter} n’a aucune blessure."),
    "first_aid.only": (
        "First aid must be the only order of the round, and {fighter} has had one.",
        "Les premiers soins doivent être le seul ordre du tour, et {fighter} en a reçu un.",
    ),
    "hold.engaged": (
        "{fighter} is engaged and cannot hold.",
        "{fighter} est au contact et ne peut pas se mettre en attente.",
    ),
    "interact.objective": (
        "That order takes an objective, and {objective} is not one.",
        "Cet ordre porte sur un objectif, ce que {objective} n’est pas.",
    ),
    "interact.objective:none": (
        "There is no objective to act on in this game.",
        "Cette partie n’a aucun objectif sur lequel agir.",
    ),
    "no_such_fighter": (
        "Only a fighter that is on the table can be supposed, and {fighter} is not one.",
        "La supposition doit porter sur un combattant en jeu, ce que {fighter} n’est pas.",
    ),
    "bad_place:supposed": (
        "{fighter} could not stand there: {reason}.",
        "{fighter} ne pourrait se tenir là : {reason}.",
    ),
    "no_preview:supposed": (
        "Only an order can be previewed for a supposed fighter.",
        "Pour un combattant supposé, seul un ordre peut être prévu.",
    ),
    "interact.contact": (
        "{fighter} is {distance} cm from the objective, and must touch it.",
        "{fighter} est à {distance} cm de l’objectif, et doit le toucher.",
    ),
    "interact.seized": ("You already hold this objective.", "Vous tenez déjà cet objectif."),
    "interact.searched": ("This objective has been searched.", "Cet objectif a déjà été fouillé."),
    "interact.carried": ("Someone is carrying this relic.", "Quelqu’un porte cette relique."),
    "interact.laden": ("{fighter} already carries a relic.", "{fighter} porte déjà une relique."),
    "improvise.again": (
        "{fighter} has already proposed an action in this activation.",
        "{fighter} a déjà proposé une action dans cette activation.",
    ),
    "improvise.target": (
        "The target must be a fighter or a hostile on the table, and {target} is not.",
        "La cible doit être un combattant ou un hostile sur la table, ce que {target} n’est pas.",
    ),
    "improvise.effect": (
        "The pack has no hostile “{hostile}” to summon.",
        "Le pack n’a pas d’hostile « {hostile} » à invoquer.",
    ),
    "react.offer": (
        "That reaction is not on offer; choose among {choices}, or decline.",
        "Cette réaction n’est pas proposée ; choisissez parmi {choices}, ou déclinez.",
    ),
    "patrol.active": (
        "Only a sentinel patrols, and {sentinel} is not one; choose among {choices}.",
        "Seule une sentinelle patrouille, ce que {sentinel} n’est pas ; choisissez parmi {choices}.",
    ),
    "patrol.others": (
        "You cannot move {sentinel}, which has moved on this card or sees no engaged fighter; "
        "choose among {choices}.",
        "Vous ne pouvez déplacer {sentinel}, qui a déjà bougé ou ne voit aucun combattant engagé ; "
        "choisissez parmi {choices}.",
    ),
}

MEANS = {
    ("no", False): (" without a climb or a jump", " sans escalade ni saut"),
    ("no", True): (" without a climb", " sans escalade"),
    ("yes", False): (" without a jump", " sans saut"),
    ("yes", True): (" by walking, climbing or jumping", " en marchant, en escaladant ou en sautant"),
    ("cannot", False): (
        " without a jump, and it cannot climb",
        " sans saut, et l’escalade lui est interdite",
    ),
    ("cannot", True): (
        " even with jumps, and it cannot climb",
        " même en sautant, et l’escalade lui est interdite",
    ),
}
"""The end of a refusal for want of a route, by whether it could climb and whether it could jump."""

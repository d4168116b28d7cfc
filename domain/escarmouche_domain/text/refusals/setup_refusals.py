"""Refusals of a table, a position or a placement."""

SENTENCES = {
    "setup.terrain": (
        "A table needs {large} pieces at least {across} cm across and {small} others at most that wide; "
        "this one has {wider} wider, {narrower} narrower and {exact} of exactly that width.",
        "Il faut {large} décors d’au moins {across} cm et {small} autres d’au plus cette taille ; "
        "cette table en a {wider} plus grands, {narrower} plus petits et {exact} de cette taille exacte.",
    ),
    "setup.mission.territory": (
        "The territory “{territory}” is for {zones} players, not {seats}.",
        "Le territoire « {territory} » est prévu pour {zones} joueurs, pas {seats}.",
    ),
    "setup.mission.seats": (
        "The pack has no territory for {seats} players.",
        "Le pack n’a aucun territoire pour {seats} joueurs.",
    ),
    "setup.mission.briefing": (
        "There is no briefing “{briefing}”; choose among {known}.",
        "Le briefing « {briefing} » n’existe pas ; choisissez parmi {known}.",
    ),
    "setup.mission.objective": (
        "The objective cannot go there: {reason}. It must be more than {spacing} cm from the others, "
        "and {margin} cm from every zone.",
        "L’objectif ne peut aller là : {reason}. Il doit être à plus de {spacing} cm des autres, "
        "et à {margin} cm de toute zone.",
    ),
    "setup.deployment.sentinel": (
        "The sentinel cannot go there: {reason}. It must be more than {spacing} cm from every sentinel "
        "and fighter.",
        "La sentinelle ne peut aller là : {reason}. Elle doit être à plus de {spacing} cm de toute "
        "sentinelle et de tout combattant.",
    ),
    "setup.deployment.place": (
        "{fighter} cannot be deployed there: {reason}.",
        "{fighter} ne peut se déployer là : {reason}.",
    ),
    "setup.deployment.band": (
        "Place each of your fighters once: {fighters}.",
        "Placez chacun de vos combattants une fois : {fighters}.",
    ),
    "setup.deployment.room": (
        "This seat’s zone has no room for a band of {count} on this table.",
        "La zone de ce siège ne peut contenir une bande de {count} sur cette table.",
    ),
    "not_in_pack": (
        "The pack has no “{id}” among its {section}: {known}.",
        "Le pack n’a pas de « {id} » dans sa section {section} : {known}.",
    ),
    "duplicate_id": ("The id “{id}” is used twice.", "L’identifiant « {id} » sert deux fois."),
    "bad_footprint": (
        "The outline of “{id}” cannot be used: {reason}.",
        "Le contour de « {id} » est inutilisable : {reason}.",
    ),
    "bad_place": ("“{id}” cannot stand there: {reason}.", "« {id} » ne peut se tenir là : {reason}."),
    "bad_seat": (
        "“{id}” is in seat {seat}, but the game has {seats} seats, counted from 0.",
        "« {id} » est au siège {seat}, mais la partie a {seats} sièges, comptés à partir de 0.",
    ),
    "empty_seat": ("Seat {seat} needs a living fighter.", "Il faut un combattant vivant au siège {seat}."),
    "bad_health": (
        "“{id}” has {health} health, more than its maximum of {maximum}.",
        "« {id} » a {health} PV, plus que son maximum de {maximum}.",
    ),
    "bad_card": (
        "The script’s card “{card}” names a seat or an event that this game does not have.",
        "La carte « {card} » du script désigne un siège ou un événement absent de cette partie.",
    ),
    "bad_round": (
        "The position is in round {round}, but the game lasts {rounds}.",
        "La position est au tour {round}, mais la partie en dure {rounds}.",
    ),
    "too_many_for_seats": (
        "“{field}” names more seats than the game’s {seats}.",
        "« {field} » désigne plus de sièges que les {seats} de la partie.",
    ),
    "not_with_position": (
        "“{field}” does not go with this position, which has its own.",
        "« {field} » ne va pas avec cette position, qui a le sien.",
    ),
    "needs_position": (
        "“bots” needs a position; in a lobby, the host seats a bot by joining for it.",
        "« bots » demande une position ; dans un salon, l’hôte inscrit lui-même un robot.",
    ),
}

REASONS = {
    "edge": ("its base would leave the table", "son socle sortirait de la table"),
    "zone": ("its base must lie wholly in your zone", "son socle doit tenir tout entier dans votre zone"),
    "wall": ("its base would overlap a wall", "son socle chevaucherait un mur"),
    "ground": ("the ground is deadly", "le terrain est mortel"),
    "figure": ("its base would overlap another", "son socle en chevaucherait un autre"),
    "near": ("it is too near another figure", "une autre figurine est trop proche"),
    "forbidden": ("it is too near a deployment zone", "une zone de déploiement est trop proche"),
    "footprint": ("give either a polygon or a circle", "donnez soit un polygone, soit un cercle"),
    "crossing": ("it crosses itself", "il se croise lui-même"),
    "flat": ("it encloses nothing", "il n’entoure rien"),
}

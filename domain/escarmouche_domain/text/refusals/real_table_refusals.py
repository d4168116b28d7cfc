"""Refusals of dice and cards from a real table, and of corrections."""

SENTENCES: dict[str, tuple[str, str]] = {
    "chance_needed_die": (
        "Roll 1 die, and send the command again with its face added to “dice”.",
        "Lancez 1 dé, et renvoyez la commande en ajoutant sa face à « dice ».",
    ),
    "chance_needed_dice": (
        "Roll {count} dice, and send the command again with their faces added to “dice”.",
        "Lancez {count} dés, et renvoyez la commande en ajoutant leurs faces à « dice ».",
    ),
    "chance_needed_card": (
        "Draw a card, and send the command again with it added to “cards”.",
        "Piochez une carte, et renvoyez la commande en l’ajoutant à « cards ».",
    ),
    "chance_left_over": (
        "The command does not use all that came with it. Dice too many: {dice}. Cards too many: {cards}.",
        "La commande n’utilise pas tout ce qui l’accompagne. Dés en trop : {dice}. Cartes en trop : {cards}.",
    ),
    "impossible_card": (
        "The card “{card}” cannot be drawn now. It is one of: {choices}.",
        "La carte « {card} » ne peut être piochée à présent. Cartes possibles : {choices}.",
    ),
    "not_a_real_table": (
        "The service rolls and draws in this game, so a command takes no dice and no cards.",
        "Dans cette partie, le service lance les dés et pioche : une commande n’en accepte pas.",
    ),
    "correct.game": (
        "Only a game on a real table, or a sandbox, can be corrected by hand.",
        "Seule une partie sur une vraie table, ou un bac à sable, se corrige à la main.",
    ),
    "correct.playing": (
        "A game can be corrected from its first round until it ends. Outside that, use an undo.",
        "Une partie se corrige du premier tour jusqu’à sa fin. Sinon, revenez en arrière.",
    ),
    "correct.reason": ("Give a reason for the correction.", "Donnez le motif de la correction."),
    "correct.what": (
        "Give a “figure” with what is to change about it, or a “seat” with its “score”.",
        "Donnez « figure » et ce qu’il faut y changer, ou bien « seat » et son « score ».",
    ),
    "correct.seat": ("This game has no seat {seat}.", "Cette partie n’a pas de siège {seat}."),
    "correct.figure": (
        "Only a figure of this game can be corrected, and {figure} is not one.",
        "Seule une figurine de la partie se corrige, ce que {figure} n’est pas.",
    ),
    "correct.field": (
        "As things stand, {field} cannot be set for {figure}.",
        "En l’état, on ne peut modifier {field} pour {figure}.",
    ),
    "correct.health": ("{fighter} has at most {maximum} health.", "{fighter} a au plus {maximum} PV."),
    "correct.paused": (
        "An order is under way. Let it finish before you move or remove a figure, or change its marker.",
        "Un ordre est en cours. Laissez-le finir avant de déplacer ou de retirer une figurine, ou de changer "
        "son marqueur.",
    ),
    "correct.place": (
        "There is no room for {figure} there, or anywhere close.",
        "Il n’y a pas de place pour {figure} à cet endroit, ni tout près.",
    ),
}

FIELDS = {
    "at": ("the place", "la position"),
    "health": ("the health", "les PV"),
    "slain_by": ("the killer", "l’auteur du coup fatal"),
    "reaction": ("the reaction marker", "le marqueur de réaction"),
    "activated": ("the activation", "l’activation"),
    "gauge": ("the gauge", "la jauge"),
}
"""What a correction sets."""

"""Refusals about turns, seats, undo and the host's powers."""

_ASKED = {
    "briefing": ("choose a briefing", "choisir un briefing"),
    "objective": ("place an objective", "placer un objectif"),
    "sentinel": ("place a sentinel", "poser une sentinelle"),
    "deployment": ("deploy your band", "déployer votre bande"),
    "activate": ("activate a fighter", "activer un combattant"),
    "order": ("give the active fighter an order", "donner un ordre au combattant actif"),
    "react": ("react, or decline to", "réagir, ou y renoncer"),
    "flee": ("choose how far your fighter flees", "choisir jusqu’où fuit votre combattant"),
    "move_sentinel": ("move a sentinel", "déplacer une sentinelle"),
    "vote": ("vote", "voter"),
}

SENTENCES = {
    "decisions.turn": (
        "It is not your turn: the game is waiting for {names}.",
        "Ce n’est pas à vous : la partie attend {names}.",
    ),
    **{
        f"decisions.kind:{kind}": (f"Not now: you must {english}.", f"Pas maintenant : vous devez {french}.")
        for kind, (english, french) in _ASKED.items()
    },
    "decisions.lobby": (
        "The game has not begun: it is waiting for players.",
        "La partie n’a pas commencé : elle attend des joueurs.",
    ),
    "decisions.resigned": ("You have already resigned.", "Vous avez déjà abandonné."),
    "game.end": ("The game is over.", "La partie est terminée."),
    "undo.off": (
        "The host turned undo off for this game.",
        "L’hôte a désactivé l’annulation pour cette partie.",
    ),
    "undo.nothing": ("You have no command to take back.", "Vous n’avez aucune commande à reprendre."),
    "undo.point": (
        "No command ends at that point; the timeline lists the points that can be returned to.",
        "Aucune commande ne finit à ce moment-là ; la chronologie donne les points de retour.",
    ),
    "undo.point.lobby": (
        "A game cannot go back to before every seat was taken.",
        "Une partie ne revient pas avant l’arrivée de tous les joueurs.",
    ),
    "undo.point.same": (
        "The game already stands as it did then.",
        "La partie est déjà telle qu’à ce moment-là.",
    ),
    "undo.pending": (
        "An undo or a correction is already being voted on; vote on it or withdraw it first.",
        "Une demande est déjà soumise au vote ; votez ou retirez-la d’abord.",
    ),
    "undo.patience": (
        "You have asked {count} times; play must move on before you ask again.",
        "Vous avez demandé {count} fois ; le jeu doit avancer avant une nouvelle demande.",
    ),
    "undo.ruling": (
        "The host has since stopped the game or forfeited a seat, which cannot be taken back.",
        "L’hôte a depuis arrêté la partie ou déclaré un forfait, ce qui ne se reprend pas.",
    ),
    "undo.withdraw": ("You have no request to withdraw.", "Vous n’avez aucune demande à retirer."),
    "stale_decision": (
        "That decision is not open for you; it may have been answered, timed out or undone.",
        "Cette décision ne vous est pas ouverte ; elle a pu être prise, expirer ou être annulée.",
    ),
    "no_decision": ("That seat has no open decision.", "Ce siège n’a aucune décision à prendre."),
    "no_preview": (
        "This command answers no decision, so there is nothing to preview.",
        "Cette commande ne répond à aucune décision : il n’y a rien à prévoir.",
    ),
    "too_often": (
        "You have sent {count} commands since play last moved; wait until it does.",
        "Vous avez envoyé {count} commandes depuis le dernier coup ; attendez le suivant.",
    ),
    "too_costly": (
        "Working this out would take too long. Use simpler terrain, fewer figures or a shorter path.",
        "Ce calcul serait trop long. Simplifiez le décor ou le trajet, ou prenez moins de figurines.",
    ),
    "no_clock": ("This game has no clock.", "Cette partie n’a pas de pendule."),
    "not_due": ("That decision still has time.", "Cette décision n’a pas expiré."),
    "no_such_seat": ("Nobody sits in seat {seat}.", "Personne n’occupe le siège {seat}."),
    "game_full": ("Every seat is taken.", "Tous les sièges sont pris."),
    "seats_reserved": (
        "The seats that are left are reserved; each has its own invite.",
        "Les sièges restants sont réservés ; chacun a sa propre invitation.",
    ),
    "seat_taken": (
        "The seat of this invite is taken, or has been forfeited.",
        "Le siège de cette invitation est pris, ou a été déclaré forfait.",
    ),
    "seat_out": ("That seat is already out of the game.", "Ce siège est déjà hors de la partie."),
    "needs_lobby": (
        "A game with a position has no lobby, so no seat can be reserved.",
        "Une partie qui part d’une position n’attend personne : aucun siège ne se réserve.",
    ),
    "already_started": (
        "The game has begun, so a seat can only resign or be forfeited.",
        "La partie a commencé : on ne la quitte plus que par abandon ou forfait.",
    ),
    "game_paused": ("The host has paused the game.", "L’hôte a mis la partie en pause."),
    "not_paused": ("The game is not paused.", "La partie n’est pas en pause."),
    "game_imported": (
        "An imported game is a record and cannot be played; fork it to play on.",
        "Une partie importée est une archive ; créez-en une copie pour la poursuivre.",
    ),
    "not_refereed": (
        "A new token would show that seat’s briefing, so the game must have been created as refereed.",
        "Un nouveau jeton dévoilerait le briefing de ce siège : la partie doit avoir été créée arbitrée.",
    ),
    "host_only": ("Only the host may do this.", "Seul l’hôte peut faire cela."),
    "players_only": (
        "Only a player may do this; use a seat’s token.",
        "Seul un joueur peut faire cela ; utilisez le jeton d’un siège.",
    ),
    "no_such_point": (
        "No command ends at that point; the timeline lists the points that can be copied.",
        "Aucune commande ne finit à ce moment-là ; la chronologie donne les points à copier.",
    ),
    "not_started": (
        "A game can be copied only from when every seat is taken.",
        "Une partie ne se copie qu’une fois tous les sièges pris.",
    ),
}

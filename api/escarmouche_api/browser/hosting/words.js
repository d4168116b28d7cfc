/** @satisfies {Record<string, [english: string, french: string]>} */
export const hosting = {
  // Clocks
  "clock.decision": ["Time for this decision", "Temps pour cette décision"],
  "clock.total": ["Total time per player", "Temps total par joueur"],
  "clock.terms": [
    "You have {time} for each decision. Miss {timeouts} in a row, and you forfeit the game.",
    "Vous avez {time} par décision. Après {timeouts} retards de suite, vous perdez par forfait.",
  ],
  "clock.terms.once": [
    "You have {time} for each decision. Miss one, and you forfeit the game.",
    "Vous avez {time} par décision. Au premier retard, vous perdez par forfait.",
  ],
  "clock.terms.total": [
    "You have {time} in all, and forfeit the game if that runs out.",
    "Vous avez {time} en tout, et perdez par forfait si ce temps s’épuise.",
  ],
  "clock.missed": [
    "You ran out of time. {left} more in a row, and you forfeit the game.",
    "Votre temps s’est écoulé. Encore {left} retards de suite, et vous perdez par forfait.",
  ],
  "clock.missed.all": [
    "You have no time left. You forfeit as soon as an opponent plays.",
    "Votre temps est épuisé. Vous perdez par forfait dès qu’un adversaire joue.",
  ],
  "clock.missed.last": [
    "You ran out of time. One more, and you forfeit the game.",
    "Votre temps s’est écoulé. Encore un retard, et vous perdez par forfait.",
  ],

  // Results
  forfeited: ["forfeited", "forfait"],
  "result.wiped_out": ["At most one band is left standing.", "Il ne reste pas plus d’une bande debout."],
  "result.resigned": ["The game ended by resignation.", "La partie s’achève sur un abandon."],
  "result.forfeit": ["The game ended by forfeit.", "La partie s’achève sur un forfait."],
  "result.adjudicated": [
    "The game was stopped, and scored as it stood.",
    "La partie a été arrêtée, et les points comptés en l’état.",
  ],
  "result.abandoned": ["Nobody was playing.", "Plus personne ne jouait."],

  // The host's rulings
  "state.paused": ["Paused", "En pause"],
  paused: [
    "The host has paused the game. No clock is running.",
    "L’hôte a mis la partie en pause. Aucune pendule ne tourne.",
  ],
  "host.pause": ["Pause the game", "Mettre en pause"],
  "host.pause.help": [
    "Play, bots and clocks stop until you resume.",
    "Le jeu, les robots et les pendules s’arrêtent jusqu’à la reprise.",
  ],
  "host.resume": ["Resume the game", "Reprendre la partie"],
  "host.resume.help": ["Play goes on, and the clocks with it.", "Le jeu reprend, et les pendules aussi."],
  "host.adjudicate": ["End and score now", "Arrêter et compter"],
  "host.adjudicate.help": [
    "The game ends, and is scored as if this round were the last. This cannot be undone.",
    "La partie s’arrête, et les points sont comptés comme au dernier tour. C’est sans retour.",
  ],
  "host.forfeit": ["Declare a forfeit", "Déclarer forfait"],
  "host.forfeit.help": [
    "{name} loses the game. This cannot be undone.",
    "{name} perd la partie. C’est sans retour.",
  ],
  "host.delete": ["Delete the game", "Supprimer la partie"],
  "host.delete.help": [
    "The game and its record are erased for everyone. This cannot be undone.",
    "La partie et son journal sont effacés pour tout le monde. C’est sans retour.",
  ],

  // A table that waits
  roster: ["Seats", "Places"],
  "roster.seated": ["seated", "en place"],
  "roster.reserved": ["reserved", "place réservée"],
  "roster.open": ["open", "libre"],
  "roster.invite": ["Invitation for {name}", "Invitation pour {name}"],
  "host.leave": ["Leave the table", "Quitter la table"],
  "host.leave.help": [
    "Your seat becomes free. The invitation lets you sit down again until someone takes it.",
    "Votre place se libère. L’invitation vous permet d’y revenir tant que personne ne la prend.",
  ],
  "host.free": ["Free the seat", "Libérer la place"],
  "host.free.help": [
    "{name} leaves the table. Whoever has the invitation can then take the seat.",
    "{name} quitte la table. Qui détient l’invitation peut alors prendre cette place.",
  ],
  "host.unreserve": ["Open to anyone", "Ouvrir à tous"],
  "host.unreserve.help": [
    "The invitation for {name} stops working, and the table’s own can take the seat.",
    "L’invitation pour {name} cesse de fonctionner, et celle de la table donne cette place.",
  ],
  "mishap.freed": ["You no longer have a seat at this table.", "Vous n’avez plus de place à cette table."],
  "reserve.seat": ["Reserve seat {seat} for", "Réserver la place {seat} à"],
  "reserve.anyone": ["Anyone invited", "Tout invité"],
  "reserve.yours": ["This seat is reserved for {name}.", "Cette place est réservée à {name}."],
  "reserve.band": ["The host has chosen your band.", "L’hôte a choisi votre bande."],
  "reserve.maybe": [
    "If your seat is reserved, the host may have chosen your name and your band.",
    "Si votre place est réservée, l’hôte a pu choisir votre nom et votre bande.",
  ],

  // Copies
  "fork.options": ["Options for the copy", "Options de la copie"],
  "fork.name": ["Name", "Nom"],
  "fork.seen": ["Who can watch", "Qui peut regarder"],
  "fork.seen.unlisted": ["Whoever has its link", "Qui en a le lien"],
  "fork.seen.public": ["Anyone: it is listed", "Tout le monde : elle est affichée"],
  "fork.seen.private": ["Only those I let in", "Seulement mes invités"],
};

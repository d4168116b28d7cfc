/** @satisfies {Record<string, [english: string, french: string]>} */
export const seats = {
  // Seats, links and the visitor's own games
  "seats.which": ["Which seat is yours?", "Quelle est votre place ?"],
  "seats.help": [
    "A seat shows its player’s secret briefing, so take only your own.",
    "Une place montre le briefing secret de son joueur : ne prenez que la vôtre.",
  ],
  "seats.as": ["Play as {name}", "Jouer en tant que {name}"],
  "seats.watch": ["Only watch", "Seulement regarder"],
  "seats.change": ["Change seat", "Changer de place"],
  "mishap.link": [
    "This link is incomplete, or has been replaced. Ask for it again, and copy all of it.",
    "Ce lien est incomplet, ou a été remplacé. Redemandez-le, et copiez-le en entier.",
  ],
  "mishap.replaced": [
    "The link to your seat has been replaced. Ask the host for the new one.",
    "Le lien vers votre place a été remplacé. Demandez le nouveau à l’hôte.",
  ],
  "mishap.full": ["Every seat at this table is taken.", "Toutes les places de cette table sont prises."],
  "mishap.watching": ["You are watching.", "Vous regardez la partie."],
  "error.private": [
    "This game is private: it opens only with a link from its host.",
    "Cette partie est privée : elle ne s’ouvre qu’avec un lien de son hôte.",
  ],
  "error.missing": [
    "There is no game at this address. The link may be incomplete, or the game deleted. Ask for the link again, and copy all of it.",
    "Aucune partie à cette adresse. Le lien est peut-être incomplet, ou la partie supprimée. Redemandez le lien, et copiez-le en entier.",
  ],
  "invite.needed": [
    "You are watching. To take a seat, ask the host for the invitation link.",
    "Vous regardez. Pour prendre place, demandez le lien d’invitation à l’hôte.",
  ],
  "share.watch": ["Link to watch", "Lien pour regarder"],
  "share.moment": ["Link to this moment", "Lien vers ce moment"],
  "share.private": [
    "This game is private, and only its host has a link for spectators.",
    "Cette partie est privée, et seul son hôte a un lien pour les spectateurs.",
  ],
  copy: ["Copy", "Copier"],
  "link.seat": ["Continue on another device", "Continuer sur un autre appareil"],
  "link.seat.help": [
    "Open this link there. Whoever has it can play for you.",
    "Ouvrez-y ce lien. Qui le détient peut jouer à votre place.",
  ],
  "link.seat.host": [
    "Open this link there. Whoever has it can play for you, and has the host’s controls.",
    "Ouvrez-y ce lien. Qui le détient peut jouer à votre place, et dispose des commandes de l’hôte.",
  ],
  "link.host": ["Host from another device", "Arbitrer depuis un autre appareil"],
  "link.host.help": [
    "Open this link there. Whoever has it has the host’s controls.",
    "Ouvrez-y ce lien. Qui le détient dispose des commandes de l’hôte.",
  ],
  refereed: ["Refereed", "Arbitrée"],
  "refereed.option": [
    "Let me reissue a lost seat (players are told, as I could see their briefings)",
    "Pouvoir redonner une place perdue (les joueurs le savent : je pourrais voir leurs briefings)",
  ],
  "host.reissue.help": [
    "{name} is shut out until you send them the new link.",
    "{name} n’aura plus accès à sa place avant de recevoir le nouveau lien.",
  ],
  "host.reissued": [
    "Send this link to {name}. The old one no longer works.",
    "Envoyez ce lien à {name}. L’ancien ne fonctionne plus.",
  ],
  "games.copy": ["Copy", "Copie"],
  "games.copy.round": ["Copy from round {round}", "Copie du tour {round}"],
  "games.gone": ["Can no longer be opened", "Ne peut plus être ouverte"],
  "games.remove": ["Remove “{title}” from the list", "Retirer « {title} » de la liste"],
};

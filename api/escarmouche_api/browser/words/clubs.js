/** @satisfies {Record<string, [english: string, french: string]>} */
export const clubs = {
  // Who may watch, and how late
  "private.option": ["Private: only those I invite can watch", "Privée : seuls mes invités peuvent regarder"],
  private: ["Private", "Privée"],
  delay: ["Delay for spectators", "Différé pour les spectateurs"],
  "delay.none": ["None", "Aucun"],
  "delay.watching": ["{time} behind", "Différé de {time}"],
  "delay.playing": ["Spectators {time} behind", "Spectateurs en différé de {time}"],
  "delay.help": [
    "Whoever has no seat sees this game as it was {time} ago.",
    "Qui n’a pas de place voit cette partie telle qu’elle était il y a {time}.",
  ],
  "delay.joining": [
    "Until you take a seat, you see this table as it was {time} ago. Others may have sat down since.",
    "Tant que vous n’avez pas pris place, vous voyez cette table telle qu’elle était il y a {time}. D’autres ont pu s’y asseoir depuis.",
  ],

  // Packs
  pack: ["Rule pack", "Pack de règles"],
  "pack.upload": ["Upload a pack", "Importer un pack"],
  "pack.checking": ["Checking {file}…", "Vérification de {file}…"],
  "pack.refused": ["{file} was not accepted.", "{file} n’a pas été accepté."],
  "pack.chosen": ["New games use the pack “{name}”.", "Les nouvelles parties utilisent le pack « {name} »."],
  "pack.wait": [
    "The pack is still loading. Try again in a moment.",
    "Le pack se charge encore. Réessayez dans un instant.",
  ],
  "pack.gone": [
    "This service no longer has the pack that you chose. Upload it again to use it.",
    "Ce service n’a plus le pack que vous aviez choisi. Importez-le de nouveau pour l’utiliser.",
  ],

  // The wall
  wall: ["A club’s wall", "Le mur d’un club"],
  "wall.help": [
    "All of a group’s live games on one screen. Its organiser has the id and the spectator token.",
    "Toutes les parties en cours d’un groupe sur un seul écran. Son organisateur a l’identifiant et le jeton de spectateur.",
  ],
  "wall.id": ["The group’s id", "Identifiant du groupe"],
  "wall.token": ["Its spectator token", "Son jeton de spectateur"],
  "wall.open": ["Show the wall", "Afficher le mur"],
  "wall.none": [
    "No game is under way. The next will appear here by itself.",
    "Aucune partie en cours. La prochaine s’affichera ici toute seule.",
  ],
  "wall.results": ["Results", "Résultats"],
  "wall.table": ["The table of {title}", "La table de {title}"],
  "wall.chance": ["Chance to win: {chance}", "Chances de victoire : {chance}"],
  "wall.winner": ["winner", "vainqueur"],
  "wall.page": ["Page {page} of {pages}", "Page {page} sur {pages}"],
  "wall.next": ["Next page", "Page suivante"],
  "wall.hold": ["Stay on this page", "Rester sur cette page"],
  "wall.full": ["Full screen", "Plein écran"],
  "wall.stale": ["Not up to date: {cause}", "Affichage figé : {cause}"],
};

/** @satisfies {Record<string, [english: string, french: string]>} */
export const screen = {
  // The game screen's own parts
  tabs: ["Panels", "Panneaux"],
  "tab.desk": ["Play", "Jeu"],
  "tab.sheet": ["Fighter", "Fiche"],
  "tab.log": ["Chronicle", "Chronique"],
  "tab.mission": ["Mission", "Mission"],
  "roll.last": ["The last roll", "Le dernier jet"],
  "roll.none": ["No dice rolled yet", "Aucun dé lancé pour l’instant"],
  "scenario.none": ["No scenario is in play.", "Aucun scénario n’est en jeu."],
  "state.unfinished": ["Unfinished", "Inachevée"],
  "imported.unfinished": ["The log stops here, before the end.", "Le journal s’arrête ici, avant la fin."],
};

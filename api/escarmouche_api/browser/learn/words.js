/** @satisfies {Record<string, [english: string, french: string]>} */
export const learning = {
  learn: ["Learn to play", "Apprendre à jouer"],
  "learn.help": ["Six short lessons, about ten minutes.", "Six courtes leçons, dix minutes environ."],
  "learn.intro": [
    "Six short lessons, about ten minutes in all. Their dice are fixed, and any step can be tried again.",
    "Six courtes leçons, dix minutes environ en tout. Les dés y sont pipés, et chaque étape peut se rejouer.",
  ],
  "learn.all": ["All the lessons", "Toutes les leçons"],
  "learn.step": ["{step} of {steps}", "{step} sur {steps}"],
  "learn.passed": ["Done", "Finie"],
  "learn.on": ["Go on", "Continuer"],
  "learn.show": ["Show me", "Montrez-moi"],
  "learn.show.help": ["This step will be played for you.", "Cette étape sera jouée pour vous."],
  "learn.again": ["Try again", "Réessayer"],
  "learn.next": ["Next lesson", "Leçon suivante"],
  "learn.game": ["Play the bot", "Affronter le robot"],
  "learn.astray": [
    "The rules allow that, but this lesson goes another way. Try again, from just before this step.",
    "Les règles le permettent, mais la leçon prend un autre chemin. Réessayez, juste avant cette étape.",
  ],
  "learn.astray.ring": [
    "The rules allow that, but this step asks for a move into the blue ring. Try again, from just before it.",
    "Les règles le permettent, mais cette étape demande d’avancer dans le cercle bleu. Réessayez, juste avant.",
  ],

  "lesson.moving": ["Moving and cover", "Avancer, s’abriter"],
  "lesson.moving.about": ["Cards, activations and terrain.", "Les cartes, l’activation et le terrain."],
  "lesson.moving.1": [
    "You are blue. A deck of cards says who plays, and yours has just come up: activate one fighter. Choose Maud.",
    "Vous êtes en bleu. Une pioche décide qui joue, et votre carte vient de sortir : activez un combattant. Choisissez Maud.",
  ],
  "lesson.moving.2": [
    "The lit area is how far Maud can move. It stops short in the bog, which costs double. Pick the blue ring in the wood, then Confirm.",
    "La zone éclairée montre où Maud peut aller. Elle raccourcit dans le marais, qui compte double. Désignez le cercle bleu dans le bois, puis confirmez.",
  ],
  "lesson.moving.3": [
    "A fighter gets one move and one other order, in either sequence, and may forgo them. Choose End activation.",
    "Un combattant a un déplacement et un autre ordre, dans l’ordre voulu, et peut y renoncer. Choisissez Terminer.",
  ],
  "lesson.moving.4": [
    "Now a red card: Grisel is about to shoot. Each piece of terrain in the way is cover, and takes one die from the shot.",
    "Une carte rouge : Grisel va tirer. Chaque décor sur la ligne de tir est un couvert, et retire un dé au tireur.",
  ],
  "lesson.moving.5": [
    "Thanks to the wood, Grisel rolled 4 dice instead of 5. Everyone has acted, so a new round begins. Activate Maud again.",
    "Grâce au bois, Grisel a lancé 4 dés au lieu de 5. Tout le monde a agi : un nouveau tour commence. Activez de nouveau Maud.",
  ],
  "lesson.moving.6": [
    "Cover helps, but a tall wall hides you altogether. Move Maud to the ring behind the house.",
    "Un couvert aide, mais un haut mur vous cache tout à fait. Menez Maud dans le cercle, derrière la maison.",
  ],
  "lesson.moving.end": [
    "Out of sight, Maud cannot be shot. Water slows, thorns wound and lava kills: point at any piece to read what it is.",
    "Hors de vue, Maud ne peut plus être visée. L’eau ralentit, les ronces blessent, la lave tue : désignez un décor pour savoir ce qu’il est.",
  ],

  "lesson.shooting": ["Shooting", "Tirer"],
  "lesson.shooting.about": ["Dice, odds and suppressive fire.", "Les dés, les chances et la suppression."],
  "lesson.shooting.1": [
    "The pips under a figure are its health. Brack has 4 left, and stands in the open. Activate Maud.",
    "Les points sous une figurine sont ses points de vie. Il en reste 4 à Brack, qui est à découvert. Activez Maud.",
  ],
  "lesson.shooting.2": [
    "Under 20 cm, a weapon adds its Burst in dice. Move to the ring first, to close the range.",
    "À moins de 20 cm, une arme ajoute sa Rafale en dés. Avancez d’abord dans le cercle, pour vous rapprocher.",
  ],
  "lesson.shooting.3": [
    "You roll Combat + Power − their Endurance, and each 4, 5 or 6 takes 1 health. Pick each enemy to compare the odds, then fire at Brack.",
    "Lancez Combativité + Puissance − son Endurance : chaque 4, 5 ou 6 ôte 1 point de vie. Désignez chaque ennemi pour comparer, puis tirez sur Brack.",
  ],
  "lesson.shooting.4": [
    "Four successes, and Brack falls. The next card is blue too: a side can play twice running. Activate Robin.",
    "Quatre réussites : Brack tombe. La carte suivante est encore bleue : un camp peut jouer deux fois de suite. Activez Robin.",
  ],
  "lesson.shooting.5": [
    "Suppressive fire wounds nobody, but ignores Endurance and can drive an enemy from cover. Choose Suppress, at Grisel.",
    "Le tir de suppression ne blesse pas, mais ignore l’Endurance et peut déloger un ennemi. Choisissez Suppression, sur Grisel.",
  ],
  "lesson.shooting.end": [
    "Grisel rolled Will against your shot. Beat that roll and the target loses its markers; double it, as here, and it flees.",
    "Grisel a opposé sa Volonté à votre tir. Battez ce jet et la cible perd ses marqueurs ; doublez-le, comme ici, et elle fuit.",
  ],

  "lesson.charging": ["Charging", "Charger"],
  "lesson.charging.about": ["Melee, and leaving one.", "La mêlée, et comment en sortir."],
  "lesson.charging.1": [
    "Odo has only a sabre, so he has to get close. Activate him.",
    "Odo n’a qu’un sabre : il lui faut aller au contact. Activez-le.",
  ],
  "lesson.charging.2": [
    "A charge is a move that ends on an enemy, with a free blow: Combat + Power − their Defence. Pick Brack, then Confirm.",
    "Une charge est un déplacement qui finit sur un ennemi, avec un coup gratuit : Combativité + Puissance − sa Défense. Désignez Brack, puis confirmez.",
  ],
  "lesson.charging.3": [
    "The two are now engaged, and neither could shoot. The charge used only Odo’s move, so he has an order left: strike Brack again.",
    "Les voilà engagés : aucun ne pourrait tirer. La charge n’a pris que le déplacement d’Odo, il lui reste donc un ordre : frappez encore Brack.",
  ],
  "lesson.charging.4": [
    "Brack has had enough. To leave a melee, he rolls his Combat against Odo’s.",
    "Brack en a assez. Pour quitter une mêlée, il oppose sa Combativité à celle d’Odo.",
  ],
  "lesson.charging.5": [
    "Odo won that roll, so he may strike as Brack turns away. It costs nothing: take the Parting blow.",
    "Odo a gagné ce jet : il peut frapper Brack qui s’en va. Cela ne coûte rien : portez le Coup d’adieu.",
  ],
  "lesson.charging.end": [
    "Whoever charges can strike twice before any answer, and running away is risky. Keep your archers out of reach.",
    "Qui charge peut frapper deux fois avant toute réponse, et fuir est risqué. Gardez vos tireurs hors d’atteinte.",
  ],

  "lesson.reacting": ["Reactions", "Réagir"],
  "lesson.reacting.about": ["Acting on the enemy’s turn.", "Agir pendant que l’ennemi joue."],
  "lesson.reacting.1": [
    "Brack is hiding behind the house, where nobody can shoot him. Lie in wait for him: activate Maud.",
    "Brack se cache derrière la maison, où personne ne peut le viser. Tendez-lui une embuscade : activez Maud.",
  ],
  "lesson.reacting.2": [
    "Holding gives a reaction marker, shown as a bolt. Odo has one already. Choose Hold, then Confirm.",
    "Guetter donne un marqueur de réaction, figuré par un éclair. Odo en a déjà un. Choisissez Guetter, puis confirmez.",
  ],
  "lesson.reacting.3": [
    "The marker lasts until Maud uses it or is activated again. She is well placed: choose End activation.",
    "Le marqueur dure jusqu’à ce que Maud s’en serve ou soit réactivée. Elle est bien placée : choisissez Terminer.",
  ],
  "lesson.reacting.4": [
    "Brack breaks cover. The game will stop his move wherever one of your markers can be used.",
    "Brack sort de sa cachette. Le jeu l’arrêtera là où l’un de vos marqueurs peut servir.",
  ],
  "lesson.reacting.5": [
    "He has stepped into Maud’s sight. Spend her marker on Opportunity fire.",
    "Le voici en vue de Maud. Dépensez son marqueur pour un Tir d’opportunité.",
  ],
  "lesson.reacting.6": [
    "He runs on, and comes within a move of Odo. Intercept: Odo charges him, and that ends Brack’s move.",
    "Il poursuit sa course, et passe à portée d’Odo. Interceptez : Odo le charge, ce qui met fin à son déplacement.",
  ],
  "lesson.reacting.end": [
    "A marker also lets a fighter return fire. Enemies have markers too: before you confirm an order, the panel lists who could react.",
    "Un marqueur permet aussi de riposter à un tir. L’ennemi en a également : avant de confirmer un ordre, le panneau dit qui pourrait réagir.",
  ],

  "lesson.heights": ["Heights", "Les hauteurs"],
  "lesson.heights.about": ["Climbing, diving and objectives.", "Escalader, plonger, prendre un objectif."],
  "lesson.heights.1": [
    "Games are won on points, and here they come from objectives. The gem on the 4 cm roof is one. Activate Maud.",
    "On gagne aux points, et ici ce sont les objectifs qui en donnent. La gemme sur le toit de 4 cm en est un. Activez Maud.",
  ],
  "lesson.heights.2": [
    "A dashed edge marks floors that take a climb or a jump. Each centimetre climbed costs 2. Move to the ring on the roof.",
    "Un bord en pointillé signale ce qui demande une escalade ou un saut. Chaque centimètre gravi en coûte 2. Montez dans le cercle, sur le toit.",
  ],
  "lesson.heights.3": [
    "Maud touches the objective. Choose Seize: it will score at the end of each round, until an enemy takes it.",
    "Maud touche l’objectif. Choisissez Prendre : il rapportera à chaque fin de tour, tant qu’un ennemi ne le reprend pas.",
  ],
  "lesson.heights.4": [
    "From up there, Maud’s shots would have one more die. Height helps a charge even more: activate Odo, on the other roof.",
    "De là-haut, Maud tirerait avec un dé de plus. La hauteur aide encore plus une charge : activez Odo, sur l’autre toit.",
  ],
  "lesson.heights.5": [
    "A charge that jumps down is a diving charge, with 4 more dice. Pick Brack, then Confirm.",
    "Une charge qui saute d’une hauteur est une charge plongeante, avec 4 dés de plus. Désignez Brack, puis confirmez.",
  ],
  "lesson.heights.end": [
    "That jump was safe. A gap, or a drop of more than 10 cm, takes a roll: such floors are lit in amber, and the panel gives the odds.",
    "Ce saut était sûr. Un vide, ou un saut de plus de 10 cm, demande un jet : ces zones sont en ambre, et le panneau donne vos chances.",
  ],

  "lesson.magic": ["Magic and patrols", "Magie et patrouilles"],
  "lesson.magic.about": ["Spells, sentinels and hostiles.", "Les sorts, les sentinelles et les hostiles."],
  "lesson.magic.1": [
    "Iris is a sorcerer. The two eyes are sentinels and the wolf is a hostile: they are on nobody’s side. Activate Iris.",
    "Iris est une sorcière. Les deux yeux sont des sentinelles et le loup un hostile : ils ne sont d’aucun camp. Activez Iris.",
  ],
  "lesson.magic.2": [
    "She rolls her Will, and needs more successes than the spell’s level. A bad roll hurts her. Cast Fire Bolt at Brack.",
    "Elle lance sa Volonté, et doit dépasser en réussites le niveau du sort. Un mauvais jet la blesse. Lancez Trait de feu sur Brack.",
  ],
  "lesson.magic.3": [
    "It worked. Her gauge rose by the spell’s level, and takes that many dice from her next one. Choose End activation.",
    "Réussi. Sa jauge a monté du niveau du sort, et ôtera autant de dés au prochain. Choisissez Terminer.",
  ],
  "lesson.magic.4": [
    "A patrol card! You must send a sentinel 20 cm toward whoever acted last: Iris. Sentinels are dangerous, so send the far one, Sentinel 2.",
    "Une patrouille ! Une sentinelle doit faire 20 cm vers qui vient d’agir : Iris. Elles sont dangereuses : envoyez la plus lointaine, la sentinelle 2.",
  ],
  "lesson.magic.5": [
    "Then each hostile attacks the nearest fighter that it sees. Last, your opponent must send another sentinel toward a melee.",
    "Puis chaque hostile attaque le plus proche combattant en vue. Enfin, votre adversaire doit envoyer une autre sentinelle vers une mêlée.",
  ],
  "lesson.magic.6": [
    "A sentinel attacks whoever shoots, casts or strikes within 10 cm of it. Brack is about to find that out.",
    "Une sentinelle attaque quiconque tire, frappe ou lance un sort à 10 cm d’elle ou moins. Brack va l’apprendre.",
  ],
  "lesson.magic.end": [
    "The third patrol card ends a round, and five rounds a game. Now play one: seize objectives, and look under Mission for your secret briefing.",
    "La troisième patrouille clôt un tour, et cinq tours font une partie. À vous : prenez des objectifs, et lisez votre briefing secret sous Mission.",
  ],

  "lesson.game": ["A first game", "Une première partie"],
  "lesson.game.about": [
    "Four fighters a side, against the easiest bot.",
    "Quatre combattants par camp, contre le robot le plus facile.",
  ],
};

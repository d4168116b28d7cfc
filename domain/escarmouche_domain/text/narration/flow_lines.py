"""Lines about set-up, cards, rounds and the score."""

from escarmouche_domain.events import flow as events
from escarmouche_domain.text.narration.vocabulary import TALLIES
from escarmouche_domain.text.narration.voice import Lines, Voice, de

LINES = Lines()


@LINES.tell(events.TableLaid)
def _table_laid(event: events.TableLaid, v: Voice) -> str:
    table = event.table
    size = f"{v.number(table.width)} × {v.number(table.depth)} cm"
    pieces = v.count(len(table.terrain), "piece of terrain/pieces of terrain", "décor/décors")
    line = v.say(f"The table is laid: {size}, {pieces}.", f"La table est dressée : {size}, {pieces}.")
    if event.territory:
        line += f" {v.say('Territory:', 'Territoire :')} {v.title(v.pack.territories, event.territory)}."
    if scenario := v.pack.scenarios.get(event.scenario or ""):
        line += f" {v.say('Scenario:', 'Scénario :')} {v.described(scenario)}"
    return line


@LINES.tell(events.SetupStarted)
def _setup_started(event: events.SetupStarted, v: Voice) -> str:
    return v.say("Every seat is taken: set-up begins.", "Tout le monde est là : la mise en place commence.")


@LINES.tell(events.BriefingChosen)
def _briefing_chosen(event: events.BriefingChosen, v: Voice) -> str:
    line = f"{v.player(event.seat)} {v.say('takes a secret briefing', 'prend un briefing secret')}"
    if event.briefing is None:
        return f"{line}."
    return f"{line}{v.say(':', ' :')} {v.quoted(v.title(v.pack.briefings, event.briefing))}."


@LINES.tell(events.ObjectivePlaced)
def _objective_placed(event: events.ObjectivePlaced, v: Voice) -> str:
    number, at = v.objective_number(event.objective.id), v.place(event.objective.at)
    if event.seat is None:
        return v.say(f"Objective {number} stands at {at}.", f"L’objectif {number} se trouve en {at}.")
    who = v.player(event.seat)
    return v.say(f"{who} places objective {number} at {at}.", f"{who} place l’objectif {number} en {at}.")


@LINES.tell(events.SentinelPlaced)
def _sentinel_placed(event: events.SentinelPlaced, v: Voice) -> str:
    number, at = v.sentinel_number(event.sentinel.id), v.place(event.sentinel.at)
    if event.seat is None:
        return v.say(
            f"Sentinel {number} keeps watch at {at}.", f"La sentinelle {number} monte la garde en {at}."
        )
    who = v.player(event.seat)
    return v.say(f"{who} places sentinel {number} at {at}.", f"{who} pose la sentinelle {number} en {at}.")


@LINES.tell(events.DeploymentWon)
def _deployment_won(event: events.DeploymentWon, v: Voice) -> str:
    return f"{v.player(event.seat)} {v.say('deploys first', 'ouvre le déploiement')}."


@LINES.tell(events.BandDeployed)
def _band_deployed(event: events.BandDeployed, v: Voice) -> str:
    force = v.count(len(event.fighters), "fighter/fighters", "combattant/combattants")
    line = f"{v.player(event.seat)} {v.say('deploys', 'déploie')} {force}"
    if leaders := v.series(v.name(fighter) for fighter in event.fighters if fighter.leader):
        line += v.say(f", led by {leaders}", f", sous les ordres {de(leaders)}")
    return f"{line}."


@LINES.tell(events.RoundStarted)
def _round_started(event: events.RoundStarted, v: Voice) -> str:
    cards, last = sum(event.deck.values()), v.scene.rounds
    return v.say(
        f"Round {event.round} of {last}: {cards} cards are shuffled.",
        f"Tour {event.round} sur {last} : on mélange {cards} cartes.",
    )


@LINES.tell(events.CardDrawn)
def _card_drawn(event: events.CardDrawn, v: Voice) -> str:
    if event.card == "patrol":
        return v.say("A patrol card is drawn.", "Une carte Patrouille est tirée.")
    if event.card == "event":
        return v.say("An event card is drawn.", "Une carte Événement est tirée.")
    seat = event.card.removeprefix("seat:")
    who = v.player(int(seat) if seat.isdecimal() else event.active_seat)
    return v.say(f"{who}’s card is drawn.", f"Une carte {de(who)} est tirée.")


@LINES.tell(events.EventCardPlayed)
def _event_card_played(event: events.EventCardPlayed, v: Voice) -> str:
    card = v.pack.events.get(event.event)
    return f"{v.say('Event:', 'Événement :')} {v.described(card) if card else event.event}"


@LINES.tell(events.RoundEnded)
def _round_ended(event: events.RoundEnded, v: Voice) -> str:
    why = {
        "all_activated": ("every fighter has been activated", "tous les combattants ont été activés"),
        "patrols": ("the last patrol has passed", "la dernière patrouille est passée"),
        "last_standing": ("nobody is left to fight", "le combat cesse faute d’adversaires"),
    }[event.reason]
    return v.say(f"Round {event.round} ends: {why[0]}.", f"Fin du tour {event.round} : {why[1]}.")


@LINES.tell(events.PointsScored)
def _points_scored(event: events.PointsScored, v: Voice) -> str:
    verb = v.say("loses", "perd") if event.points < 0 else v.say("scores", "marque")
    reason = v.count(event.count, *TALLIES[event.per])
    return f"{v.player(event.seat)} {verb} {v.points(abs(event.points))} {v.say('for', 'pour')} {reason}."


@LINES.tell(events.BriefingsRevealed)
def _briefings_revealed(event: events.BriefingsRevealed, v: Voice) -> str:
    if not event.verdicts:
        return v.say("There is no briefing to reveal.", "Il n’y a aucun briefing à révéler.")
    opening = v.say("The briefings are revealed.", "Les briefings sont révélés.")
    return " ".join([opening, *(_verdict(verdict, v) for verdict in event.verdicts)])


def _verdict(verdict: events.Verdict, v: Voice) -> str:
    who, goal = v.player(verdict.seat), v.quoted(v.title(v.pack.briefings, verdict.briefing))
    if verdict.achieved:
        points = v.points(verdict.points)
        return v.say(f"{who} achieves {goal}, for {points}.", f"{who} accomplit {goal}, pour {points}.")
    return v.say(f"{who} fails {goal}.", f"{who} n’accomplit pas {goal}.")


@LINES.tell(events.PlayerResigned)
def _resigned(event: events.PlayerResigned, v: Voice) -> str:
    who = v.player(event.seat)
    if event.upheld:
        return v.say(f"{who} stays out of the game.", f"{who} reste hors de la partie.")
    if event.cause == "host":
        return v.say(f"The host rules that {who} forfeits.", f"L’hôte déclare {who} forfait.")
    if event.cause == "total_time":
        return v.say(
            f"{who} has no time left, and forfeits.", f"{who} n’a plus de temps, et perd par forfait."
        )
    if event.forfeit:
        return v.say(
            f"{who} forfeits after too many time-outs.",
            f"{who} perd par forfait, après trop de délais dépassés.",
        )
    return v.say(f"{who} resigns.", f"{who} abandonne.")


@LINES.tell(events.GameAdjudicated)
def _adjudicated(event: events.GameAdjudicated, v: Voice) -> str:
    if event.full:
        return v.say(
            "The game’s log is full, so the game is scored as it stands.",
            "Le journal de la partie est plein : les points sont comptés en l’état.",
        )
    return v.say(
        "The host stops the game, which is scored as it stands.",
        "L’hôte arrête la partie : les points sont comptés en l’état.",
    )


@LINES.tell(events.GameFinished)
def _finished(event: events.GameFinished, v: Voice) -> str:
    result = event.result
    winners = v.series(v.player(seat) for seat in result.winners)
    if result.reason == "abandoned":
        outcome = v.say("Nobody is playing, so nobody wins.", "Personne ne joue : personne ne l’emporte.")
    elif not result.winners:
        outcome = v.say("Nobody wins.", "Personne ne l’emporte.")
    elif len(result.winners) == 1:
        outcome = v.say(f"{winners} wins!", f"{winners} l’emporte !")
    else:
        outcome = v.say(f"{winners} draw.", f"Égalité entre {winners}.")
    scores = v.by_player(result.scores)
    return f"{outcome} {v.say('Final score:', 'Score final :')} {scores}."

"""Lines about seats, decisions, the dice secret and undo."""

from escarmouche_domain import decisions
from escarmouche_domain.events import match as events
from escarmouche_domain.text.narration.hosting_lines import forfeit_warning
from escarmouche_domain.text.narration.voice import Lines, Voice, de

LINES = Lines()


@LINES.tell(events.GameCreated)
def _created(event: events.GameCreated, v: Voice) -> str:
    title = f" {v.quoted(event.settings.name)}" if event.settings.name else ""
    seats, seal = event.settings.seats, event.commitment[:12]
    game = v.say("sandbox game", "partie bac à sable") if event.sandbox else v.say("game", "partie")
    if event.settings.chance == "table":
        return v.say(
            f"The {game}{title} opens for {seats} players, who roll and draw on a real table. "
            f"Any dice left to the service are sealed under {seal}.",
            f"La {game}{title} s’ouvre pour {seats} joueurs, qui lancent et piochent sur une vraie table. "
            f"Les dés laissés au service sont scellés sous l’empreinte {seal}.",
        )
    return v.say(
        f"The {game}{title} opens for {seats} players. Its dice are sealed under {seal}.",
        f"La {game}{title} s’ouvre pour {seats} joueurs. Ses dés sont scellés sous l’empreinte {seal}.",
    )


@LINES.tell(events.PlayerJoined)
def _joined(event: events.PlayerJoined, v: Voice) -> str:
    if event.absent:
        who = v.newcomer(event.name, event.seat)
        return v.say(f"{who} has not come.", f"{who} manque à l’appel.")
    return f"{_arrival(event, v)} {forfeit_warning(event.clock, v)}" if event.clock else _arrival(event, v)


def _arrival(event: events.PlayerJoined, v: Voice) -> str:
    who = v.newcomer(event.name, event.seat, bot=bool(event.bot))
    who += v.say(" (bot)", " (robot)") if event.bot else ""
    if not event.fighters:
        return v.say(f"{who} takes a seat.", f"{who} prend place.")
    force = v.count(len(event.fighters), "fighter/fighters", "combattant/combattants")
    if event.band:
        force = f"{v.quoted(v.title(v.pack.bands, event.band))}, {force}"
    return v.say(f"{who} joins with {force}.", f"{who} rejoint la partie avec {force}.")


@LINES.tell(events.BattleCopied)
def _copied(event: events.BattleCopied, v: Voice) -> str:
    if number := event.battle.round:
        return v.say(
            f"Play goes on from round {number} of another game.",
            f"Le jeu reprend au tour {number} d’une autre partie.",
        )
    return v.say(
        "Play goes on from the set-up of another game.",
        "Le jeu reprend à la mise en place d’une autre partie.",
    )


@LINES.tell(events.SecretRevealed)
def _revealed(event: events.SecretRevealed, v: Voice) -> str:
    return v.say(
        "The dice secret is revealed: anyone can now check every roll.",
        "Le secret des dés est révélé : chacun peut désormais vérifier tous les jets.",
    )


@LINES.tell(events.SecretCommitted)
def _committed(event: events.SecretCommitted, v: Voice) -> str:
    return v.say(
        f"The game reopens, with new dice sealed under {event.commitment[:12]}.",
        f"La partie est rouverte, avec de nouveaux dés scellés sous l’empreinte {event.commitment[:12]}.",
    )


@LINES.tell(events.DecisionAsked)
def _asked(event: events.DecisionAsked, v: Voice) -> str:
    return f"{v.player(event.decision.seat)} {_task(event.decision, v)}."


_DELEGATED = {
    "briefing": ("the briefing", "le briefing"),
    "objective": ("placing objectives", "la pose des objectifs"),
    "sentinel": ("placing sentinels", "la pose des sentinelles"),
    "deployment": ("deployment", "le déploiement"),
    "activate": ("activations", "les activations"),
    "order": ("orders", "les ordres"),
    "react": ("reactions", "les réactions"),
    "flee": ("flights", "les fuites"),
    "move_sentinel": ("patrols", "les patrouilles"),
    "vote": ("votes on improvised actions", "les votes sur les actions improvisées"),
}
_TASKS = {
    "briefing": ("must choose a briefing", "doit choisir un briefing"),
    "objective": ("must place an objective", "doit placer un objectif"),
    "sentinel": ("must place a sentinel", "doit poser une sentinelle"),
    "deployment": ("must deploy", "doit déployer sa bande"),
    "activate": ("must activate a fighter", "doit activer un combattant"),
    "move_sentinel": ("must move a sentinel", "doit déplacer une sentinelle"),
}


def _task(decision: decisions.Decision, v: Voice) -> str:
    match decision:
        case decisions.OrderDecision():
            who = v.figure(decision.fighter)
            return v.say(f"must give {who} an order", f"doit donner un ordre à {who}")
        case decisions.ReactDecision():
            who = v.figure(decision.against)
            return v.say(f"may react to {who}", f"peut réagir contre {who}")
        case decisions.FleeDecision():
            who = v.figure(decision.fighter)
            return v.say(f"must choose how far {who} flees", f"doit choisir jusqu’où fuit {who}")
        case decisions.VoteDecision():
            who = v.player(decision.by)
            if decision.correction:
                return v.say(f"must vote on {who}’s correction", f"doit voter sur la correction {de(who)}")
            if decision.improvisation:
                return v.say(f"must vote on {who}’s idea", f"doit voter sur l’idée {de(who)}")
            return v.say(f"must vote on {who}’s undo", f"doit voter sur le retour en arrière {de(who)}")
    return v.say(*_TASKS[decision.kind])


@LINES.tell(events.DecisionAnswered)
def _answered(event: events.DecisionAnswered, v: Voice) -> str:
    return f"{v.player(event.seat)} {v.say('has decided', 'a décidé')}."


@LINES.tell(events.DecisionDelegated)
def _delegated(event: events.DecisionDelegated, v: Voice) -> str:
    return f"{v.say('A bot answers for', 'Un robot répond pour')} {v.player(event.seat)}."


@LINES.tell(events.DecisionTimedOut)
def _timed_out(event: events.DecisionTimedOut, v: Voice) -> str:
    who = v.player(event.seat)
    line = v.say(
        f"{who} runs out of time, and the default applies.",
        f"Le temps {de(who)} est écoulé : le choix par défaut s’applique.",
    )
    if not event.to_forfeit:
        return line
    return line + v.say(
        f" {event.to_forfeit} more in a row, and {who} forfeits.",
        f" Encore {event.to_forfeit} de suite, et {who} perd par forfait.",
    )


@LINES.tell(events.DefaultForced)
def _forced(event: events.DefaultForced, v: Voice) -> str:
    who = v.player(event.seat)
    return v.say(f"The host applies the default for {who}.", f"L’hôte impose le choix par défaut à {who}.")


@LINES.tell(events.DecisionLapsed)
def _lapsed(event: events.DecisionLapsed, v: Voice) -> str:
    return f"{v.player(event.seat)} {v.say('no longer needs to answer', 'n’a plus à répondre')}."


@LINES.tell(events.TimeAdded)
def _time_added(event: events.TimeAdded, v: Voice) -> str:
    who, time = v.player(event.seat), v.count(event.seconds, "second/seconds", "seconde/secondes")
    return v.say(f"The host gives {who} {time} more.", f"L’hôte accorde {time} de plus à {who}.")


@LINES.tell(events.TokenReissued)
def _reissued(event: events.TokenReissued, v: Voice) -> str:
    if event.seat is None:
        return v.say("The host replaces the spectators’ token.", "L’hôte remplace le jeton des spectateurs.")
    who = v.player(event.seat)
    return v.say(f"The host reissues {who}’s token.", f"L’hôte remplace le jeton {de(who)}.")


@LINES.tell(events.StandingOrderSet)
def _standing_order(event: events.StandingOrderSet, v: Voice) -> str:
    who = v.player(event.seat)
    lines = []
    if event.decline_reactions:
        lines.append(
            v.say(f"{who} will decline every reaction.", f"{who} renonce d’avance à toute réaction.")
        )
    if event.delegate:
        what = v.series(v.say(*_DELEGATED[kind]) for kind in event.delegate)
        lines.append(v.say(f"{who} leaves {what} to a bot.", f"{who} confie à un robot {what}."))
    return " ".join(lines) or v.say(
        f"{who} will be asked about reactions.", f"{who} souhaite pouvoir réagir."
    )


@LINES.tell(events.VoteCast)
def _voted(event: events.VoteCast, v: Voice) -> str:
    verb = v.say("accepts", "accepte") if event.accept else v.say("refuses", "refuse")
    if event.on == "correction":
        return f"{v.player(event.seat)} {verb} {v.say('the correction', 'la correction')}."
    if event.on == "undo":
        return f"{v.player(event.seat)} {verb} {v.say('the undo', 'le retour en arrière')}."
    return f"{v.player(event.seat)} {verb} {v.say('the improvised action', 'l’action improvisée')}."


@LINES.tell(events.UndoRequested)
def _undo_requested(event: events.UndoRequested, v: Voice) -> str:
    who, point = v.player(event.seat), _point(event.to_seq, v)
    return v.say(f"{who} asks to go back to {point}.", f"{who} demande à revenir à {point}.")


def _point(seq: int, v: Voice) -> str:
    checkpoint = v.history.at(seq) if v.history else None
    if checkpoint is None:
        return v.say("an earlier point", "un moment antérieur")
    battle = checkpoint.battle
    if battle.status == "finished":
        return v.say("the final score", "l’issue du combat")
    if battle.status != "playing":
        return v.say("the set-up", "la mise en place")
    if battle.activation:
        who = v.figure(battle.activation.fighter)
        english, french = f"{who}’s activation", f"l’activation {de(who)}"
    else:
        who = v.player(battle.pending[0].seat)
        english, french = f"{who}’s choice", f"un choix {de(who)}"
    return v.say(f"{english} in round {battle.round}", f"{french}, au tour {battle.round}")


@LINES.tell(events.UndoDropped)
def _undo_dropped(event: events.UndoDropped, v: Voice) -> str:
    fate = {
        "refused": ("is refused", "est refusée"),
        "withdrawn": ("is withdrawn", "est retirée"),
        "lapsed": ("lapses as play moves on", "devient caduque, car le jeu a repris"),
    }[event.reason]
    who = v.player(event.seat)
    return v.say(f"{who}’s request to go back {fate[0]}.", f"La demande de retour {de(who)} {fate[1]}.")


@LINES.tell(events.Undone)
def _undone(event: events.Undone, v: Voice) -> str:
    who, point = v.player(event.seat), _point(event.to_seq, v)
    return v.say(f"{who} takes the game back to {point}.", f"{who} ramène la partie à {point}.")

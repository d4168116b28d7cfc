"""Lines about clocks, pauses and seats that are given up."""

from escarmouche_domain.events import match as events
from escarmouche_domain.lobby import Clock
from escarmouche_domain.text.narration.voice import Lines, Voice, de

LINES = Lines()


def duration(seconds: float, v: Voice) -> str:
    """Its two largest units, as in "1 h 30 min"."""
    if seconds < 60:
        return f"{v.number(seconds)} s"
    left, parts = round(seconds), []
    for unit, size in ((v.say("d", "j"), 86_400), ("h", 3600), ("min", 60), ("s", 1)):
        amount, left = divmod(left, size)
        parts += [f"{amount} {unit}"] if amount else []
    return " ".join(parts[:2])


def forfeit_warning(clock: Clock, v: Voice) -> str:
    limit, misses = (
        duration(clock.seconds, v),
        v.count(clock.timeouts, "time-out/time-outs", "retard/retards"),
    )
    run = v.say(" in a row", " de suite") if clock.timeouts > 1 else ""
    each = v.say(
        f"Each decision has {limit}, and the game is forfeited after {misses}{run}.",
        f"Chaque décision se prend en {limit}, et la partie est perdue par forfait après {misses}{run}.",
    )
    if clock.total is None:
        return each
    total = duration(clock.total, v)
    whole = v.say(
        f"Using up {total} in all forfeits the game.",
        f"Dépasser {total} en tout fait perdre la partie par forfait.",
    )
    return whole if clock.seconds >= clock.total else f"{each} {whole}"


@LINES.tell(events.ClockStopped)
def _stopped(event: events.ClockStopped, v: Voice) -> str:
    who, left = v.player(event.seat), duration(event.time_left, v)
    return v.say(f"{who}’s clock stops with {left} left.", f"La pendule {de(who)} s’arrête à {left}.")


@LINES.tell(events.ClockRestarted)
def _restarted(event: events.ClockRestarted, v: Voice) -> str:
    who = v.player(event.seat)
    return v.say(f"{who}’s clock runs again.", f"La pendule {de(who)} repart.")


@LINES.tell(events.TimeCounted)
def _counted(event: events.TimeCounted, v: Voice) -> str:
    who, left = v.player(event.seat), duration(event.time_left, v)
    return v.say(f"{who} has {left} left in all.", f"Il reste {left} en tout à {who}.")


@LINES.tell(events.TimeGivenBack)
def _given_back(event: events.TimeGivenBack, v: Voice) -> str:
    lost = duration(event.seconds, v)
    return v.say(
        f"The service was out of reach for {lost}, and gives that time back.",
        f"Le service a été injoignable pendant {lost} : ce temps est rendu.",
    )


@LINES.tell(events.GamePaused)
def _paused(event: events.GamePaused, v: Voice) -> str:
    return v.say("The host pauses the game.", "L’hôte met la partie en pause.")


@LINES.tell(events.GameResumed)
def _resumed(event: events.GameResumed, v: Voice) -> str:
    return v.say("The host resumes the game.", "L’hôte relance la partie.")


@LINES.tell(events.SeatFreed)
def _freed(event: events.SeatFreed, v: Voice) -> str:
    who = v.newcomer(event.name, event.seat)
    if event.by_host:
        return v.say(f"The host frees {who}’s seat.", f"L’hôte libère le siège {de(who)}.")
    return v.say(f"{who} leaves the lobby.", f"{who} quitte son siège.")


@LINES.tell(events.ReservationLifted)
def _lifted(event: events.ReservationLifted, v: Voice) -> str:
    number = event.seat + 1
    return v.say(f"Seat {number} is no longer reserved.", f"Le siège {number} n’est plus réservé.")

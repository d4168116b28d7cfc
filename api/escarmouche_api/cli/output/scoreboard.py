"""How a game stands, for the terminal: the score, and on request every figure."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from escarmouche_api.cli.output.story import seat_label
from escarmouche_domain.events.match import DecisionAsked
from escarmouche_domain.figures import Combatant, Fighter
from escarmouche_domain.packs.schema import Pack
from escarmouche_domain.text.narration import narrate, printable
from escarmouche_domain.text.narration.voice import Voice
from escarmouche_domain.values import Language
from escarmouche_domain.views import View

_STATUSES = {
    "lobby": ("waiting for players", "en attente de joueurs"),
    "setup": ("set-up", "mise en place"),
    "playing": ("round {0.round} of {0.rounds}", "tour {0.round} sur {0.rounds}"),
    "finished": ("the game is over", "la partie est terminée"),
}


def show_score(console: Console, view: View, pack: Pack, language: Language) -> None:
    v = Voice(view, pack, view.players, language)
    table = _table(v.say("Player|Band|Standing|Briefing|Score", "Joueur|Bande|Debout|Briefing|Score"))
    for player in view.players:
        side, briefing = view.sides[player.seat], view.briefings[player.seat]
        band = [fighter for fighter in view.fighters.values() if fighter.seat == player.seat] or side.reserve
        won = view.result is not None and player.seat in view.result.winners
        table.add_row(
            seat_label(player.seat, v.player(player.seat)),
            _plain(v.title(pack.bands, player.band or "")),
            f"{sum(fighter.health > 0 for fighter in band)}/{len(band)}",
            _plain(v.title(pack.briefings, briefing) if briefing else "secret" if side.briefed else ""),
            Text(f"{side.score} ★", "bold") if won else str(side.score),
        )
    console.print(table)


def show_position(console: Console, view: View, pack: Pack, language: Language) -> None:
    v = Voice(view, pack, view.players, language)
    status = v.say(*_STATUSES[view.status]).format(view)
    console.print(
        Text(v.say(f"At event {view.seq}: {status}.", f"À l’événement {view.seq} : {status}."), "bold")
    )
    for decision in view.pending:
        console.print(Text(narrate(DecisionAsked(decision), view, pack, view.players, language)))
    show_score(console, view, pack, language)
    table = _table(v.say("Figure|Id|Health|At|Up|State", "Figurine|Id|PV|Position|Haut.|État"))
    fighters = sorted(view.fighters.values(), key=lambda fighter: fighter.seat)
    for figure in (*fighters, *view.hostiles.values()):
        name = v.bare_name(figure)
        label = seat_label(figure.seat, name) if isinstance(figure, Fighter) else _plain(f"✕ {name}")
        place = (v.place(figure.at), v.number(figure.at.z)) if figure.health else ("", "")
        health = f"{figure.health}/{figure.max_health}"
        table.add_row(label, _plain(figure.id), health, *place, _state(figure, v))
    for sentinel in view.sentinels.values():
        place = v.place(sentinel.at), v.number(sentinel.at.z)
        table.add_row(v.say("◇ Sentinel", "◇ Sentinelle"), _plain(sentinel.id), "", *place)
    for objective in view.objectives.values():
        holder = "" if objective.holder is None else v.player(objective.holder)
        place = v.place(objective.at), v.number(objective.at.z)
        owner = _plain(v.figure(objective.carrier) if objective.carrier else holder)
        table.add_row(v.say("⚑ Objective", "⚑ Objectif"), _plain(objective.id), "", *place, owner)
    if table.rows:
        console.print(table)


def _state(figure: Combatant, v: Voice) -> str:
    if not figure.health:
        return v.say("slain", "hors de combat")
    if not isinstance(figure, Fighter):
        return ""
    marks = (
        figure.leader and v.say("leader", "chef"),
        figure.activated and v.say("activated", "a joué"),
        figure.reaction and v.say("reaction", "réaction"),
        figure.gauge and f"{v.say('gauge', 'jauge')} {figure.gauge}",
    )
    return ", ".join(mark for mark in marks if mark)


def _table(headings: str) -> Table:
    return Table(*headings.split("|"), box=box.SIMPLE_HEAD, header_style="dim", collapse_padding=True)


def _plain(text: str) -> Text:
    return Text(printable(text))

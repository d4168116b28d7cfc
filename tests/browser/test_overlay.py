"""The stream overlay of the examples, opened from its file as a streaming program would open it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.api import DUEL, RemoteGame, body_of, client_of

OVERLAY = Path(__file__).parents[2] / "examples" / "overlay.html"


def test_it_follows_a_private_game_with_the_services_own_words(chromium, service):
    with client_of(service) as http, chromium.new_context() as context:
        ada, bo = DUEL["position"]["fighters"]
        position = {"fighters": [ada | {"name": "<b>Ada</b>"}, bo]}
        script = DUEL["script"] | {"dice": [6, 6, 1, 1]}
        game = RemoteGame.create(http, position=position, script=script, visibility="private")
        page, address = context.new_page(), f"{OVERLAY.as_uri()}?service={service.url}&game={game.id}&lang=fr"

        def shows_the_standings():
            standings = body_of(game.get("/standings", game.spectator, narrate="fr"))
            expect(page.locator("#summary")).to_have_text(standings["sentence"])
            shares = [f"{side['win_chance'] * 100:.0f} %" for side in standings["sides"]]
            expect(page.locator("#bar span")).to_have_text(shares)
            expect(page.locator("#sides bdi")).to_have_text(["Joueur 1", "Joueur 2"])
            return shares

        page.goto(f"{address}#{game.spectator}")
        before = shows_the_standings()
        game.do(game.seats[0], "activate", fighter="ada")
        game.do(game.seats[0], "fire", target="bo")
        assert shows_the_standings() != before
        for _ in ("as it happens", "and after a reload"):
            expect(page.locator("#roll")).to_contain_text("<b>Ada</b> lance 4 dés")
            page.reload()
        page.goto(address)
        expect(page.locator("#summary")).to_contain_text("jetons")

from playwright.sync_api import expect

from tests.support.browser import LAPTOP, Arranged, fighter
from tests.support.servers import Service

BAND = b"""name,kind,rank,M,C,E,V,weapon,range,R,P,count,leader
Reeve,infantry,2,20,5,7,7,Sabre,,,6,1,yes
Poacher,infantry,1,20,4,4,5,Longbow,60,1,4,%d,
"""


def resign(player):
    player.button("Game").click()
    player.button("Resign").click()
    player.button("Yes, resign").click()


def test_one_click_sets_two_bots_playing_and_the_lobby_lists_them(visit, tmp_path):
    # Nothing stops two bots, so they get a service that ends with the test.
    with Service(tmp_path, rate_limit=True) as service:
        visitor = visit(url=service.url)
        page = visitor.page
        visitor.button("Watch two bots").click()
        expect(visitor.log().locator("[data-event=briefing_chosen]")).to_have_count(2)
        expect(page.locator(".scoreboard small")).to_have_text(["bot", "bot"])
        address = page.url.removeprefix(f"{service.url}/")
        visitor.open()
        expect(page.locator(".shelves .live a")).to_have_attribute("href", address)
        page.close()


def test_one_click_seats_the_visitor_against_a_bot(laptop):
    player = laptop
    player.open()
    player.page.get_by_label("Your name").fill("Maud")
    player.page.locator("label.band").nth(2).click()
    band = player.page.locator("label.band strong").nth(2).inner_text()
    player.button("Play a bot").click()
    player.asked("briefing")
    expect(player.page.locator(".scoreboard li").first).to_contain_text(f"Maud you{band}")
    resign(player)
    expect(player.page.locator(".result h2")).to_contain_text("wins")


def test_a_friend_follows_the_invitation_with_an_uploaded_band(laptop, phone, visit):
    host = laptop
    host.open()
    host.button("Invite a friend").click()
    link = host.page.get_by_label("Invitation link").input_value()
    friend, invitation = phone, link.partition("/#/")[2]
    friend.page.set_viewport_size(LAPTOP["viewport"])
    friend.open(invitation)
    upload = friend.page.get_by_label("Upload a band")

    upload.set_input_files({"name": "horde.csv", "mimeType": "text/csv", "buffer": BAND % 30})
    expect(friend.page.get_by_role("alert")).to_contain_text("25")
    upload.set_input_files({"name": "gang.csv", "mimeType": "text/csv", "buffer": BAND % 3})
    expect(friend.page.get_by_role("radio", name="gang.csv")).to_be_checked()
    friend.page.get_by_label("Your name").fill("Odile")
    friend.button("Take a seat").click()

    friend.asked("briefing").locator(".choice").first.click()
    expect(friend.page.get_by_text("Your secret briefing")).to_be_visible()
    host.asked("briefing")
    rival = host.page.locator(".scoreboard li").last
    expect(rival).to_contain_text("Odile")
    expect(rival.get_by_role("img", name="4 fighters standing")).to_be_visible()

    again = visit(invitation, beside=friend)
    again.page.set_viewport_size(LAPTOP["viewport"])
    expect(again.page.get_by_text("Your secret briefing")).to_be_visible()

    host.button("Game").click()
    host.button("Force the default").click()
    expect(friend.log().locator("[data-event=default_forced]")).to_be_visible()


def test_a_finished_public_game_is_listed_with_its_result(laptop, arrange):
    duel = [fighter("a", 0, 10, 10), fighter("b", 1, 80, 80)]
    game = arrange(*duel, name="The affair of the ford", visibility="public")
    game.do(1, "resign")
    visitor = laptop
    visitor.open()
    visitor.page.locator(".shelves .finished").get_by_role("link", name="The affair of the ford").click()
    expect(visitor.page.locator(".result h2")).to_have_text(f"{game.view()['players'][0]['name']} wins")


def test_an_invitation_to_a_private_game_leads_to_a_seat(laptop, service):
    game = Arranged(service.url, visibility="private")
    friend = laptop
    friend.open(f"{game.route}?invite={game.created['invite']}")
    friend.button("Take a seat").click()
    expect(friend.page.get_by_role("heading", name="Waiting for players")).to_be_visible()
    friend.forgive("status of 401")

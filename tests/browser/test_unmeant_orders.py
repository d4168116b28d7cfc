"""A control acts only on what the user saw when they began to press."""

import time

from playwright.sync_api import expect

from tests.support.browser import Arranged, fighter, middle

ROBIN = fighter("robin", 0, 30, 45)
GUY = fighter("guy", 1, 44, 45)
BAND = b"name,kind,rank,M,C,E,V,weapon,P,count,leader\nReeve,infantry,2,20,5,7,7,Sabre,6,1,yes\n"


def test_the_second_of_two_taps_gives_no_order(phone, arrange):
    phone.open(arrange(ROBIN, GUY).seat(0))
    name = phone.asked("activate").get_by_role("button", name="Robin")
    first = phone.press(name)
    phone.press(name, when=first + 0.3)
    expect(name).to_have_attribute("aria-pressed", "true")
    assert phone.sent() == []

    phone.glance()
    box = phone.button("Confirm").bounding_box()
    where_end_will_be = (box["x"] + box["width"] - 30, box["y"] + 20)
    first = phone.press(where_end_will_be)
    phone.asked("order")
    phone.press(where_end_will_be, when=first + 0.3)
    assert phone.sent() == ["activate"]
    expect(phone.button("Move")).to_have_attribute("aria-pressed", "true")

    phone.button("End activation").tap()
    expect(phone.page.locator(".forecast")).to_contain_text("May move and act: that would be given up.")
    assert phone.sent() == ["activate"]
    phone.button("Confirm").tap()
    expect(phone.page.locator(".waiting")).to_be_visible()


def test_two_clicks_take_one_reaction_and_a_click_that_was_already_coming_takes_none(laptop, arrange):
    watchers = [fighter("guy", 1, 44, 45, reaction=True), fighter("tom", 1, 40, 52, reaction=True)]
    game = arrange(ROBIN, *watchers, dice=[1] * 20)
    game.do(0, "activate", fighter="robin")
    laptop.open(game.seat(1))
    before = time.time()
    game.do(0, "move", to={"x": 40, "y": 40})
    choice = laptop.asked("react").locator(".choice").first
    laptop.press(choice, when=before)
    assert laptop.sent() == []

    spot, label = middle(choice), choice.inner_text()
    first = laptop.press(spot, when=time.time() + 0.01)
    expect(choice).not_to_have_text(label, use_inner_text=True)
    laptop.asked("react")
    laptop.press(spot, when=first + 0.3)
    assert laptop.sent() == ["react"]


def test_a_finger_compares_neighbours_and_adjusts_a_move_without_giving_an_order(phone, arrange):
    game = arrange(ROBIN, GUY, fighter("tom", 1, 47.2, 45))
    phone.activated(game)
    title = phone.page.locator(".forecast h3")
    for x, name in [(44, "Guy"), (47.2, "Tom"), (47.2, "Tom")]:
        phone.tap(x, 45)
        expect(title).to_have_text(f"Fire! → {name}")
        phone.glance()

    x, y = phone.pixel(30, 55)
    for shift, cost in [(0, "10 of 20"), (10, "8.4 of 20")]:
        phone.press((x, y + shift))
        expect(phone.page.locator(".forecast")).to_contain_text(cost)
        phone.glance()
    assert phone.sent() == []
    phone.button("Confirm").tap()
    phone.expect_at("robin", 30, 53.4)


def test_a_press_on_confirm_is_void_if_the_order_changes_before_it_ends(laptop, arrange):
    laptop.activated(arrange(ROBIN, GUY))
    page = laptop.page
    laptop.button("Hold").click()
    expect(laptop.button("Confirm")).to_be_enabled()
    page.mouse.move(*middle(laptop.button("Confirm")))
    page.mouse.down()
    laptop.button("Fire!").press("Enter")
    expect(page.locator(".forecast h3")).to_have_text("Fire! → Guy")
    expect(laptop.button("Confirm")).to_be_enabled()
    page.mouse.up()
    assert laptop.sent() == []


def test_a_screen_readers_click_needs_no_press_before_it(laptop, arrange):
    laptop.open(arrange(ROBIN, GUY).seat(0))
    laptop.asked("activate").get_by_role("button", name="Robin").dispatch_event("click")
    laptop.asked("order")


def test_ending_an_activation_asks_before_it_drops_a_picked_order(laptop, arrange):
    laptop.activated(arrange(ROBIN, GUY))
    laptop.pick(44, 45)
    laptop.button("End activation").click()
    expect(laptop.page.get_by_role("dialog")).to_contain_text("“Fire! → Guy” is picked but not confirmed")
    laptop.button("Go back").click()
    expect(laptop.page.locator("dialog")).to_have_count(0)
    expect(laptop.button("Confirm")).to_be_enabled()
    assert laptop.sent() == []

    laptop.button("End activation").click()
    laptop.button("End without it").click()
    expect(laptop.page.locator(".waiting")).to_be_visible()
    assert laptop.sent() == ["end_activation"]


def test_the_host_forces_only_the_decision_that_the_menu_was_opened_on(laptop, arrange):
    game = arrange(ROBIN, GUY, cards=["seat:1", "seat:0", "seat:1"])
    laptop.open(f"{game.route}?host={game.created['host_token']}")
    laptop.button("Game").click()
    expect(laptop.button("Force the default")).to_be_enabled()
    game.do(1, "activate", fighter="guy")
    expect(laptop.page.get_by_role("dialog")).to_contain_text("has decided since")
    expect(laptop.button("Force the default")).to_be_disabled()
    laptop.dismiss()

    game.do(1, "end_activation")
    game.do(0, "activate", fighter="robin")
    game.do(1, "undo")
    expect(laptop.page.locator(".desk")).to_contain_text("is asked to agree")
    laptop.button("Game").click()
    laptop.button("Force the default").click()
    expect(laptop.page.locator("dialog")).to_have_count(0)
    assert [asked["kind"] for asked in game.view()["pending"]] == ["order"]
    assert game.view()["activation"]["fighter"] == "robin"


def test_a_question_is_taken_back_when_what_it_asks_about_has_changed(phone, arrange):
    victim = fighter("tuck", 0, 30, 50, health=1)
    cards = ["seat:1", "seat:0", "seat:1"]
    game = arrange(ROBIN, victim, GUY, cards=cards, dice=[6] * 7, scenario="wolf_bounty", undo="free")
    phone.open(f"{game.seat(0)}&host={game.created['host_token']}")
    dialogs = phone.page.locator("dialog")

    def lapses(question, seat, command, **fields):
        before = dialogs.count()
        phone.button(question).tap()
        expect(dialogs).to_have_count(before + 1)
        game.do(seat, command, **fields)
        expect(dialogs).to_have_count(before)
        expect(phone.page.get_by_role("alert").filter(has_text="nothing was sent")).to_be_visible()

    phone.button("Game").tap()
    lapses("Declare a forfeit", 1, "activate", fighter="guy")
    lapses("End and score now", 1, "fire", target="tuck")
    phone.dismiss()
    game.do(1, "end_activation")
    game.do(0, "activate", fighter="robin")
    phone.asked("order")
    lapses("Undo my last move", 0, "hold")
    assert phone.sent() == []


def test_a_menu_that_names_a_player_who_has_left_does_not_act_on_the_next(laptop, service):
    game = Arranged(service.url, refereed=True)
    game.join(name="Ada")
    laptop.open(f"{game.route}?host={game.created['host_token']}")
    laptop.button("Game").click()
    expect(laptop.button("New link to the seat")).to_be_visible()
    game.do(0, "leave")
    game.join(name="Bo")
    expect(laptop.page.locator("dialog")).to_have_count(0)


def test_the_menu_takes_no_second_tap_and_the_pad_shows_the_command_that_it_would_send(phone, arrange):
    game = arrange(ROBIN, fighter("guy", 1, 44, 45, reaction=True), chance="table")
    game.do(0, "activate", fighter="robin")
    game.do(0, "charge", target="guy")
    phone.open(game.seat(1))
    phone.asked("react").get_by_role("button", name="Opportunity fire").tap()
    phone.button("Confirm").tap()
    expect(phone.asked("dice").get_by_role("heading")).to_contain_text("for Guy")

    phone.button("Game").tap()
    box = phone.page.get_by_label("Decline every reaction")
    phone.glance()
    x, y = middle(box)
    first = phone.press((x - 25, y))
    phone.press((x, y), when=first + 0.3)
    assert phone.sent() == ["react"]

    phone.press((x, y), when=max(time.time(), first + 1))
    expect(phone.page.locator(".pad h2")).to_contain_text("for Robin")
    phone.forgive("status of 409")


def test_taking_a_seat_waits_for_the_band_that_is_being_checked(laptop, service):
    game = Arranged(service.url)
    laptop.open(f"{game.route}?invite={game.created['invite']}")
    page, held = laptop.page, []
    page.route("**/bands/check*", lambda route: held.append(route))

    def join_with(band):
        page.get_by_label("Upload a band").set_input_files(
            {"name": "gang.csv", "mimeType": "text/csv", "buffer": band}
        )
        expect(page.get_by_text("Checking gang.csv…")).to_be_visible()
        laptop.button("Take a seat").click()
        laptop.sent()
        assert game.view()["players"] == []
        held.pop().continue_()

    join_with(BAND.replace(b",1,yes", b",30,"))
    expect(page.locator(".toast")).to_contain_text("gang.csv")
    assert game.view()["players"] == []
    join_with(BAND)
    expect(page.get_by_role("heading", name="Waiting for players")).to_be_visible()
    assert [figure["name"] for figure in game.view()["sides"][0]["reserve"]] == ["Reeve"]

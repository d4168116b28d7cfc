"""Learn to play: a learner who does as told gets through, and one who does not is never stuck."""

from playwright.sync_api import expect

from tests.support.browser import middle

CUT = "(text) => text.scrollHeight > text.clientHeight + 1"
RING, ON = "the blue ring", "Continuer"
# What each step's text says to press, and what the chronicle must tell for that text to be true.
COURSE = [
    ([RING, RING, "Terminer", ON, RING, RING], ["−1 couvert", "Tour 2"]),
    ([RING, RING, RING, RING, ("Suppression", RING)], ["+2 Rafale", "4 réussites", "s’enfuit"]),
    ([RING, RING, RING, ON, "Coup d’adieu"], ["Brack succombe"]),
    ([RING, "Guetter", "Terminer", ON, "Tir d’opportunité", "Interception"], ["intercepte"]),
    ([RING, RING, "Prendre", RING, RING], ["s’empare", "+4 "]),
    ([RING, "Trait de feu", "Terminer", "Sentinelle 2", ON, ON], ["Loup des fossés", "entinelle"]),
]


def take_step(learner, presses):
    page = learner.page
    if presses == ON:
        learner.glance()
        page.locator(".coach").get_by_role("button", name=ON).tap()
        return
    expect(page.locator(".decision[data-kind]")).to_be_visible()
    for press in presses if isinstance(presses, tuple) else [presses]:
        if press == RING:
            learner.press(middle(page.locator(".goal")))
        else:
            control = page.locator(".decision").get_by_role("button", name=press)
            learner.glance()
            learner.expect_in_view(control)
            control.tap()
    expect(page.locator(".desk .confirm:enabled")).to_be_visible()
    learner.glance()
    page.locator(".desk .confirm").tap()


def test_the_course_from_the_lobby_to_a_game_against_the_novice(phone, audit):
    page = phone.page
    phone.open()
    phone.button("Français").tap()
    page.get_by_role("link", name="Apprendre à jouer").tap()
    expect(page.locator(".course .door")).to_have_count(7)
    audit(phone, "the lessons", "main")
    page.locator(".course .primary").tap()
    told, place = page.locator(".coach p"), page.locator(".coach h2 small")
    for steps, facts in COURSE:
        for number, presses in enumerate(steps, 1):
            expect(place).to_have_text(f"{number} sur {len(steps)}")
            assert told.text_content() and not told.evaluate(CUT), told.text_content()
            named = presses[0] if isinstance(presses, tuple) else presses
            assert named in (RING, ON, "Interception") or named.lower() in told.text_content().lower()
            take_step(phone, presses)
        expect(place).to_have_text("Finie")
        assert told.text_content() and not told.evaluate(CUT), told.text_content()
        for fact in facts:
            expect(page.locator(".chronicle")).to_contain_text(fact)
        page.locator(".coach .primary").tap()

    expect(page.locator(".board [data-figure^=b]")).to_have_count(4)
    view = page.evaluate("fetch(`/v1/${location.hash.slice(2)}`).then((answer) => answer.json())")
    assert [player["bot"] for player in view["players"]] == [None, "novice"]
    page.go_back()
    expect(page.locator(".course .passed")).to_have_count(6)
    phone.open()
    expect(page.locator(".own li")).to_have_count(1)


def test_a_learner_who_strays_reloads_or_changes_language_is_never_stuck(laptop, audit):
    page = laptop.page
    laptop.open("learn")
    laptop.button("Moving and cover").click()
    place = page.locator(".coach h2 small")
    laptop.asked("activate").get_by_role("button", name="Maud").hover()
    label, table = (page.locator(part).bounding_box() for part in (".reach .tag", ".board .grass"))
    assert label["x"] + label["width"] <= table["x"] + table["width"], "The range's label is cut."
    laptop.button("Show me").click()
    laptop.asked("order")
    audit(laptop, "a lesson", ".coach")
    x, y = middle(page.locator(".goal"))
    page.mouse.click(x - 70, y)
    page.locator(".desk .confirm").click()
    expect(page.locator(".coach p")).to_contain_text("asks for a move into the blue ring")
    expect(page.locator(".desk")).to_be_hidden()
    expect(page).to_have_title("Moving and cover · Escarmouche")

    laptop.button("Try again").click()
    laptop.asked("order")
    expect(place).to_have_text("2 of 6")
    for step in (3, 4):
        laptop.button("Show me").click()
        expect(place).to_have_text(f"{step} of 6")

    # The connection drops in the middle of the other side's three commands.
    page.route("**/commands", lambda route: route.fulfill(status=500, json={"detail": "Lost."}))
    page.route("**/commands", lambda route: route.continue_(), times=1)
    laptop.button("Go on").click()
    expect(page.get_by_role("alert")).to_contain_text("Lost.")
    laptop.forgive("status of 500")
    page.unroute_all()
    page.reload()
    laptop.button("Français").click()
    expect(page.locator(".coach p")).to_contain_text("Grisel va tirer")
    laptop.button("Continuer").click()
    expect(place).to_have_text("5 sur 6")
    expect(page).to_have_title("À vous · Avancer, s’abriter · Escarmouche")

"""The table editor, with a mouse. `test_real_table.py` lays a table with a finger."""

import json
import re

import httpx
from playwright.sync_api import expect

from tests.support.positions import scenery


def file(name, content):
    return {"name": name, "mimeType": "application/json", "buffer": content.encode()}


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def handle(page, name):
    """Found and measured in one step, since each answer of the service draws the handles again."""
    box = page.evaluate(
        f"document.querySelector('[data-handle={name}] circle').getBoundingClientRect().toJSON()"
    )
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def saved(visitor):
    with visitor.page.expect_download() as download:
        visitor.button("Save").click()
    return download.value.path().read_text("utf-8")


def test_a_piece_is_placed_turned_sized_named_saved_loaded_and_printed(laptop):
    page = laptop.page
    laptop.open("editor")
    caption = page.locator(".caption")
    laptop.button("Hut").click()
    expect(caption).to_have_text("Hut 1 · (45 ; 45) · 8 × 6 cm")
    expect(page.locator(".verdict")).to_contain_text("Large 0/3Small 1/5")

    drag(page, laptop.pixel(45, 45), laptop.pixel(30, 60))
    expect(caption).to_contain_text("(30 ; 60)")
    x, y = handle(page, "size")
    (left, top), (right, bottom) = laptop.pixel(0, 2), laptop.pixel(6, 0)
    drag(page, (x, y), (x + right - left, y + bottom - top))
    expect(caption).to_contain_text("20 × 10 cm")
    expect(page.locator(".verdict")).to_contain_text("Large 1/3Small 0/5")
    drag(page, handle(page, "turn"), laptop.pixel(10, 60))
    page.get_by_label("Name of the piece").fill("<i>Barn")
    laptop.button("Remove the piece").click()
    laptop.button("Undo").click()
    expect(caption).to_have_text("<i>Barn · (30 ; 60) · 20 × 10 cm · 90°")

    page.reload()
    text = saved(laptop)
    [barn] = json.loads(text)["terrain"]
    assert {(corner["x"], corner["y"]) for corner in barn["polygon"]} == {
        (25, 50),
        (35, 50),
        (35, 70),
        (25, 70),
    }

    load = page.get_by_label("Load")
    load.set_input_files(file("torn.json", text.replace('"solid"', '"sold"')))
    expect(page.get_by_role("alert")).to_contain_text("terrain[0].kind")
    laptop.forgive("status of 400")
    load.set_input_files(file("Farm.json", text))
    expect(page.get_by_label("Tables kept").locator("option")).to_have_text(
        ["Farm", "My table 1", "New table…"]
    )
    assert saved(laptop) == text

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    try:
        expect(page.locator(".board")).to_be_hidden()
        expect(page.get_by_role("row").last).to_have_text(re.compile("<i>Barn.*306020 × 10 cm90°"))
    finally:
        page.emulate_media(media="screen")


def test_a_game_against_a_bot_is_played_on_a_loaded_table(laptop, service):
    page = laptop.page
    laptop.open("editor")
    page.get_by_label("Load").set_input_files(
        file("club.json", json.dumps({"width": 100, "terrain": scenery()}))
    )
    laptop.button("Play on this table").click()
    laptop.button("Play a bot").click()
    laptop.asked("briefing")

    table = httpx.get(f"{service.url}/v1/games/{page.url.rpartition('/')[2]}").json()["table"]
    assert table["width"] == 100
    assert [piece["id"] for piece in table["terrain"]] == [piece["id"] for piece in scenery()]

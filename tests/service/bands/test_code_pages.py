from contextlib import suppress

import pytest

from escarmouche_service.bands import BandError
from tests.support.sheets import GRID, as_text, changed, read, refusal

NAMES = [
    "Éloïse", "Bérénice", "Hélène", "François", "Jérôme", "Benoît", "Zoë", "Noël", "Anaïs", "Jürgen", "Björn",
    "Muñoz", "María", "Søren", "Arc à poulies", "Épée", "Cœur-d’Or", "Zoé",
]  # fmt: skip


def saved(name, encoding, newline):
    return as_text([GRID[0], changed(3, "name", name)[2]], lineterminator=newline).encode(encoding)


def name_in(file):
    return read(file).fighters[0].name


@pytest.mark.parametrize(
    ("encoding", "newline"), [("mac_roman", "\r"), *(("cp1252", end) for end in ("\r\n", "\n"))]
)
def test_what_excel_saves_on_a_mac_or_on_windows_keeps_its_names(encoding, newline):
    assert [name_in(saved(name, encoding, newline)) for name in NAMES] == NAMES


@pytest.mark.parametrize(
    ("encoding", "newline"), [("mac_roman", "\r\n"), ("mac_roman", "\n"), ("cp850", "\r\n"), ("cp1252", "\r")]
)
def test_with_no_help_from_its_line_ends_the_letters_tell(encoding, newline):
    for name in ("Éloïse", "Bérénice", "Hélène", "Jérôme", "Épée"):
        assert name_in(saved(name, encoding, newline)) == name


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_mac_s_file_with_other_line_ends_is_read_or_refused_but_not_garbled(newline):
    for name in (*NAMES, "Léa", "Müller", "Käthe", "Cœur", "Goût", "Iñigo", "Ramón", "Raúl", "Île"):
        with suppress(BandError):
            assert name_in(saved(name, "mac_roman", newline)) == name


def test_what_people_type_on_windows_is_not_taken_for_another_code_page():
    names = ["Miloš", "Orque n°2", "« Le Borgne »", "Ogre™", "Nord–Sud", "1ª Lanza", "d‘Or", "ÉPÉE", "DÉs"]
    names += ["Tir à l’arc", "Jusqu’au bout", "King’s Guard", "Bœuf", "écu"]
    assert [name_in(saved(name, "cp1252", "\r\n")) for name in names] == names


@pytest.mark.parametrize(
    ("name", "encoding", "newline", "cause"),
    [
        ("Michał", "cp1250", "\r\n", '"Micha³" is in an encoding that cannot be told'),
        ("Капитан", "cp1251", "\r\n", "is in an encoding that cannot be told"),
        ("Björn", "mac_roman", "\n", 'this could be "Bjšrn" or "Björn"'),
        ("Loïc", "mac_roman", "\r\n", 'this could be "Loïc" or "Loòc"'),
    ],
)
def test_what_could_be_garbled_is_refused_with_its_line(name, encoding, newline, cause):
    said = refusal(saved(name, encoding, newline))

    assert said.startswith("line 2: ")
    assert said.endswith(f"{cause}; save the file again as UTF-8")

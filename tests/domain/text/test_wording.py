"""Every mistake that a band, a pack or a log can have is told in French too."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from escarmouche_domain.documents.mistakes import PackError
from escarmouche_domain.documents.wording import catalogue
from escarmouche_domain.log import LogError, read_log
from escarmouche_domain.pack_files.pack_reader import read_pack
from escarmouche_domain.packs.starter import starter_pack
from escarmouche_service.bands import BandError, read_band
from tests.support.logs import frozen

ROOT = Path(__file__).parents[3]
SOURCES = [
    *("domain/*/documents/*.py", "domain/*/pack_files/*.py", "domain/*/log/checks/*.py"),
    *("domain/*/log/format.py", "domain/*/log/log_lines.py", "domain/*/log/reading.py"),
    *("service/*/bands/*.py", "service/*/commands/capacity.py", "service/*/commands/lobby_service.py"),
]
MESSAGE_AT = {"worded": 0, "require": 1, "InvalidLog": 0, "LogError": 1, "FileMistake": 1, "unreadable": 0}


def messages():
    for path in (path for pattern in SOURCES for path in ROOT.glob(pattern)):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MESSAGE_AT:
                yield from ((path.name, given) for given in node.args[MESSAGE_AT[node.func.id] :][:1])


def test_every_message_in_the_source_has_its_french():
    found = [*messages()]
    assert [(file, text.lineno) for file, text in found if isinstance(text, ast.JoinedStr)] == []
    templates = {text.value for _, text in found if isinstance(text, ast.Constant)}
    assert len(templates) > 150
    assert sorted(text for text in templates - catalogue().keys() if re.search("[a-z]", text)) == []


def test_the_french_takes_the_same_facts():
    def facts(template):
        return sum(field is not None for _, field, _, _ in Formatter().parse(template))

    assert [english for english, french in catalogue().items() if facts(english) != facts(french)] == []


def band(data):
    return read_band(data, starter_pack())


LOG = frozen("flee")
FILES = [
    (
        read_pack,
        b'extends = "starter"\nnumbers.rounds = "four"',
        "ligne 2 : numbers.rounds : il faut un nombre entier",
    ),
    (read_pack, b"[numbers", "il manque « ] »"),
    (band, b"Nom;M;C;E;D;V\nAda;vingt;4;4;4;4\n", "ligne 2, colonne"),
    (read_log, b"", "ligne 1 : le fichier est vide"),
    (read_log, LOG[: LOG.rindex(b'{"type":"end"')], "le fichier est tronqué"),
    (read_log, LOG.replace(b'"fighter_activated"', b'"fighter_woken"', 1), "n’est pas une valeur possible"),
    (
        read_log,
        re.sub(rb'("fighter_activated".*?"fighter":")', rb"\1z", LOG, count=1),
        "qui n’existe pas comme combattant",
    ),
]


@pytest.mark.parametrize(("read", "data", "french"), FILES, ids=range(len(FILES)))
def test_a_faulty_file_is_told_in_french(read, data, french):
    with pytest.raises((PackError, BandError, LogError)) as raised:
        read(data)
    assert french in raised.value.detail("fr") != str(raised.value)

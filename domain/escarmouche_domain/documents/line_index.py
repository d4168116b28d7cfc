"""Which line of a TOML or JSON file each value is on: neither parser says."""

import re
from collections import Counter

from escarmouche_domain.documents.mistakes import KeyPath

_TOKEN = re.compile(
    r"""
      (?P<skip>[ \t\r]+|\#[^\n]*)
    | "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5}
    | "(?:\\.|[^"\\])*+" | '[^']*'
    | [^\s\[\]{}=:,."'\#]+
    | .
    """,
    re.VERBOSE | re.DOTALL,
)


class LineIndex:
    """The text must already have parsed. JSON reads as one TOML inline table with `:` for `=`."""

    def __init__(self, text: str) -> None:
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for match in _TOKEN.finditer(text):
            if not match["skip"]:
                self._tokens.append((match[0], line))
            line += match[0].count("\n")
        self._tokens.reverse()
        self._lines: dict[KeyPath, int] = {}
        self._read_file()

    def of(self, path: KeyPath) -> int | None:
        """The line of the value, or else of the nearest table around it."""
        return next((self._lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._lines), None)

    def _peek(self) -> str:
        return self._tokens[-1][0] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.pop()[0] if self._tokens else ""

    def _skip(self, *tokens: str) -> str:
        while self._peek() in tokens:
            self._take()
        return self._peek()

    def _note(self, path: KeyPath) -> None:
        if self._tokens:
            self._lines.setdefault(path, self._tokens[-1][1])

    def _read_file(self) -> None:
        table: KeyPath = ()
        repeats: Counter[KeyPath] = Counter()
        while token := self._skip("\n"):
            if token == "{":
                self._read_value(())
            elif token == "[":
                table = self._read_header(repeats)
            else:
                self._read_pair(table)

    def _read_header(self, repeats: Counter[KeyPath]) -> KeyPath:
        self._take()
        repeated = self._peek() == "["
        self._skip("[")
        path: KeyPath = ()
        while self._peek() not in ("]", ""):
            path = (*path, self._take().strip("\"'"))
            self._note(path)
            if self._skip(".") == "]" and repeated:
                repeats[path] += 1
            if repeats[path]:
                path = (*path, repeats[path] - 1)
                self._note(path)
        self._skip("]")
        return path

    def _read_pair(self, path: KeyPath) -> None:
        while self._skip(".", "\n") not in ("=", ":", ""):
            path = (*path, self._take().strip("\"'"))
            self._note(path)
        self._take()
        self._skip("\n")
        self._read_value(path)

    def _read_value(self, path: KeyPath) -> None:
        self._note(path)
        opening = self._take()
        if opening not in ("{", "["):
            while self._peek() not in (",", "]", "}", "\n", ""):
                self._take()
            return
        position = 0
        while self._skip(",", "\n") not in ("}", "]", ""):
            if opening == "{":
                self._read_pair(path)
            else:
                self._read_value((*path, position))
            position += 1
        self._take()

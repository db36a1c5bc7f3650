"""An uploaded TOML file: its data, the line of each key, and its refusal by line and cause."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.rules.core import Refusal, counted, quote

KeyPath = tuple[str | int, ...]
"""The keys and list places that lead to a value, as in pydantic's `loc`."""

MOST_DEPTH = 20
"""tomllib takes quadratic time over a dotted key, and recurses into brackets."""
MOST_DIGITS = 100
MOST_TOKENS = 500_000
"""More than the fullest bestiary has. An upload of nothing but short values would take a minute to read."""
MOST_LISTED = 1_700
"""Characters of causes in a refusal's own words."""

# A string may lack its end, so that broken text is also scanned in linear time.
_TOKEN = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\[^\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+|[\[\]{}=,.\n]|[^\s\[\]{}=,.\"'#]++",
    re.DOTALL,
)
_WHERE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_CAUSES = {
    "Invalid value": 'A value is missing or cannot be read. Text goes in straight quotes, as in name = "Ogre".',
    "Cannot overwrite|Cannot declare|Cannot redefine|Cannot mutate|Duplicate": "This key or heading is given twice.",
    r"Illegal character '\\n'|Unterminated string|Expected \"'|Found invalid character '\\n'": (
        "A text lacks its closing quote."
    ),
    "Unclosed array": "A list lacks a comma or its closing bracket here, or just above.",
    "Unclosed inline table": "A table in braces lacks a comma or its closing brace. It must fit on one line.",
    "Unescaped": "A backslash in a text must be written twice.",
    "Expected '\\]": "A heading lacks its closing bracket, or has a space or a symbol that is not in quotes.",
    "Expected newline": "Something follows the value. Put all of a text inside one pair of quotes.",
    "Expected '='|Invalid statement|Invalid initial": (
        "A line must be key = value, a [heading] or a # comment. A key with a space or a symbol goes in quotes."
    ),
}


@dataclass(frozen=True)
class Fault:
    line: int | None
    cause: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.cause}" if self.line else self.cause


class BadFile(Refusal):
    """Its words list as many of the faults as fit in a message, and `faults` has them all."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(dict.fromkeys(faults), key=lambda fault: fault.line or 0)
        lines: list[str] = []
        for fault in self.faults:
            if lines and sum(map(len, lines)) + len(str(fault)) > MOST_LISTED:
                lines.append(f"The file has {counted(len(self.faults) - len(lines), 'more fault')}.")
                break
            lines.append(str(fault))
        super().__init__("\n".join(["Nothing was imported. Correct the file and send it again.", *lines]))


@dataclass(frozen=True)
class TomlText:
    text: str
    data: dict[str, Any]

    def line_of(self, path: KeyPath) -> int | None:
        """The line of that value, or of the nearest one that holds it if it is missing."""
        return next(filter(None, (self._lines.get(path[:size]) for size in range(len(path), 0, -1))), None)

    def fault(self, path: KeyPath, cause: str) -> Fault:
        return Fault(self.line_of(path), cause)

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return _Locator(self.text).locate()


def read_toml(text: str) -> TomlText:
    """Raises `BadFile` at the first slip of syntax, since nothing after it can be trusted."""
    text = re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))
    _refuse_excess(text)
    try:
        return TomlText(text, tomllib.loads(text))
    except ValueError as error:
        raise BadFile([_syntax_fault(text, str(error))]) from error


def _syntax_fault(text: str, message: str) -> Fault:
    lines, found = text.rstrip().split("\n"), _WHERE.fullmatch(message)
    number = min(int(found[2]), len(lines)) if found and found[2] else len(lines)
    line = lines[number - 1]
    cause = next((ours for theirs, ours in _CAUSES.items() if re.match(theirs, message)), "This is not valid TOML.")
    if re.search(r"(?:^|[=\[,])\s*[“”„‘’]", line[:1_000]):
        cause = 'It has curly quotes. TOML needs straight ones, as in name = "Ogre".'
    elif re.search(r"(?:^|=)[ \t]*\xa0|\xa0=", line[:1_000]):
        cause = "It has a no-break space. Type an ordinary space there."
    return Fault(number, f"{cause} The line reads {quote(line)}.")


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    """Each with its line, and without the comments."""
    line = 1
    for found in _TOKEN.finditer(text):
        if not found[0].startswith("#"):
            yield found[0], line
        line += found[0].count("\n")


def _refuse_excess(text: str) -> None:
    depth = dots = 0
    for count, (token, line) in enumerate(_tokens(text)):
        if count > MOST_TOKENS:
            raise BadFile([Fault(line, "The file has too many keys and values. Divide it before this line.")])
        depth = max(depth + (token in ("[", "{")) - (token in ("]", "}")), 0)
        dots = 0 if token in ("\n", "=", ",") else dots + (token == ".")
        if max(depth, dots) > MOST_DEPTH:
            raise BadFile([Fault(line, f"Keys and brackets can be nested at most {MOST_DEPTH} deep.")])
        if len(token) > MOST_DIGITS and token[0] not in "\"'":
            raise BadFile([Fault(line, f"A key or a number can have at most {MOST_DIGITS} characters.")])


class _Locator:
    """Walks text that is known to be valid, since tomllib keeps no lines."""

    def __init__(self, text: str) -> None:
        self._rest = _tokens(text)
        self._token, self._line = "\n", 1
        self._lines: dict[KeyPath, int] = {}
        self._last: dict[KeyPath, int] = {}
        """The latest place in each list of tables."""

    def locate(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self._skip("\n"):
            if self._token == "[":
                table = self._heading()
            else:
                self._pair(table)
        return self._lines

    def _step(self) -> None:
        self._token, self._line = next(self._rest, ("", self._line))

    def _skip(self, *tokens: str) -> str:
        while self._token in tokens:
            self._step()
        return self._token

    def _note(self, path: KeyPath) -> KeyPath:
        self._lines.setdefault(path, self._line)
        return path

    def _keys(self) -> list[str]:
        keys = []
        while self._skip(".") not in ("=", "]", ""):
            keys.append(tomllib.loads(f"key = {self._token}")["key"] if self._token[0] in "\"'" else self._token)
            self._step()
        return keys

    def _heading(self) -> KeyPath:
        self._step()
        is_list = self._token == "["
        self._skip("[")
        keys = self._keys()
        path: KeyPath = ()
        for depth, key in enumerate(keys, 1):
            path = self._note((*path, key))
            if is_list and depth == len(keys):
                self._last[path] = self._last.get(path, -1) + 1
            if path in self._last:
                path = self._note((*path, self._last[path]))
        self._skip("]")
        return path

    def _pair(self, path: KeyPath) -> None:
        for key in self._keys():
            path = self._note((*path, key))
        self._step()
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        opening, place = self._token, 0
        if opening not in ("[", "{"):
            while self._token not in ("\n", ",", "]", "}", ""):
                self._step()
            return
        self._step()
        while self._skip("\n", ",") not in ("]", "}", ""):
            if opening == "{":
                self._pair(path)
            else:
                self._value(self._note((*path, place)))
                place += 1
        self._step()

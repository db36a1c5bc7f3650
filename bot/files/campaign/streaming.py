"""A big JSON object, read a piece at a time: one call on all of it would hold up every table, and fill the memory."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Container, Iterator

from bot.rules.core import Refusal, quote
from bot.rules.core.limits import UNPACKED_BYTES

LONGEST_PIECE = 3_000_000
"""In characters. The longest that a command can make, a prepared encounter, has under two million."""
NOT_A_CAMPAIGN = "That is not a campaign's file. Use one from /campaign export; a spreadsheet goes to /roster import."
_BLANK = re.compile(r"\s*")
_FENCE = re.compile(r"\s*(```\w*)?\s*")
_NUL = re.compile(r"(?<!\\)(\\\\)*\\u0000")


def pieces(content: bytes, lists: Container[str]) -> Iterator[tuple[str, object, str]]:
    """The key, value and text of each field. A field that is one of `lists` gives a piece for each of its items."""
    try:
        with _opened(content) as text:
            yield from _Reader(text).fields(lists)
    except UnicodeError as error:
        raise Refusal("That campaign's file is not Unicode text. If you edited it, save it again as UTF-8.") from error
    except RecursionError as error:
        raise Refusal(NOT_A_CAMPAIGN) from error


def _opened(content: bytes) -> io.TextIOWrapper:
    stream: io.BytesIO | gzip.GzipFile = io.BytesIO(content)
    if content.startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=stream)
        try:
            while stream.read(2**20):
                if stream.tell() > UNPACKED_BYTES:
                    raise Refusal(f"A file can unpack to at most {UNPACKED_BYTES // 1_000_000} MB.")
        except (OSError, EOFError, zlib.error) as error:
            raise Refusal("That compressed file is damaged or cut short. Download it again.") from error
        stream.seek(0)
    encoding = json.detect_encoding(start := stream.read(100))
    if start.decode(encoding, "replace").lstrip()[:1] not in "{`/":
        raise Refusal(NOT_A_CAMPAIGN)
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding)


def _exact(written: str) -> float:
    if abs(number := float(written)) > 2**53:
        raise ValueError(written)
    return number


class _Reader:
    def __init__(self, stream: io.TextIOWrapper) -> None:
        self._stream, self._decode = stream, json.JSONDecoder(parse_float=_exact).raw_decode
        self._text, self._at, self._line, self._ended = "", 0, 1, False

    def fields(self, lists: Container[str]) -> Iterator[tuple[str, object, str]]:
        if (first := self._skip(_FENCE)) != "{":
            raise self._fault("it does not begin with a brace") if first == "/" else Refusal(NOT_A_CAMPAIGN)
        seen = set()
        for _ in self._members("}"):
            key, text = self._value()
            if not isinstance(key, str) or self._skip() != ":":
                raise self._fault("a name and a colon are missing")
            if key in seen:
                raise self._fault(f"it gives {quote(text)} twice")
            seen.add(key)
            self._at += 1
            if self._skip() == "[" and key in lists:
                for _ in self._members("]"):
                    yield key, *self._value()
            elif key in lists:
                raise self._fault(f"{key} is not a list")
            else:
                yield key, *self._value()
        if self._skip(_FENCE):
            raise self._fault("something follows its end")

    def _members(self, closing: str) -> Iterator[None]:
        """Stops before each member of the list or object that opens here."""
        self._at += 1
        mark = self._skip()
        while mark != closing:
            yield
            if (mark := self._skip()) == ",":
                self._at += 1
                self._skip()
            elif mark != closing:
                raise self._fault("a comma is missing")
        self._at += 1

    def _skip(self, blank: re.Pattern[str] = _BLANK) -> str:
        """The next character that counts. The longest piece is then in memory."""
        while True:
            found = blank.match(self._text, self._at)
            assert found
            self._at = found.end()
            if self._ended or len(self._text) - self._at > LONGEST_PIECE:
                return self._text[self._at : self._at + 1]
            self._line += self._text.count("\n", 0, self._at)
            more = self._stream.read(LONGEST_PIECE)
            self._text, self._at, self._ended = self._text[self._at :] + more, 0, not more

    def _value(self) -> tuple[object, str]:
        start = self._at
        try:
            value, self._at = self._decode(self._text, start)
        except json.JSONDecodeError as error:
            self._at = len(self._text) if error.msg.startswith("Unterminated") else error.pos
            if self._at - start < LONGEST_PIECE - 10:
                raise self._fault(f"it is not valid JSON ({error.msg.removesuffix(' at').lower()})") from error
            value = None
        except ValueError as error:
            raise self._fault("a number is too long, or is an id that may have been rounded") from error
        text = self._text[start : self._at]
        if len(text) >= LONGEST_PIECE - 10:
            self._at = start
            raise self._fault(f"one item is longer than {LONGEST_PIECE:,} characters")
        if "\\u0000" in text and (nul := _NUL.search(text)):
            self._at = start + nul.start()
            raise self._fault("it holds a NUL character")
        return value, text

    def _fault(self, cause: str) -> Refusal:
        before, after = self._text[: self._at], self._text[self._at : self._at + 20]
        if not after:
            cause = "it is cut short"
        elif after[0] == "\0":
            cause = "it holds a NUL character"
        elif after.startswith(("//", "/*")):
            cause = "JSON allows no comments"
        elif re.match(r",\s*[]}]", after) or (after[0] in "]}" and before.rstrip().endswith(",")):
            cause = "JSON allows no comma before a closing bracket"
        line = self._line + before.count("\n")
        near = "".join(char if char.isprintable() else " " for char in before[-30:] + after)
        return Refusal(
            f"That campaign's file is damaged in line {line:,}, near {quote(near)}: {cause}. Nothing was imported."
        )

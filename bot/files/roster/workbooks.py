"""The rows of an .xlsx workbook, read only as far as they are wanted.

openpyxl reads every shared string, and may read every sheet, before it gives a first row. That takes many seconds for a
workbook that its first two thousand rows would rule out.
"""

import functools
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from bot.rules.core import Refusal
from bot.rules.core.limits import UNPACKED_BYTES

SAVE_AGAIN = "Save it as CSV UTF-8 or as .xlsx, and try again."
MOST_SHEETS = 10
LAST_ROW = 40_000
"""A sheet may be formatted down to its millionth row."""
_CHUNK = 32_768
_LONGEST_ELEMENT = 4_000_000


def sheets_of(content: bytes) -> list[Iterator[list[str]]]:
    """The visible ones."""
    with _as_a_workbook():
        book = _Workbook(zipfile.ZipFile(io.BytesIO(content)))
        return [book.rows(path) for path in book.sheets[:MOST_SHEETS]]


@contextmanager
def _as_a_workbook() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can fail as a zip, as XML or as a workbook
        raise Refusal(f"That file cannot be read as an .xlsx workbook. {SAVE_AGAIN}") from error


class _Workbook:
    def __init__(self, package: zipfile.ZipFile) -> None:
        if sum(part.file_size for part in package.infolist()) > UNPACKED_BYTES:
            raise Refusal(f"A workbook can unpack to at most {UNPACKED_BYTES // 1_000_000} MB.")
        self._package = package
        main = next(path for kind, path in self._links("").values() if kind == "officeDocument")
        links = self._links(main)
        shown = (sheet for sheet in self._children(main, "sheets") if sheet.get("state", "visible") == "visible")
        linked = (links[link] for sheet in shown for key, link in sheet.items() if key.endswith("}id"))
        self.sheets = [path for kind, path in linked if kind == "worksheet"]
        self._parts = dict(links.values())
        settings = (each for each in self._children(main, "workbook") if each.tag.endswith("}workbookPr"))
        self._from_1904 = any(each.get("date1904") in ("1", "true") for each in settings)
        self._strings: list[str] = []
        self._unread_strings = self._children(self._parts.get("sharedStrings"), "sst")

    def _links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by its id."""
        folder, name = posixpath.split(path)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self._children(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationships")
        }

    def _children(self, path: str | None, parent: str) -> Iterator[Element]:
        """Those of the part's root, or of an element just under it. Each is forgotten once it has been given."""
        if path is None:
            return
        builder, held = TreeBuilder(), 0
        top, parser = builder.start("top", {}), XMLParser(target=builder)  # `top` shows the tree while it grows
        with self._package.open(path) as part:
            while True:
                parser.feed(chunk := part.read(_CHUNK))
                if not chunk:
                    parser.close()
                near = [*top, *(element for root in top for element in root[:100])]
                found = next((each for each in near if each.tag.endswith(f"}}{parent}")), Element(parent))
                ended = not chunk or (len(near) > 1 and found in near[1:-1])
                whole = found[:] if ended else found[:-1]
                del found[: len(whole)]
                yield from whole
                if ended:
                    return
                if (held := 0 if whole else held + len(chunk)) > _LONGEST_ELEMENT:
                    raise ValueError(f"{path} has an element that no spreadsheet would write")

    def rows(self, path: str) -> Iterator[list[str]]:
        with _as_a_workbook():
            last = 0
            for row in self._children(path, "sheetData"):
                if (number := int(row.get("r", last + 1))) > LAST_ROW:
                    return
                yield from ([] for _ in range(last + 1, number))
                yield self._cells(row)
                last = number

    def _cells(self, row: Element) -> list[str]:
        cells: list[str] = []
        space, at = row.tag.removesuffix("row"), -1
        for cell in row:
            address = cell.get("r")
            at = _column(address.rstrip("0123456789")) if address else at + 1
            if len(cell) and (text := self._text(cell, space)):
                cells += [""] * (at - len(cells))
                cells.append(text)
        return cells

    def _text(self, cell: Element, space: str) -> str:
        kind, value = cell.get("t", "n"), cell.findtext(space + "v")
        if kind == "inlineStr":
            return _string(cell[-1], space)
        if not value:
            # A formula that was saved without its value is kept as written, so that it is not taken for a blank.
            formula = cell.findtext(space + "f")
            return "" if formula is None or (kind == "str" and value is not None) else f"={formula}"
        if kind == "s":
            while len(self._strings) <= int(value):
                self._strings.append(_string(next(self._unread_strings), space))
            return self._strings[int(value)]
        if kind == "n":
            return self._number(value, cell.get("s", "0"))
        return str(value == "1") if kind == "b" else value

    def _number(self, value: str, style: str) -> str:
        number = float(value)
        if style != "0" and style in self._date_styles and 1 <= number < 2_000_000:
            from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

            return str(from_excel(number, MAC_EPOCH if self._from_1904 else WINDOWS_EPOCH)).removesuffix(" 00:00:00")
        return value if value.isdigit() else str(int(number) if number.is_integer() and abs(number) < 1e15 else number)

    @functools.cached_property
    def _date_styles(self) -> set[str]:
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format  # slow to import, and seldom needed

        path = self._parts.get("styles")
        own = {int(each.attrib["numFmtId"]): each.attrib["formatCode"] for each in self._children(path, "numFmts")}
        dates = {key for key, code in (BUILTIN_FORMATS | own).items() if is_date_format(code)}
        styles = enumerate(self._children(path, "cellXfs"))
        return {str(at) for at, style in styles if int(style.get("numFmtId", 0)) in dates}


@functools.lru_cache(maxsize=1_024)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(f"{letters} is not a column")
    return functools.reduce(lambda number, letter: number * 26 + ord(letter) - ord("A") + 1, letters, 0) - 1


def _string(item: Element, space: str) -> str:
    """Plain, or in runs of different fonts."""
    text = item.findtext(space + "t") or "".join(run.findtext(space + "t", "") for run in item.iterfind(space + "r"))
    return text.replace("_x000D_", "").replace("_x005F_", "_")

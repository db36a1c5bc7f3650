"""The largest files that the bot takes, and some that it must refuse."""

import gzip
import io
import json
import random
import zipfile
from collections.abc import Callable, Iterable
from itertools import count

from openpyxl.utils import get_column_letter

from bot.game.campaign.state import MOST_ENTRIES
from bot.rules.core.limits import UNPACKED_BYTES, UPLOAD_BYTES

_SPACE = "http://schemas.openxmlformats.org"
_WORDS = ("ogre", "hoard", "toll", "ale", "wages", "of", "the", "red", "duke", "ransom", "mule", "sold", "Zoë", "🐉")


def _prose(generator: random.Random, length: int) -> str:
    return " ".join(generator.choices(_WORDS, k=length // 3))[:length].strip()


def _campaign(
    key: str, item: Callable[[int], object], size: int = UNPACKED_BYTES, entries: int = MOST_ENTRIES
) -> bytes:
    """In the first release's format, with a full roster, and with one list as long as the size allows."""
    roster = [
        {"id": n, "name": f"Man {n}", "stats": "3 HD, sword, chain", "health": {"sizes": [12]}, "tag": "RosterEntry"}
        for n in range(1, entries + 1)
    ]
    charter = {"name": "Marches", "rules": "d6", "referees": [1]}
    head = json.dumps({"format": "chainmail-campaign", "version": 1, "charter": charter, "records": roster})
    content = bytearray(f'{head[:-1]},"{key}":['.encode())
    for n in count(entries + 1):
        text = json.dumps(item(n), separators=(",", ":"), ensure_ascii=False).encode()
        if len(content) + len(text) + 2 > size:
            break
        content += text + b","
    content[-1:] = b"]}"
    return bytes(content) if size <= UPLOAD_BYTES else gzip.compress(content, 6)


def long_ledger(size: int = UNPACKED_BYTES, entries: int = MOST_ENTRIES) -> bytes:
    def posting(n: int) -> object:
        return {"entry": n // 9, "holder": n % 9, "holder_name": "Bo", "kind": "xp", "amount": n % 977, "day": 1}

    return _campaign("ledger", posting, size, entries)


def long_chronicle() -> bytes:
    generator = random.Random(1)

    def page(n: int) -> object:
        fought = [{"name": f"Orc {at}", "side": "Foes", "health": {"lost": at % 2}} for at in range(200)]
        entry = {"id": n, "day": 1, "written_at": 1}
        return entry | ({"text": _prose(generator, 1_000)} if n % 10 else {"text": "Ambush", "fought": fought})

    return _campaign("chronicle", page)


def great_hosts() -> bytes:
    generator = random.Random(1)

    def host(n: int) -> object:
        rolled = generator.choices(range(300, 316), k=2_000)
        entry = {"id": n, "name": f"Host {n}", "stats": "2000x, 100 HD", "hit_points": rolled, "tag": "RosterEntry"}
        return entry | {"health": {"scale": "HP", "count": 2_000, "sizes": rolled}, "notes": _prose(generator, 1_000)}

    charter = {"name": "Marches", "rules": "odnd", "referees": [1]}
    records = [host(n + 1) for n in range(MOST_ENTRIES)]
    fields = {"format": "chainmail-campaign", "version": 1, "charter": charter, "records": records}
    return gzip.compress(json.dumps(fields, separators=(",", ":"), ensure_ascii=False).encode(), 6)


def roster_rows(members: int, dice: int) -> Iterable[list[str]]:
    """A full roster of units, each member with hit points, and with the longest notes."""
    generator, points = random.Random(1), [str(3 * dice + more) for more in range(16)]
    yield ["name", "stats", "notes", "wounds"]
    for n in range(MOST_ENTRIES):
        wounds = "unhurt; rolled " + " ".join(generator.choices(points, k=members))
        yield [f"Host {n}", f"{members}x, {dice} HD, sword", _prose(generator, 1_000), wounds]


def wide_rows(rows: int, columns: int) -> Iterable[list[str]]:
    yield ["name", "hd", *(f"Skill {at}" for at in range(columns - 2))]
    yield from ([f"Man {n}", "2", *(str((n + at) % 18) for at in range(columns - 2))] for n in range(rows))


def csv_of(rows: Iterable[list[str]]) -> bytes:
    return "\n".join("\t".join(cells) for cells in rows).encode()


def workbook_of(rows: Iterable[list[str]]) -> bytes:
    """With shared strings, as Excel saves one."""
    strings: dict[str, int] = {}

    def cell(address: str, text: str) -> str:
        if text.isdigit():
            return f'<c r="{address}"><v>{text}</v></c>'
        return f'<c r="{address}" t="s"><v>{strings.setdefault(text, len(strings))}</v></c>'

    def links(**targets: str) -> str:
        kind = f"{_SPACE}/officeDocument/2006/relationships"
        each = (f'<Relationship Id="{name}" Type="{kind}/{name}" Target="{path}"/>' for name, path in targets.items())
        return f'<Relationships xmlns="{_SPACE}/package/2006/relationships">{"".join(each)}</Relationships>'

    data = "".join(
        f'<row r="{n}">{"".join(cell(f"{get_column_letter(at)}{n}", text) for at, text in enumerate(cells, 1))}</row>'
        for n, cells in enumerate(rows, 1)
    )
    main = f'xmlns="{_SPACE}/spreadsheetml/2006/main" xmlns:r="{_SPACE}/officeDocument/2006/relationships"'
    parts = {
        "_rels/.rels": links(officeDocument="xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": links(worksheet="sheet.xml", sharedStrings="strings.xml"),
        "xl/workbook.xml": f'<workbook {main}><sheets><sheet name="A" r:id="worksheet"/></sheets></workbook>',
        "xl/sheet.xml": f"<worksheet {main}><sheetData>{data}</sheetData></worksheet>",
        "xl/strings.xml": f"<sst {main}>{''.join(f'<si><t>{text}</t></si>' for text in strings)}</sst>",
    }
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as package:
        for path, text in parts.items():
            package.writestr(path, text)
    return saved.getvalue()

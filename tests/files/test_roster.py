import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.roster.reading import read_roster
from bot.files.roster.rows import RosterRow, write_roster
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.bestiary import Bestiary

GRID = [
    ["Name", "HD", "Weapon", "Armor", "Shield", "Count"],
    ["Zoë Müller", "4+1", "battle axe", "chain", "yes", "1"],
    ["Bearers", "1/2", "club", "", "no", "1200"],
]
READ = [("Zoë Müller", "4+1 HD, battle axe, chain, shield"), ("Bearers", "1200x, ½ HD, club")]


def text(grid, separator=",", newline="\n"):
    return newline.join(separator.join(cells) for cells in grid) + newline


def workbook(*sheets):
    book = openpyxl.Workbook()
    for at, grid in enumerate(sheets):
        sheet = book.create_sheet() if at else book.active
        for cells in grid:
            sheet.append(cells)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def rows(content):
    return read_roster(content.encode() if isinstance(content, str) else content, Bestiary(), "d6")


def read(content):
    return [(row.name, Bestiary().read(row.stats, "d6").line()) for row in rows(content)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_any_separator_in_any_common_encoding(encoding, separator):
    assert read(text(GRID, separator, "\r\n").encode(encoding)) == READ


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Renée", "cp1252"),
        ("Éowyn", "cp1252"),
        ("D’Arcy", "cp1252"),
        ("Łukasz 勇", "utf-8"),
    ],
)
def test_one_accent_is_enough_to_go_on(name, encoding):
    assert read(f"name,hd\n{name},2\n".encode(encoding)) == [(name, "2 HD")]


@pytest.mark.parametrize(
    ("language", "encoding", "name"),
    [
        ("cs", "cp1250", "Jiří Dvořák"),
        ("pl", "cp1250", "Żółć"),
        ("hu", "cp1250", "Győző"),
        ("ro", "cp1250", "Ţepeş"),
        ("hr", "cp1250", "Đuro"),
        ("ru", "cp1251", "Яр"),
        ("el", "cp1253", "Αχιλλέας"),
        ("tr", "cp1254", "İsmail Işık"),
        ("lt", "cp1257", "Kęstutis"),
        ("vi", "cp1258", "Hưng"),
        ("th", "cp874", "น้ำฝน"),
        ("ja", "cp932", "オークA"),
        ("zh-CN", "gbk", "诸葛亮"),
        ("zh-TW", "cp950", "許功蓋"),
        ("ko", "cp949", "홍길동"),
    ],
)
def test_the_senders_language_settles_the_code_page(language, encoding, name):
    for written, saved_as in ((name, encoding), (name, "utf-8"), (name, "utf-16")):
        (row,) = read_roster(f"name,hd\n{written},2\n".encode(saved_as), Bestiary(), "d6", language)
        assert row.name == written


@pytest.mark.parametrize(
    "content",
    [
        text(GRID, newline="\r"),
        "sep=;\r\n" + text(GRID, ";"),
        text([["The company"], ["", ""], GRID[0], [], GRID[1], ["", "", ""], GRID[0], GRID[2], ["Total", "", "1201"]]),
        text([["", *cells, ""] for cells in GRID]),
        text([cells[::-1] for cells in GRID], ", "),
        text(
            [
                ["NAME ", "Hit dice", "weapons", "Armour", "Shield?", "Qty"],
                GRID[1],
                ["Bearers", "0,5", "Club", "-", "FALSE", "1.200"],
            ],
            ";",
        ),
        'name,stats\nZoë Müller,"HD 4+1, battleaxe, chainmail, shield"\nBearers,1200x, ½ HD, club',
        workbook([["Read me"]], [["The company"], *GRID[:2], ["Bearers", 0.5, "club", None, False, "1.2E+03"]]),
    ],
    ids=["old mac", "hint", "title and blanks", "margins", "reversed", "spellings", "stats column", "xlsx"],
)
def test_files_as_people_save_them(content):
    assert read(content) == READ


@pytest.mark.parametrize(
    ("cell", "hd"),
    [
        ("2-Jan", "½"),
        ("01-Feb", "½"),
        ("1/2/2026", "½"),
        ("02.01.2026", "½"),
        ("01. Feb", "½"),
        ("2026-01-04", "¼"),
        ("1-Jan", "1-1"),
        ("Jan-01", "1-1"),
        ("3.0", "3"),
        ("10", "10"),
    ],
)
def test_hit_dice_that_became_dates(cell, hd):
    assert read(f"name,hd\nGrub,{cell}") == [("Grub", f"{hd} HD")]


def test_a_date_in_a_workbook():
    assert read(workbook([["name", "hd"], ["Grub", datetime.date(2026, 1, 2)]])) == [("Grub", "½ HD")]


@pytest.mark.parametrize("cell", ["3-Mar", "46024", "=A1", "01/02", "1.1."])
def test_what_cannot_be_read_back_is_named_by_its_cell(cell):
    with pytest.raises(Refusal, match="Row 2: Cell B2"):
        read(workbook([["name", "hd"], ["Grub", cell]]))


def test_each_bad_row_is_listed_by_its_spreadsheet_number():
    content = 'Title\nname,stats,notes\nA,1 HD,"two\nlines"\n\nB,lether,\na,1 HD,\n,2 HD,\n' + "C,what,\n" * 9
    with pytest.raises(Refusal, match=r"(?s)12 bad rows.*Row 5: .*leather.*Row 6: .*row 3.*Row 7: .*empty.*13.*16"):
        rows(content)


def test_class_and_level_and_columns_that_the_bot_does_not_know():
    (row,) = rows("Name,Class,Level,AC,STR,Player\nAldric,Fighter,4,5,17,Ann")
    assert (row.stats, row.level, row.notes) == ("Fighter 4, AC 5", 4, "STR: 17; Player: Ann")


def test_a_name_from_the_bestiary_needs_no_stats():
    assert rows("name,count\nOrcs,12")[0].stats == "Orc, 12x"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("name,hd,No.\nA,2,6", "6x, 2 HD"),
        ("No.,name,hd\n6,A,2", "2 HD"),
        ("name,hd,size,move,type\nA,2,M,120 ft,NPC", "2 HD, move 12"),
        ("name,hd,move\nA,2,slow", "2 HD"),
        ("name,hd,size,move,type\nA,2,6,9,heavy foot", "6x, 2 HD, heavy foot, move 9"),
        ("name,hd,armor,shield,mount\nA,4+1*,heavy,1.0,horse", "4+1 HD, plate, shield, mounted"),
        ('name,hd,shield\nA,="1/2",☐\n,,FALSE\n,,FALSE', "½ HD"),
        ("name,stats\nA,1-1", "1-1 HD"),
        ("name,weapon\nOgre,axe", "4+1 HD, battle axe, armored foot, AC 5, move 9, chaotic, monster"),
    ],
)
def test_columns_as_people_fill_them(content, line):
    assert [stats for _, stats in read(content)] == [line]


def bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("sheet.xml", bytes(51 * 2**20))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "no heading"),
        (lambda: b"name,hd\n", "no rows"),
        (lambda: 'name,hd,notes\nA,2,"open\nB,3,shut\n', "Row 2: .*never closed"),
        (lambda: "name,class,level\nA,Elf,3", "Level 3 does not say how many hit dice"),
        (lambda: b"x" * (8 * 2**20 + 1), "8 MB"),
        (bomb, "50 MB"),
        (lambda: workbook(GRID)[:900], "workbook"),
        (lambda: b"\xd0\xcf\x11\xe0rest", r"\.xls"),
        (lambda: "name,hd\n" + "".join(f"Man {n},1\n" for n in range(2001)), "2,000"),
        (lambda: "name,hd,player\nA,1,9.0E+17", "rounded"),
    ],
)
def test_a_refusal_names_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        rows(make())


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
def test_an_export_stays_text_and_reads_back_unchanged(kind):
    names = ["=SUM(A1)", "+1", "-x", "@me", "'=quoted", "'Tis", 'A "B", C;|', "#1", "Total", "none", "name"]
    written = [
        RosterRow(
            row=at, name=name, stats="1/2 HD, club", player=700000000000000123, level=0, notes=name, wounds="lost 2"
        )
        for at, name in enumerate(names, 2)
    ]
    content = write_roster(written, kind)
    assert rows(content) == written
    if kind == "xlsx":
        assert {cell.data_type for row in openpyxl.load_workbook(io.BytesIO(content)).active for cell in row} == {"s"}
    else:
        assert not any(line.lstrip('"').startswith(tuple("=+-@")) for line in content.decode().splitlines())


@given(
    st.sampled_from([text(GRID).encode(), text(GRID, ";").encode("utf-16"), workbook(GRID)]),
    st.integers(0, 5000),
    st.integers(0, 9),
    st.binary(max_size=9),
)
def test_a_damaged_file_gives_rows_or_a_refusal(sample, at, cut, junk):
    at %= len(sample)
    try:
        answer = rows(sample[:at] + junk + sample[at + cut :])
    except Refusal as refused:
        answer = str(refused)
    assert answer


def test_bytes_that_the_code_page_lacks_are_refused():
    with pytest.raises(Refusal, match=r"encoding.*UTF-8"):
        read("name,hd\nJürgen,2\n".encode("cp850"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_down_a_file_is_read(encoding):
    content = ("name,hd,notes\n" + "".join(f"Orc {n},1,{'x' * 900}\n" for n in range(300)) + "Zoë,2,\n").encode(
        encoding
    )
    assert read_roster(content, Bestiary(), "d6")[-1].name == "Zoë"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("Name,Class,Level,HP\nGimli,Dwarf,3,14", "fighter 3, battle axe, AC 4, move 6, HP 14, race dwarf, lawful"),
        ("Name,Class,Level\nGimli,Dwarf fighter,3", "fighter 3, battle axe, AC 4, move 6, race dwarf, lawful"),
        ("Name,Stats,Level,HP\nGimli,dwarf,3,14", "fighter 3, battle axe, AC 4, move 6, HP 14, race dwarf, lawful"),
        ("Name,Race,Level,HP\nMerry,Halfling,3,14", "fighter 3, HP 14"),
        ("Name,Race,Class,Level,HP\nDain,Dwarf,Cleric,3,14", "cleric 3, HP 14"),
        ("Name,HP\nOgre,20", "4+1 HD, club, armored foot, AC 5, move 9, HP 20, chaotic, monster"),
        ("Name,HD,Level,HP\nOdo,2,5,30", "2 HD, HP 30"),
    ],
)
def test_hit_points_hide_no_class_or_hit_dice(content, line):
    assert [stats for _, stats in read(content)] == [line]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Name,Class,Level,HP\nA,Elf,3,14", "Level 3 does not say"),
        ("Name,Level,HP\nA,3,6", "Level 3 does not say"),
        ("Name,Stats,Level\nA,sword,3", "Level 3 does not say"),
        ("Name,HP\nA,30", "30 hit points are too many for 1 HD"),
        ("Name,Class,HP\nA,fighter,30", "30 hit points are too many for 1\\+1 HD"),
        ("name,hd\nA,2\nB\0,3\n", "Line 3 holds a NUL"),
        ("name,hd\nA,2\nB\0,3\n".encode("utf-16"), "Line 3 holds a NUL"),
        (workbook([["name", "hd", *"x" * 120], ["A", 2]]), "100 columns"),
    ],
    ids=range(8),
)
def test_what_would_be_misread_is_refused(content, cause):
    with pytest.raises(Refusal, match=cause):
        rows(content)


@pytest.mark.parametrize(
    "content",
    [f"```csv\n{text(GRID)}```\n", workbook([["x"] * 120] * 3, GRID), workbook(GRID, [["x"]] * 20_001)],
    ids=["fence", "wide sheet", "long sheet"],
)
def test_what_surrounds_the_table_does_not_matter(content):
    assert read(content) == READ


def repacked(content, edit):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name.endswith("sheet1.xml") else old.read(name))
    return packed.getvalue()


def test_a_workbook_with_too_many_entries_is_not_read_to_its_end():
    content = workbook([["name", "hd"], *([f"Man {n}", 1] for n in range(4_000))])
    with pytest.raises(Refusal, match="at most 2,000 entries"):
        rows(repacked(content, lambda sheet: sheet.replace(b"</sheetData>", b"<<")))


def test_cells_as_other_programs_write_them():
    row = (
        b'<row><c t="inlineStr"><is><r><t>Gr</t></r><r><t>ub</t></r><rPh><t>no</t></rPh></is></c>'
        b'<c><f>1+1</f><v>2.0</v></c><c t="str"><f>""</f><v></v></c><c t="b"><v>1</v></c></row></sheetData>'
    )
    content = repacked(workbook([["name", "hd", "armor", "shield"]]), lambda sheet: sheet.replace(b"</sheetData>", row))
    assert read(content) == [("Grub", "2 HD, shield")]

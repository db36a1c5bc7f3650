"""What the pictures show, read from their pixels and their alt text."""

import io
import threading

import pytest
from PIL import Image, ImageColor

from bot.display.core.compose import compose
from bot.display.core.message import MOST_PICTURES
from bot.display.core.wording import Reader
from bot.display.creatures.pictures import canvas, diagram
from bot.display.creatures.pictures.creature import card_picture, cue_picture, strike_picture
from bot.game.core.events import Who
from bot.game.creatures.cards import CardDrawn
from bot.game.creatures.deck import Draw, Resolve
from bot.game.creatures.nature import Drawn, Place
from bot.game.encounter.combatants import Add
from bot.rules.creatures.cards import RANKS, SUITS, rank_of, suit_of
from bot.rules.creatures.deck import deck_tables, table_row
from bot.rules.movement import POSITIONS
from tests.support.discord_limits import every_component
from tests.support.game import Fight

# The left end of each zone, clear of its caption, when nobody stands round the creature.
SPOTS = {
    "far": (20, 110),
    "front": (20, 162),
    "side": (20, 240),
    "on": (196, 264),
    "under": (192, 310),
    "back": (20, 350),
}


def drawn(card, name=None):
    action = deck_tables().ranks[rank_of(card)]
    return Drawn(token=1, card=card, action=action.but(name=name or action.name), suit=suit_of(card), cue="")


def places(**names):
    return [Place(who=Who(id=1, name=name), position=at) for at, there in names.items() for name in there]


def opened(picture):
    return Image.open(io.BytesIO(picture.draw()))


def is_striped(image, left, top):
    """In grays, as someone who sees no color has it."""
    darkest, lightest = image.convert("L").crop((left, top, left + 20, top + 18)).getextrema()
    return lightest - darkest > 40


@pytest.fixture
def lettering(monkeypatch):
    """Draws a picture, and gives every text on it."""
    written, write = [], canvas.Canvas.text

    def note(self, at, text, *style, **more):
        written.append(text)
        write(self, at, text, *style, **more)

    def read(picture):
        diagram.diagram.cache_clear()
        diagram.card_with_area.cache_clear()
        written.clear()
        picture.draw()
        return list(written)

    monkeypatch.setattr(canvas.Canvas, "text", note)
    return read


@pytest.mark.parametrize(
    ("card", "struck"),
    [
        ("7♦", {"front", "far"}),
        ("7♥", {"front", "side"}),
        ("7♠", {"back", "side"}),
        ("7♣", {"front", "side", "back", "under", "on"}),
        ("A♣", set()),
    ],
)
def test_the_struck_area_is_marked_by_more_than_color(card, struck):
    image = opened(strike_picture("Wyrm", drawn(card), []))
    assert {at for at, spot in SPOTS.items() if is_striped(image, *spot)} == struck


def test_every_card_and_die_looks_different():
    cards = [drawn(card, "Same") for card in (*(f"{rank}♠" for rank in RANKS), *(f"A{suit}" for suit in SUITS))]
    dice = [Drawn(token=1, face=face, action=table_row(1).action, suit="♥", cue="") for face in range(1, 7)]
    outlines = {
        opened(card_picture(each)).convert("L").point(lambda gray: gray > 150).tobytes() for each in cards + dice
    }
    assert len(outlines) == 12 + 3 + 6


def test_alt_text_says_what_is_drawn():
    party = places(front=["Aldric", "Odo"], far=["Bryn"])
    assert card_picture(drawn("A♠")).alt == "The ace of spades: Rest. It strikes nobody."
    assert strike_picture("Wyrm", drawn("Q♦"), party).alt == (
        "The queen of diamonds: Breath. Its area is shaded: front and far. "
        "A diagram of the ground round Wyrm. In front: Aldric and Odo. Far off: Bryn."
    )


def test_a_picture_is_opaque_and_twice_a_phones_width():
    for picture in (card_picture(drawn("Q♦")), cue_picture("Wyrm", places(front=["Aldric"]))):
        image = opened(picture)
        assert (image.format, image.width) == ("PNG", 540)
        assert image.convert("RGBA").getextrema()[3] == (255, 255)


@pytest.mark.parametrize(
    ("ink", "ground"),
    [("INK", "PAPER"), ("FADED", "PAPER"), ("FADED", "FIELD"), ("WHITE", "RED"), ("INK", "WHITE"), ("GOLD", "PURPLE")],
)
def test_lettering_has_the_contrast_that_wcag_asks(ink, ground):
    def luminance(name):
        channels = (value / 255 for value in ImageColor.getrgb(getattr(canvas, name)))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, (ink, ground)))
    assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_names_that_the_font_lacks_get_numbers_and_a_key(lettering):
    picture = strike_picture("龍", drawn("Q♦", "Огонь"), places(front=["Éowyn 🐉", "李白"], back=["🐉*"]))
    written = lettering(picture)
    assert {"Eowyn", "#1", "#2", "The queen of diamonds"} <= set(written)
    assert all(text.isascii() for text in written)
    assert picture.key == "-# In the picture: #1 **李白** · #2 **🐉\\***"
    assert cue_picture("Wyrm", places(front=["Aldric"])).key == ""


def test_a_crowd_is_counted(lettering):
    written = lettering(cue_picture("Wyrm", places(front=[f"Guard {n}" for n in range(1, 200)])))
    assert [text for text in written if "Guard" in text or "more" in text] == [
        *(f"Guard {n}" for n in range(1, 6)),
        "+194 more",
    ]


def test_the_worst_names_everywhere_stay_within_bounds():
    crowd = places(**{at: ["🐉" * 47 + f"{at[0]}{n}" + "龍" for n in range(33)] for at in POSITIONS})
    picture = strike_picture("🐉" * 50, drawn("10♣", "🐉" * 50), crowd)
    assert len(picture.alt) <= 1024
    assert len(picture.key) <= 900
    assert opened(picture).height <= 800
    assert len(picture.draw()) < 60_000


def pictures_of(fight, reader):
    return [panel.picture for panel in compose(fight.events, reader).panels if panel.picture]


def test_the_hidden_leave_no_trace():
    seen = []
    for lurking in (False, True):
        fight = Fight(Aldric="30 HD, sword", vs={"Wyrm": "8 HD, fantasy"})
        if lurking:
            fight.do(Add("Quokka", "30 HD", side="Party", hidden=True))
        fight.do(Draw("Wyrm", from_table=True), "4")
        pictures = pictures_of(fight, Reader(encounter=fight.encounter))
        fight.do(Resolve("Wyrm"))
        pictures += pictures_of(fight, Reader(encounter=fight.encounter))
        seen.append([(picture.alt, picture.key, picture.draw()) for picture in pictures])
    assert len(seen[0]) == 2
    assert seen[0] == seen[1]


def test_the_cues_picture_is_the_same_whatever_the_card():
    cards, cues = set(), set()
    for seed in range(8):
        fight = Fight(Aldric="3 HD, sword", vs={"Wyrm": "red dragon"}, seed=seed)
        fight.do(Draw("Wyrm"))
        (picture,) = pictures_of(fight, Reader(encounter=fight.encounter))
        cards.add(fight.event(CardDrawn).drawn.card)
        cues.add((picture.alt, picture.draw()))
    assert len(cards) > 2
    assert len(cues) == 1


async def test_a_turn_sends_its_pictures_with_alt_text_and_off_the_event_loop(table, monkeypatch):
    threads, png = set(), canvas.Canvas.png
    monkeypatch.setattr(canvas.Canvas, "png", lambda self: threads.add(threading.current_thread()) or png(self))
    diagram.diagram.cache_clear()
    await table.play("""
        ref /encounter start
        ann /join name:李白 stats:"30 HD, sword"
        ref /add name:"red dragon"
        ref /next
    """)
    table.ref.close_dms()
    known = len(table.messages())
    seen = await table.ref("/next")
    public, private = (m for m in table.messages()[known:] if m.attachments)
    assert public.visible_to(table.ann.id)
    assert not private.visible_to(table.ann.id)
    assert (len(public.attachments), len(private.attachments)) == (2, 1)
    components = every_component([*public.components, *private.components])
    pictures = [shown for each in components for shown in each.get("items", [each]) if "media" in shown]
    assert len([picture for picture in pictures if picture["description"]]) == 3
    assert "In the picture: #1 李白" in seen.public
    assert threads
    assert threading.current_thread() not in threads


async def test_many_creatures_make_few_pictures(table):
    await table.play("""
        ref /encounter start
        ann /join name:Aldric stats:"50 HD, sword"
        ref /add name:wyvern count:4 separate:true
        ref /next
    """)
    known = len(table.messages())
    seen = await table.ref("/next")
    assert seen.public.count(" plays ") == 4
    assert max(len(message.attachments) for message in table.messages()[known:]) == MOST_PICTURES


async def test_a_full_encounter_of_long_foreign_names_still_fits(table):
    await table.play(f"""
        ref /encounter start
        ref /add name:{"龍🐉" * 20} stats:"30 HD" side:Party count:98 separate:true
        ref /add name:{"Ж_" * 20} stats:"30 HD" side:Party count:99 separate:true
        ref /add name:wyvern count:3 separate:true
        ref /next
    """)
    assert len((await table.encounter()).combatants) == 200
    assert (await table.ref("/next")).public.count(" plays ") >= 1

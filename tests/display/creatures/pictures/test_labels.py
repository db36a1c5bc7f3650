import pytest

from bot.display.creatures.pictures.canvas import SMALLEST_TEXT, fitted, text_width
from bot.display.creatures.pictures.labels import LABEL_WIDTH, labels_for


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Brother Odo", "Brother Odo"),
        ("Éowyn", "Eowyn"),
        ("Þórr", "Thorr"),
        ("Łukasz 🗡️", "Lukasz"),
        ("D’Arcy", "D'Arcy"),
        ("Иван", None),
        ("李白 2", None),
        ("🐉", None),
        ("#1", None),
    ],
)
def test_a_name_is_lettered_or_left_to_the_key(name, label):
    assert labels_for([name]) == [label]


def test_long_names_fit_and_keep_their_numbers():
    labels = labels_for(["Skeleton crossbowman 1", "Skeleton crossbowman 12", "W" * 50, "i" * 50])
    assert [label.partition("…")[2] for label in labels] == ["1", "12", "", ""]
    assert all(text_width(label, SMALLEST_TEXT) <= LABEL_WIDTH for label in labels)


def test_names_that_would_look_alike_are_left_to_the_key():
    names = ["Sir Reginald the Bold", "Sir Reginald the Bald", "Bo 🐉", "Bo 🐺", "Wat"]
    assert labels_for(names) == [None, None, None, None, "Wat"]


def test_a_title_shrinks_before_it_is_cut():
    title = "Bring down the mountain"
    assert fitted(title, 36, text_width(title, 30)) == (title, 30)
    text, size = fitted("W" * 50, 36, 300)
    assert (text[-1], size) == ("…", SMALLEST_TEXT)
    assert text_width(text, size) <= 300

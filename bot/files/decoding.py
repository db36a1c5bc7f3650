"""A file's bytes as text, though the file does not name its encoding.

Detectors expect prose, and a roster may hold one accent in all. So the library lists the readings that are
possible, and they are ranked here.
"""

import re
import unicodedata

import charset_normalizer

SEPARATORS = ",;\t|"
_EXACT = ("utf_8", "utf_16", "utf_32")
_UNMARKED = ("utf_16_le", "utf_16_be")
# In order of preference, since a few accents are too little to tell them apart.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp932")
# A spreadsheet on Windows saves CSV in the code page of the computer's language.
_LOCAL_CODE_PAGE = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro"), "cp1250"),
    **dict.fromkeys(("bg", "ru", "uk"), "cp1251"),
    "el": "cp1253",
    "tr": "cp1254",
    "lt": "cp1257",
    "vi": "cp1258",
    "th": "cp874",
    "ja": "cp932",
    "zh-CN": "gbk",
    "ko": "cp949",
    "zh-TW": "cp950",
}
# What each language adds to the Western letters, so that a Western file is not taken for a local one.
_OWN_LETTERS = {
    "cs": "čďěňřšťůž",
    "hr": "čćđšž",
    "hu": "őű",
    "lt": "ąčęėįšųūž",
    "pl": "ąćęłńśźż",
    "ro": "ăşţ",
    "tr": "ğıİş",
    "vi": "ăđơư",
}
_PUNCTUATION = str.maketrans(dict.fromkeys("‘’“”„«»–—…½¼\xa0、。，：；（）・", " "))


def decoded(content: bytes, language: str = "") -> str | None:
    """The likeliest reading, or None if it is not text. `language` is the sender's, such as `tr` or `zh-CN`."""
    local = [_LOCAL_CODE_PAGE[language]] if language in _LOCAL_CODE_PAGE else []
    order = list(dict.fromkeys([*_EXACT, *_UNMARKED, *local, *_CODE_PAGES]))
    readings = charset_normalizer.from_bytes(content, cp_isolation=order, threshold=10)
    best = min(readings, key=lambda reading: _implausibility(reading, order, language), default=None)
    return None if best is None or "\0" in str(best) else str(best)


def _implausibility(reading: charset_normalizer.CharsetMatch, order: list[str], language: str) -> tuple[bool, int, int]:
    rank = min(order.index(name) for name in reading.could_be_from_charset if name in order)
    text = str(reading)[:100_000]
    no_table = "\0" in text or not any(char in text for char in "\r\n" + SEPARATORS)
    if order[rank] in _EXACT:
        return no_table, -1, rank
    letters = _OWN_LETTERS.get(language) if order[rank] == _LOCAL_CODE_PAGE.get(language) else None
    words = re.findall(r"[A-Za-z\x80-\U0010ffff]{2,}", text.translate(_PUNCTUATION))
    return no_table, sum(_oddness(word, letters) for word in words if not word.isascii()), rank


def _oddness(word: str, own_letters: str | None) -> int:
    """A wrong encoding puts capitals, symbols or another alphabet into a word, or makes it all accents."""
    word = re.sub("(?<=[\u3040-\ud7a3])[A-Z]$", "", word)  # such as Orc A, in a script without spaces
    word = word[0] + "".join(char for char in word[1:] if unicodedata.category(char) != "Mn")
    cased = word[1:] == word[1:].lower() or word.isupper()
    if not (word.isalpha() and cased) or (re.search("[A-Za-z]", word) and max(word) > "\u024f"):
        return 2
    if own_letters:
        return any(char > "\xff" and char not in own_letters + own_letters.upper() for char in word)
    return bool(re.fullmatch("[\xc0-\u024f]{3,}", word))

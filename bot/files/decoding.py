"""A file's bytes as text, though the file does not name its encoding."""

import chardet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
WESTERN = "cp1252"
# A spreadsheet on Windows saves CSV in the code page of the computer's language.
_CODE_PAGES = {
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


def encoding_of(content: bytes, language: str = "") -> str | None:
    """None if it is not text. `language` is the sender's, such as `tr` or `zh-CN`."""
    local = _CODE_PAGES.get(language, WESTERN)
    found = chardet.detect(
        content,
        include_encodings=[*UNICODE, local],
        no_match_encoding=local,
        max_bytes=len(content) + 1,  # the only accent may be in the last row
        compat_names=False,
    )
    return found["encoding"]


def decoded(content: bytes, language: str = "") -> str | None:
    """None if it is not text in any encoding that its sender is likely to have used."""
    encoding = encoding_of(content, language)
    try:
        return content.decode(encoding) if encoding else None
    except UnicodeError:
        return None

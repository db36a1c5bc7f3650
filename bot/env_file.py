"""The `.env` file in the working folder, however its editor saved it."""

import io
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream

from bot.files.decoding import UNICODE, decoded, encoding_of

ENV_FILE = Path(".env")


class BadSettings(Exception):
    """The message says what to mend. It quotes no value, since one may be a password."""


def read_env_file() -> dict[str, str]:
    """Names are in capitals. An empty value is no value, so it never hides one on another line."""
    lines = list(parse_stream(io.StringIO(_text(), newline=None)))
    for line in lines:
        _require_setting(line)
    filled = "\n".join(line.original.string for line in lines if line.value)
    return {name.upper(): value for name, value in dotenv_values(stream=io.StringIO(filled)).items() if value}


def _text() -> str:
    try:
        saved = ENV_FILE.read_bytes() if ENV_FILE.exists() and not ENV_FILE.is_dir() else b""
    except OSError as error:
        raise BadSettings(f"The .env file cannot be read: {error.strerror}. Run this as its owner.") from None
    # A path or a password that was read in the wrong code page would go unnoticed.
    if encoding_of(saved) not in UNICODE or (text := decoded(saved)) is None:
        raise BadSettings("The .env file is not Unicode text. Save it again as UTF-8.")
    return text


def _require_setting(line: Binding) -> None:
    """A line that was skipped could send the games to another database."""
    if line.error or (line.key is not None and (line.value is None or not line.key.isidentifier())):
        typed = line.original.string
        number = line.original.line + typed.removesuffix(typed.lstrip()).count("\n")
        raise BadSettings(
            f"Line {number} of .env cannot be read. Write each setting on one line, as NAME=value, "
            "and close any quotation mark."
        )

"""Settings, from the environment and from `.env` in the working folder."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from rapidfuzz import process

from bot.env_file import ENV_FILE, BadSettings, read_env_file

MOST_SHARDS = 4096
_WRAPPING = " \t\r\n\"'“”‘’"
"""A host's dashboard, or `set` on Windows, passes quotation marks on as part of the value."""
_SHARD_RANGE = re.compile(r"\s*([0-9]{1,4})\s*(?:-\s*([0-9]{1,4})\s*)?")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CHAINMAIL_",
        env_ignore_empty=True,
        extra="ignore",
        validate_by_name=True,
        hide_input_in_errors=True,
    )

    token: Annotated[SecretStr | None, Field(validation_alias="DISCORD_TOKEN")] = None
    db: Path = Field(default_factory=lambda: user_data_path("chainmail", appauthor=False) / "chainmail.db")
    database_url: Annotated[SecretStr | None, Field(validation_alias="DATABASE_URL")] = None
    db_connections: Annotated[int, Field(ge=4, le=100)] = 8
    """The most that one process opens to PostgreSQL. An old and a new process fit Heroku's smallest plan."""
    shard_count: Annotated[int | None, Field(ge=1, le=MOST_SHARDS)] = None
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    """The shards that this process serves. None is all of them."""
    board_delay: Annotated[float, Field(ge=0, le=60)] = 1.0
    fight_seconds: Annotated[float, Field(gt=0, le=120)] = 10.0
    """How long one /odds fight may simulate."""
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_capitals(cls, level: object) -> object:
        return level.strip().upper() if isinstance(level, str) else level

    @field_validator("token")
    @classmethod
    def _bare(cls, token: SecretStr | None) -> SecretStr | None:
        text = text_of(token).strip(_WRAPPING).removeprefix("Bot ").strip()
        return SecretStr(text) if text else None

    @field_validator("db", mode="before")
    @classmethod
    def _names_a_file(cls, typed: object) -> object:
        if not isinstance(typed, str):
            return typed
        text = typed.strip(_WRAPPING)
        if "://" in text:
            raise ValueError("it names a SQLite file; the address of PostgreSQL goes in DATABASE_URL")
        if text.endswith(("/", "\\")):
            raise ValueError("it names a folder; add a file's name, such as chainmail.db")
        if re.search(r"[\x00-\x1f]", text):
            raise ValueError("in double quotation marks a backslash starts a control character; take them off")
        return text

    @field_validator("database_url")
    @classmethod
    def _names_postgres(cls, url: SecretStr | None) -> SecretStr | None:
        text = text_of(url).strip(_WRAPPING)
        if text and not text.startswith(("postgres://", "postgresql://")):
            raise ValueError("it must start with postgres:// or postgresql://; for a SQLite file, set CHAINMAIL_DB")
        return SecretStr(text) if text else None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _read_ranges(cls, typed: object) -> object:
        if not isinstance(typed, str):
            return typed
        ids: list[int] = []
        for part in typed.split(","):
            found = _SHARD_RANGE.fullmatch(part)
            span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
            if not span:
                raise ValueError("give shard numbers such as 0,1 or 0-3")
            ids += span
        return ids

    @field_validator("shard_ids")
    @classmethod
    def _within_count(cls, ids: list[int] | None, info: ValidationInfo) -> list[int] | None:
        if ids is None or "shard_count" not in info.data:  # a wrong count is reported by itself
            return ids
        count = info.data["shard_count"]
        if count is None:
            raise ValueError("set CHAINMAIL_SHARD_COUNT too, to the number of shards across all processes")
        if not ids or not all(0 <= shard < count for shard in ids):
            raise ValueError(f"with a CHAINMAIL_SHARD_COUNT of {count}, shards run from 0 to {count - 1}")
        return sorted(set(ids))


def text_of(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""


def variable_of(field: str) -> str:
    """The name that an operator sets, given a field's name or its alias."""
    known = Settings.model_fields.get(field)
    return str(known.validation_alias or f"CHAINMAIL_{field}").upper() if known else field.upper()


def load_settings() -> Settings:
    in_file, in_environment = read_env_file(), {name.upper() for name, value in os.environ.items() if value}
    from_file: dict[str, Any] = {
        field: in_file[name]
        for field in Settings.model_fields
        if (name := variable_of(field)) in in_file and name not in in_environment
    }
    try:
        return Settings(**from_file)
    except ValidationError as error:
        problems = (
            f"{variable_of(str(problem['loc'][0]))} is wrong: {problem['msg'].removeprefix('Value error, ')}."
            for problem in error.errors()
        )
        raise BadSettings("\n".join(problems)) from None


def slips() -> Iterator[str]:
    """What an operator meant as a setting, and the bot does not read."""
    known = [variable_of(field) for field in Settings.model_fields]
    names = {*read_env_file(), *(name.upper() for name in os.environ if name.upper().startswith("CHAINMAIL_"))}
    for name in sorted(names - set(known)):
        nearest = process.extractOne(name, known, score_cutoff=60)
        yield f"{name} is not a setting." + (f" Did you mean {nearest[0]}?" if nearest else "")
    if not ENV_FILE.exists() and Path(".env.txt").exists():
        yield "The settings file is named .env.txt. Rename it to .env"

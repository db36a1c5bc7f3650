"""Settings, from the environment and from `.env` in the working folder."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CHAINMAIL_",
        env_file=".env",
        env_file_encoding="utf-8-sig",  # Notepad starts a file with a byte order mark
        env_ignore_empty=True,
        extra="ignore",
        validate_by_name=True,
    )

    token: Annotated[SecretStr | None, Field(validation_alias="DISCORD_TOKEN")] = None
    db: Path = Field(default_factory=lambda: user_data_path("chainmail", appauthor=False) / "chainmail.db")
    board_delay: Annotated[float, Field(ge=0, le=60)] = 1.0
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

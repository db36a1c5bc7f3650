"""The game's tables and texts, as TOML."""

import tomllib
from importlib.resources import files
from typing import Any


def read(path: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{path}.toml").read_text(encoding="utf-8"))


def read_folder(folder: str) -> dict[str, dict[str, Any]]:
    """Every file in a folder, by name, so that new content is a new file."""
    names = sorted(file.name for file in files(__name__).joinpath(folder).iterdir())
    stems = [name.removesuffix(".toml") for name in names if name.endswith(".toml")]
    return {stem: read(f"{folder}/{stem}") for stem in stems}


def read_bytes(path: str) -> bytes:
    return files(__name__).joinpath(path).read_bytes()

"""An encounter as a file, for its referee."""

from typing import Literal

from bot.game.core.state import Combatant, Encounter, Header
from bot.game.joust import without_picks
from bot.rules.core.model import Model


class ExportedEncounter(Model):
    format: Literal["chainmail-encounter"]
    version: Literal[1]
    header: Header
    combatants: tuple[Combatant, ...]


def exported(encounter: Encounter) -> ExportedEncounter:
    combatants = tuple(encounter.combatants.values())
    header = without_picks(encounter.header)
    return ExportedEncounter(format="chainmail-encounter", version=1, header=header, combatants=combatants)

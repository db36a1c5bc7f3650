"""An encounter as a file, for its referee."""

from typing import Literal

from bot.game.core import Combatant, Encounter, Header
from bot.game.joust import Jousts
from bot.rules.core import Model


class ExportedEncounter(Model):
    format: Literal["chainmail-encounter"]
    version: Literal[1]
    header: Header
    combatants: tuple[Combatant, ...]


def exported(encounter: Encounter) -> ExportedEncounter:
    combatants = tuple(encounter.combatants.values())
    header = encounter.header
    if jousts := header.part(Jousts):  # its reader may be riding against a pick
        header = header.with_part(jousts.with_picks(None))
    return ExportedEncounter(format="chainmail-encounter", version=1, header=header, combatants=combatants)

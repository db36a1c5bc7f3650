"""Which cards, cues and d6 table a creature in a fight plays by."""

from bot.game.core import Combatant, SecretPart, Server
from bot.rules.creatures import CreatureAction, Entry, Rank, Repertoire, Wording, built_in


class OwnActions(SecretPart):
    """A server's own creature takes these with it as it enters, as far as whoever brings it in may know them."""

    repertoire: Repertoire = Repertoire()


_NONE = Repertoire()


def repertoire_of(server: Server, creature: Combatant) -> Repertoire:
    """The server's secrets are never read here, since anyone can give a combatant of theirs any kind."""
    if own := creature.part(OwnActions):
        return own.repertoire
    entry = server.bestiary.exact(creature.stats.kind) if creature.stats.kind else None
    if entry is None:
        return _NONE
    usual = built_in().get(entry.name)
    return entry.repertoire if entry is usual else _borrowed(entry, usual.repertoire if usual else _NONE)


def _borrowed(entry: Entry, usual: Repertoire) -> Repertoire:
    """The words that it has from built-in creatures, for one that took none with it."""
    wording = {rank: each for rank, each in entry.wording.items() if not each.is_own}
    area_cues = {
        suit: cues
        for suit, cues in entry.area_cues.items()
        if any(other.area_cues.get(suit) == cues for other in built_in().values())
    }
    return Repertoire(wording=usual.wording | wording, area_cues=usual.area_cues | area_cues)


def action_for(server: Server, creature: Combatant, rank: Rank) -> CreatureAction:
    return repertoire_of(server, creature).action(rank, server.ranks)


def has_own_table(creature: Combatant) -> bool:
    own = creature.part(OwnActions)
    return own is not None and bool(own.repertoire.d6)


def marked(rank: Rank, wording: Wording) -> Wording:
    """Notes whether a referee wrote its words, or left a built-in creature's."""
    words = Wording(name=wording.name, cues=wording.cues)
    return wording.but(original=all(entry.wording.get(rank) != words for entry in built_in().values()))

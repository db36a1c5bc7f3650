"""After a fight, putting on the roster those who fought without coming from it."""

from dataclasses import dataclass

from bot.game.campaign import enrolment, standing, wounds
from bot.game.campaign.books import Books, CampaignAction
from bot.game.campaign.consequences import NotKept, lasting_damage
from bot.game.campaign.enrolment import Copied, Enrolled
from bot.game.campaign.roster import require_at_home, require_room
from bot.game.campaign.state import RosterEntry
from bot.game.combat.lasting import undrained
from bot.game.core import Combatant, Event, Scene, Stale, Who
from bot.rules.core import Health, Refusal, limits
from bot.rules.core.company import Company, Individual


class Kept(Event):
    who: Who
    health: Health
    """As the roster now has it."""
    is_new: bool = False


@dataclass(frozen=True)
class Keep(CampaignAction):
    label = "keeping on the roster"
    who: int | None = None
    """None is everyone who was not kept."""

    def apply(self, scene: Scene) -> None:
        if (books := standing.counting_books(scene)) is None:
            raise Stale("That button is out of date: this fight no longer counts in a campaign.")
        books.require_referee("put others on its roster")
        waiting = () if scene.header.open else scene.header.part_or_blank(NotKept).who
        if not (chosen := [each for each in waiting if self.who in (None, each)]):
            raise Stale("That button is out of date: they have been kept already, or the fight has been reopened.")
        for c in (undrained(scene[each]) for each in chosen):
            old = books.named(RosterEntry, c.name)
            entry = books.put(_with_more_wounds(scene, books, old, c) if old else _enlisted(scene, books, c))
            scene.emit(Kept(who=scene.who(c), health=entry.health.summary(), is_new=old is None))
        scene.remember(NotKept(who=tuple(each for each in waiting if each not in chosen), amended=True))


def _enlisted(scene: Scene, books: Books, c: Combatant) -> RosterEntry:
    require_room(len(books.all(RosterEntry)) + 1)
    line = c.stats.line()
    if len(line) > limits.STAT_LINE:
        raise Refusal(f"The stats of {c.name} are over {limits.STAT_LINE} characters. Use /roster add instead.")
    entry = RosterEntry(id=books.new_id(), name=c.name, stats=line, health=c.health, player=c.player)
    of_its_kind = entry.but(stats=f"{c.stats.kind}, {line}", spare_stats=line)
    if c.stats.kind and wounds.stats_of(of_its_kind, scene.server.bestiary, scene.rules.key) == c.stats:
        entry = of_its_kind
    return wounds.made_up_as(entry, wounds.lasting(c)).but(is_object=c.stats.is_object, damage=lasting_damage(c))


def _with_more_wounds(scene: Scene, books: Books, entry: RosterEntry, c: Combatant) -> RosterEntry:
    """The fight's wounds come on top of the entry's own, unless the combatant brought those along."""
    require_at_home(books, entry)
    was, is_a_copy = enrolment.measured(scene, entry), bool(c.part(Enrolled) or c.part(Copied))
    ranks = was.individuals[max(c.health.lost - was.health.lost * is_a_copy, 0) :]
    fought = Company.formed(wounds.lasting(c).individuals, c.health)
    if ranks and fought.health.standing:
        fresh = Company.formed(ranks, was.health).health.with_wounds_of(fought.health).members
        for at, (own, wound, new) in enumerate(zip(ranks, fresh, fought.individuals, strict=False)):
            damage = max(own.body.damage, wound.damage) if is_a_copy else own.body.damage + wound.damage
            ranks[at] = Individual(own.body._replace(damage=damage), (*own.conditions, *new.conditions))
    company = was.manned_by(ranks)
    health = company.health.with_wounds_of(company.health)  # the sum fells nobody
    return wounds.made_up_as(entry, company.but(health=health)).but(damage=lasting_damage(c) or entry.damage)

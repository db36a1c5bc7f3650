"""A server's campaigns: founding one, who runs it, and which channels it holds."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.roster import Clerk
from bot.game.campaign.state import MOST_CAMPAIGNS, MOST_HEALING, Campaign, Charter, RosterEntry
from bot.game.core import Actor, Credentials, Right, Server, with_referee
from bot.rules.core import Refusal, names, within
from bot.rules.ruleset import find_ruleset


@dataclass(frozen=True)
class Directory:
    campaigns: Sequence[Campaign]
    """With their charters alone."""
    channels: Mapping[int, int]

    def by_id(self, campaign_id: int | None) -> Campaign | None:
        return next((campaign for campaign in self.campaigns if campaign.id == campaign_id), None)

    def holding(self, channel_id: int, parent_id: int | None) -> Campaign | None:
        """A thread follows its channel, unless it has a campaign of its own."""
        return self.by_id(self.channels.get(channel_id) or self.channels.get(parent_id or 0))

    def of_channel(self, channel_id: int, parent_id: int | None) -> Campaign | None:
        """The oldest is the default, wherever no other has been chosen."""
        return self.holding(channel_id, parent_id) or next(iter(self.campaigns), None)

    def find(self, typed: str) -> Campaign:
        hint = "" if self.campaigns else "Begin one with /campaign create."
        return names.match(typed, self.campaigns, lambda each: each.charter.name, "This server has no campaign", hint)

    def free_name(self, typed: str, own: int | None = None) -> str:
        name = names.clean(typed, "A campaign's name")
        if any(names.fold(each.charter.name) == names.fold(name) and each.id != own for each in self.campaigns):
            raise Refusal(f"This server already has a campaign called {name}. Give another in the name option.")
        return name

    def may_take(self, actor: Actor, channel_id: int, parent_id: int | None) -> bool:
        holder = self.holding(channel_id, parent_id)
        return not holder or Credentials(actor, campaign_referees=holder.charter.referees).may(Right.GIVE_UP_CHANNEL)

    def require_channel(self, actor: Actor, channel_id: int, parent_id: int | None) -> None:
        if holder := self.holding(channel_id, parent_id):
            asking = Credentials(actor, campaign_referees=holder.charter.referees)
            asking.require(Right.GIVE_UP_CHANNEL, subject=holder.charter.name)

    def credentials(self, actor: Actor, server: Server) -> Credentials:
        referees = {user for each in self.campaigns for user in each.charter.referees}
        unsettled = not self.campaigns and server.referee_role is None and not server.has_secrets
        return Credentials(actor, server_referees=referees, referee_role=server.referee_role, unsettled=unsettled)

    def require_importer(self, actor: Actor, server: Server, file: Charter | None = None) -> None:
        """An unsettled server also takes a campaign from its own referee, who is unknown until the file is read."""
        asking = self.credentials(actor, server)
        claimed = (file.referees if file else (actor.user,)) if asking.unsettled else ()
        replace(asking, campaign_referees=claimed).require(Right.IMPORT_CAMPAIGN)

    def require_founder(self, actor: Actor, server: Server) -> None:
        self.credentials(actor, server).require(Right.FOUND_CAMPAIGN)
        if len(self.campaigns) >= MOST_CAMPAIGNS:
            raise Refusal(f"A server has at most {MOST_CAMPAIGNS} campaigns. Export one and delete it first.")


def set_referee(books: Books, user: int, *, remove: bool) -> bool:
    """Returns whether a manager took over."""
    takeover = not books.is_referee and books.credentials().may(Right.TAKE_OVER) and not remove
    if not takeover:
        books.require_referee("change its referees")
    books.amend(referees=with_referee(books.charter.referees, user, remove=remove, of="campaign"))
    return takeover


def set_healing(books: Books, healing: int) -> None:
    books.amend(healing=within(healing, 0, MOST_HEALING, "healing"))


def set_rules(books: Books, typed: str, generator: random.Random) -> None:
    """The roster is measured anew, and keeps its wounds."""
    books.amend(rules=find_ruleset(typed).key)
    clerk = Clerk(books, generator)
    for entry in books.all(RosterEntry):
        whole = clerk.unhurt(clerk.stats_of(entry), entry.hit_points)
        books.put(wounds.with_health(entry, whole.with_wounds_of(entry.health)))

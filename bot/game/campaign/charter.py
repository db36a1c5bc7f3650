"""A server's campaigns: founding one, who runs it, and which channels it holds."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.game.campaign import wounds
from bot.game.campaign.books import Books
from bot.game.campaign.roster import Clerk
from bot.game.campaign.state import MOST_CAMPAIGNS, MOST_HEALING, Campaign, Charter, RosterEntry
from bot.game.core import Actor, Server, with_referee
from bot.rules.core import Refusal, listed, names, within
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
        return self.campaigns[0] if len(self.campaigns) == 1 else self.holding(channel_id, parent_id)

    def find(self, typed: str) -> Campaign:
        hint = "" if self.campaigns else "Begin one with /campaign create."
        return names.match(typed, self.campaigns, lambda each: each.charter.name, "This server has no campaign", hint)

    def none_here(self) -> Refusal:
        if not self.campaigns:
            return Refusal("This server has no campaign. Begin one with /campaign create, and you are its referee.")
        known = listed((campaign.charter.name for campaign in self.campaigns), "or")
        return Refusal(f"This channel belongs to no campaign. A referee can pick {known} with /campaign use.")

    def free_name(self, typed: str, own: int | None = None) -> str:
        name = names.clean(typed, "A campaign's name")
        if any(names.fold(each.charter.name) == names.fold(name) and each.id != own for each in self.campaigns):
            raise Refusal(f"This server already has a campaign called {name}. Give another in the name option.")
        return name

    def may_take(self, actor: Actor, channel_id: int, parent_id: int | None) -> bool:
        holder = self.holding(channel_id, parent_id)
        return holder is None or actor.user in holder.charter.referees or actor.manager

    def require_channel(self, actor: Actor, channel_id: int, parent_id: int | None) -> None:
        if (holder := self.holding(channel_id, parent_id)) and not self.may_take(actor, channel_id, parent_id):
            raise Refusal(
                f"This channel belongs to {holder.charter.name}, and only its referee can give it up. "
                "Use another channel."
            )

    def is_keeper(self, actor: Actor, server: Server) -> bool:
        """Whether the server's own monsters, decks and rank table are this member's to read and change."""
        return server.is_keeper(actor) or any(actor.user in each.charter.referees for each in self.campaigns)

    def require_importer(self, actor: Actor, server: Server, file: Charter | None = None) -> None:
        """A server without campaigns also takes one from its own referee, who is unknown until the file is read."""
        unclaimed = not self.campaigns and server.referee_role is None
        if not (self.is_keeper(actor, server) or (unclaimed and (file is None or actor.user in file.referees))):
            raise Refusal("Only a campaign's referee, a manager or the referee role can import a campaign. Ask one.")

    def require_founder(self, actor: Actor, server: Server) -> None:
        """A founder becomes a keeper, so it is open to all only while there is no referee role and no secret."""
        if (server.referee_role is not None or server.has_secrets) and not self.is_keeper(actor, server):
            why = " A campaign's referee can read the secrets of this server's monsters." * server.has_secrets
            raise Refusal(
                "Here only managers, the referee role and the referees of other campaigns can begin a campaign."
                f"{why} Ask a manager for the role in /settings, or to begin one and add you with /campaign referee."
            )
        if len(self.campaigns) >= MOST_CAMPAIGNS:
            raise Refusal(f"A server has at most {MOST_CAMPAIGNS} campaigns. Export one and delete it first.")


def set_referee(books: Books, user: int, *, remove: bool) -> bool:
    """Returns whether a manager took over."""
    takeover = not books.is_referee and books.actor.manager and not remove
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

"""Whose house rules hold in a channel, and changing them."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from bot.game.campaign.books import Books
from bot.game.core import Right, Server
from bot.rules.core.house import Creatures, HouseRules
from bot.rules.dungeon.wanderers import vet_row
from bot.rules.house import book_for, usual_figures
from bot.service.caller import Caller
from bot.service.encounters import Encounters


class Ruling(NamedTuple):
    house_rules: HouseRules
    campaign: str | None
    """None when they are the server's."""


def _changed(house: HouseRules, change: Callable[[HouseRules], HouseRules], server: Server) -> HouseRules:
    """New wanderers must be creatures that this server knows."""
    new = change(house)
    with book_for(new).applied():
        figures = usual_figures(new)
        for name, value in set(new.figures) - set(house.figures):
            if isinstance(figures[name].kind, Creatures):
                vet_row(value, server.bestiary, server.rules)
    return new


class Houses:
    def __init__(self, encounters: Encounters) -> None:
        self._campaigns, self._servers = encounters.campaigns, encounters.servers

    async def of_channel(self, caller: Caller) -> Ruling:
        charter = await self._campaigns.charter_of(caller)
        if charter:
            return Ruling(charter.house_rules, charter.name)
        return Ruling((await self._servers.get(caller.guild_id)).house_rules, None)

    async def require_keeper(self, caller: Caller) -> None:
        if books := await self._campaigns.books(caller):
            books.credentials().require(Right.RULE_CAMPAIGN, subject=books.charter.name)
        else:
            (await self._campaigns.credentials(caller)).require(Right.RULE_SERVER)

    async def change(self, caller: Caller, change: Callable[[HouseRules], HouseRules]) -> Ruling:
        async def of_campaign(books: Books) -> None:
            books.credentials().require(Right.RULE_CAMPAIGN, subject=books.charter.name)
            books.amend(house_rules=await asyncio.to_thread(_changed, books.charter.house_rules, change, books.server))

        def of_server(server: Server) -> Server:
            return server.but(house_rules=_changed(server.house_rules, change, server))

        if await self._campaigns.charter_of(caller):
            books, _ = await self._campaigns.change(caller, of_campaign)
            return Ruling(books.charter.house_rules, books.charter.name)
        await self.require_keeper(caller)
        return Ruling((await self._servers.change(caller.guild_id, of_server, caller=caller)).house_rules, None)

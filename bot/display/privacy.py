"""/privacy and /settings."""

from collections.abc import Sequence
from dataclasses import replace

from bot.display.campaign.roster import channel_link
from bot.display.core import Button, Message, Panel, Tone, bold, document, mention, plain, small
from bot.game.campaign.state import Campaign
from bot.game.core import Server
from bot.game.privacy import Dossier
from bot.rules.core import counted, listed

_ERASING_ME = (
    "Your id goes from every encounter, log, undo record, roster and chronicle {where}, with your declarations "
    "and your characters' notes. The characters stay in their games, played by nobody, and you stop being a referee. "
    "Messages already posted on Discord stay. This cannot be undone."
)
WARNINGS = {
    "me": _ERASING_ME.format(where="of this server"),
    "everywhere": _ERASING_ME.format(where="of every server that has this bot"),
    "server": (
        "Every campaign, encounter, log, monster, spell and setting of this server is erased, for everyone. "
        "This cannot be undone. A referee can keep a campaign with `/campaign export` first."
    ),
}


def dossier_page(dossier: Dossier, kept_days: int, *, manager: bool) -> Message:
    lines = []
    for campaign in dossier.campaigns:
        facts = ["you are its referee"] * campaign.referee
        facts += [f"you are in {counted(campaign.chronicled, 'fight')} of its chronicle"] * bool(campaign.chronicled)
        lines.append(" · ".join([f"Campaign {bold(campaign.name)}", *facts]))
        lines += [
            " · ".join(filter(None, [f"- You play {bold(entry.name)}", plain(entry.stats), plain(entry.notes)]))
            for entry in campaign.entries
        ]
    for each in reversed(dossier.encounters):
        facts = ["referee"] * each.referee + [f"you play {listed(map(bold, each.characters))}"] * bool(each.characters)
        logged = f"{counted(each.actions, 'action')} of yours in its log"
        lines.append(" · ".join([f"Encounter in {channel_link(each.channel_id)}", *facts, logged]))
    about = (
        "The bot keeps your Discord id beside what you play, run and type into its commands. It reads no messages. "
        f"A server's data is erased {kept_days} days after the bot is removed from it."
    )
    head = ["### What this server's games store about you", small(about)]
    buttons = [Button("Erase me here", "erase", ("me",)), Button("Erase me on every server", "erase", ("everywhere",))]
    buttons += [Button("Erase this server's data", "erase", ("server",))] * manager
    return replace(document([*head, *(lines or ["Nothing."])], file_name="about-you.txt"), rows=[buttons])


def confirmation(scope: str, asked_at: int) -> Message:
    return Message(
        [Panel(WARNINGS[scope], Tone.HIT)], [[Button("Erase for good", "erased", (scope, asked_at), "danger")]]
    )


def settings_page(server: Server, campaigns: Sequence[Campaign]) -> Message:
    role = f"<@&{server.referee_role}>" if server.referee_role else "none"
    options = [f"- {plain(name)}: {bold(value)}" for name, value in server.options.items()]
    run_by = [
        f"- {plain(each.charter.name)}: {listed(map(mention, each.charter.referees)) or 'nobody'}" for each in campaigns
    ]
    return document(
        [
            "### This server's settings",
            f"Rules: {bold(server.rules)}",
            f"Referee role: {role}",
            "Options for new encounters:" + " each ruleset's own" * (not options),
            *options,
            small("Members with Manage Server change these with the options of `/settings`."),
            *["Campaigns' referees, who also keep the server's monsters:"] * bool(run_by),
            *run_by,
        ]
    )

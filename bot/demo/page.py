"""Where simcord's page falls short of Discord. These reach into simcord, whose version is pinned."""

from aiohttp import web
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

# Opening a menu redraws its message. Without a width its pictures collapse, and the page jumps and shuts the menu.
STEADY_PICTURES = "figure.embed-image > .media-lightbox-trigger { width: 100%; }"
_stock_file = PreviewServer._static


async def _mended_file(self: PreviewServer, request: web.Request) -> web.Response:
    response: web.Response = await _stock_file(self, request)
    if request.path == "/preview.css":
        response.text = f"{response.text}\n{STEADY_PICTURES}\n"
    return response


def mend_page() -> None:
    # Discord shows small print and mentions in an embed, and the page would print their markup.
    _FIELD_POLICIES["embed_description"].update(subtext=True, mentions=True)
    PreviewServer._static = _mended_file  # type: ignore[method-assign]

"""Where simcord's page falls short of Discord. These reach into simcord, whose version is pinned."""

from typing import Any

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

# Opening a menu redraws its message. Without a width its pictures collapse, and the page jumps and shuts the menu.
STEADY_PICTURES = ".component-gallery .media-lightbox-trigger { width: 100%; }"
# An option's long description would push the Send button off a phone's screen.
NARROW_PAGE = ".command-context { contain: inline-size; }"
# The page loses its place when a picture loads or the seat changes, and the next step is on the newest message.
FOLLOW_THE_NEWEST = """{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let newest, following = true;
  const follow = () => {
    const last = [...list.querySelectorAll("[data-message-id]")].at(-1)?.dataset.messageId;
    following ||= last !== newest;
    newest = last;
    if (following) timeline.scrollTop = timeline.scrollHeight;
  };
  for (const kind of ["wheel", "pointerdown", "keydown"]) {
    timeline.addEventListener(kind, () => { following = false; }, { passive: true });
  }
  document.getElementById("viewer-picker").addEventListener("change", () => { following = true; });
  new ResizeObserver(follow).observe(list);
}"""
MENDS = {"/preview.css": f"{STEADY_PICTURES}\n{NARROW_PAGE}", "/app.js": FOLLOW_THE_NEWEST}
_stock_file, _stock_asset = PreviewServer._static, Preview._prepare_asset


async def _mended_file(self: PreviewServer, request: web.Request) -> web.Response:
    response: web.Response = await _stock_file(self, request)
    if request.path in MENDS:
        response.text = f"{response.text}\n{MENDS[request.path]}\n"
    return response


async def _picture_as_it_is(self: Preview, page: str | None, asset: str, **ways: Any) -> tuple[str, bytes, str]:  # noqa: ANN401
    """simcord starts a process to check each picture, and gives up when eight wait. The bot's own need no check."""
    kind, content, name = await _stock_asset(self, page, asset, download=True)
    if kind in ("image/png", "image/gif"):
        return kind, content, name
    return await _stock_asset(self, page, asset, **ways)


def mend_page() -> None:
    Preview._prepare_asset = _picture_as_it_is  # type: ignore[assignment]
    PreviewServer._static = _mended_file  # type: ignore[method-assign]

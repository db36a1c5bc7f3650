"""An uploaded picture, checked and made ready to lie under a map."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from bot.rules.core import Refusal

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MOST_PIXELS = 25_000_000
LEAST_SIDE = 32
KEPT_SIDE = 2_048


def as_backdrop(content: bytes) -> bytes:
    """A JPEG with no metadata, the right way up, and on white where it was clear."""
    picture = _opened(content)
    try:
        picture.draft("RGB", (KEPT_SIDE, KEPT_SIDE))
        upright = ImageOps.exif_transpose(picture)
        if upright.mode.startswith("I"):  # 16 bits of gray, which Pillow would clip to white
            upright = upright.convert("I").point(lambda shade: shade / 256)
        colored = upright.convert("RGBA")
    except (OSError, ValueError, SyntaxError) as error:
        raise Refusal(f"That {picture.format} file is damaged or cut short. Save it again, and attach that.") from error
    colored.thumbnail((KEPT_SIDE, KEPT_SIDE))
    flat, file = Image.new("RGB", colored.size, "white"), io.BytesIO()
    flat.paste(colored, mask=colored)
    flat.save(file, "JPEG", quality=85)
    return file.getvalue()


def _opened(content: bytes) -> Image.Image:
    """Only its header has been read."""
    most = f"A picture can have at most {MOST_PIXELS // 1_000_000} million pixels"
    if not content:
        raise Refusal("That file is empty. Attach a PNG, JPEG, WebP or GIF picture.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            picture = Image.open(io.BytesIO(content), formats=FORMATS)
    except Image.DecompressionBombError as error:
        raise Refusal(f"{most}, and that one has far more. Scale it down.") from error
    except UnidentifiedImageError as error:
        raise Refusal("That file is not a PNG, JPEG, WebP or GIF picture. Save it as one of those.") from error
    except (OSError, ValueError) as error:
        raise Refusal("That picture is damaged or cut short. Save it again, and attach that.") from error
    size = f"{picture.width:,} by {picture.height:,}"
    if picture.width * picture.height > MOST_PIXELS:
        raise Refusal(f"{most}, and that one is {size}. Scale it down.")
    if min(picture.size) < LEAST_SIDE:
        raise Refusal(f"That picture is only {size} pixels. A map needs at least {LEAST_SIDE} each way.")
    return picture

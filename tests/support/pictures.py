"""Pictures to upload, and a look at those that the bot draws."""

import io

from PIL import Image


def picture(size=(120, 90), color="#00c8c8", kind="PNG", mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, color).save(file, kind, **options)
    return file.getvalue()


def share_of(color, content):
    """How much of the picture is near that color."""
    image = Image.open(io.BytesIO(content)).convert("RGB").resize((60, 60))
    near = [n for n, each in image.getcolors(3_600) if all(abs(a - b) < 70 for a, b in zip(each, color, strict=True))]
    return sum(near) / 3_600

"""How big a file may be."""

UPLOAD_BYTES = 8_000_000
UNPACKED_BYTES = 50_000_000

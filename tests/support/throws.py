"""Typed dice for a wanted total."""


def two_dice(total):
    return f"{total // 2} {total - total // 2}"

"""The colours that stand for letters in the tests' pictures."""


def letter_color(letter: str) -> tuple[int, int, int]:
    """As `color_of` in support.cpp."""
    return ord(letter), 255 - ord(letter), ord(letter) * 37 % 256

"""The games, a file each. Every file here is loaded, and those named below are listed first."""

from importlib import import_module
from pkgutil import iter_modules

for _module in (
    *("three_card_brag", "four_card_brag", "five_card_brag", "teen_patti"),
    *("seven_card_brag", "nine_card_brag", "crash", "nine_card_crash", "six_card_brag"),
    *("bastard", "bragg"),
    *("guts", "buddhas_folly", "three_five_seven"),
    *("indian_poker", "draw_poker", "red_and_black", "zebra_poker", "knock_poker"),
    *("put_and_take", "beat_your_neighbour"),
    *("in_between", "chase_the_ace"),
    *(found.name for found in iter_modules(__path__)),
):
    import_module(f"{__name__}.{_module}")

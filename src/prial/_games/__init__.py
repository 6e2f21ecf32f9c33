"""The games, a file each. They are listed in the order in which they are imported here."""

from importlib import import_module

for _module in (
    *("three_card_brag", "five_card_brag", "teen_patti"),
    *("seven_card_brag", "nine_card_brag", "crash", "bastard", "bragg"),
    *("guts", "buddhas_folly", "three_five_seven"),
    *("indian_poker", "draw_poker", "red_and_black", "zebra_poker", "knock_poker"),
    *("put_and_take", "beat_your_neighbour"),
):
    import_module(f"{__name__}.{_module}")

"""Where the games' rules come from."""

PARLETT = "David Parlett, The Penguin Book of Card Games"
PAGAT = "John McLeod, pagat.com"

"""`prial serve`, `prial owner` and `prial verify`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from prial._cli.files import data_folder, read_file
from prial._cli.flags import Json
from prial._cli.screen import Screen
from prial._errors import PrialError
from prial._files import shown
from prial._words import all_of, count

_EVERYWHERE = "0.0.0.0", "::", ""
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder that keeps the tables.")]


def serve(
    lan: Annotated[bool, typer.Option("--lan", help="Let in phones on this network.")] = False,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where to listen: 127.0.0.1 unless given.")
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = 8357,
    data: Data = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a proxy or tunnel to here.")
    ] = None,
    pace: Annotated[
        float, typer.Option(min=0, max=5, metavar="TIMES", help="Stretches every pause. 0 is none.")
    ] = 1,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="Your own module:factory or strategy file, for hosts to seat. May be repeated.",
        ),
    ] = None,
) -> None:
    """Host tables in the browser."""
    # The server's libraries are slow to load, and no other command needs them.
    from prial._web.http import addresses, server
    from prial._web.http.limits import Timing
    from prial._web.tables.registry import Registry

    if lan and host:
        raise PrialError("Give --lan or --host, not both.")
    host = "0.0.0.0" if lan else "127.0.0.1" if host is None else host or "0.0.0.0"
    public = None if public_url is None else addresses.check_public_url(public_url)
    folder = (data or data_folder()).expanduser()
    timing = Timing(pace=pace if pace >= 0 else 1)
    registry = Registry(folder, timing=timing, public_url=public, own_bots=bot or ())
    with closing(registry.store), server.listening(host, port) as listeners:
        port, everywhere = listeners[0].getsockname()[1], host in _EVERYWHERE
        others = addresses.lan_addresses() if everywhere else [host]
        urls = [addresses.url_of(it, port) for it in others if not addresses.is_loopback(it)]
        registry.lan_url = next(iter(urls), None)
        print(f"Prial is at {addresses.url_of('127.0.0.1' if everywhere else host, port)}")
        _say_how_to_get_in([public] if public else urls, everywhere)
        if bot:
            print(f"A table's host can seat these bots: {all_of(registry.bots.labels)}.")
        with _kept_awake() if lan else nullcontext():
            print(
                f"Tables are kept in {shown(folder)}. Ctrl-C stops, and loses nothing.", flush=True
            )
            server.serve(registry, listeners)


@contextmanager
def _kept_awake() -> Iterator[None]:
    from wakepy import keep

    with keep.running(on_fail="pass") as mode:
        print(
            "This computer is kept awake meanwhile, so long as its lid is open."
            if mode.active
            else "Prial cannot keep this computer awake. If it sleeps, play waits until it wakes."
        )
        yield


def _say_how_to_get_in(urls: list[str], everywhere: bool) -> None:
    if not urls:
        print(
            "This computer is on no network, so no phone can reach it."
            if everywhere
            else "Only this computer can reach it. To let phones in: make host (prial serve --lan)"
        )
        return
    import segno

    print(f"\nOn your phone, scan this or open {urls[0]}\n")
    Screen().qr_code(segno.make(urls[0], error="m", micro=False).matrix_iter(border=2))
    print("\nOpen a table there, and it shows your friends a code of its own.")
    if urls[1:]:
        print(f"If a phone cannot connect, try {all_of(urls[1:])}")


def owner(
    link: Annotated[str, typer.Argument(metavar="LINK", help="The group's, from any member.")],
    data: Data = None,
) -> None:
    """Give a group's owner a new link."""
    from prial._web.tables.owners import new_owners_link

    address = new_owners_link((data or data_folder()).expanduser(), link)
    before = ", after the server's address" if address.startswith("#") else ""
    print(f"The old link has stopped working. Give the owner this one{before}:\n{address}")


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A closed table's proof.")],
    noted: Annotated[
        str | None,
        typer.Option("--hash", metavar="HEX", help="The hash that you saw before the first deal."),
    ] = None,
    json: Json = False,
) -> None:
    """Check an evening's shuffles, actions and ledger."""
    from prial._evening.hosted import proof

    found, screen = proof.verify(read_file(file, proof.LARGEST), noted), Screen()
    if json:
        screen.json(asdict(found) | {"nets": [{"name": it, "net": net} for it, net in found.nets]})
        return
    played = [count(found.games, "game"), count(found.shuffles, "shuffle")]
    screen.say(f"All is in order: {all_of([*played, count(found.actions, 'action')])}.")
    screen.table(([name, f"{net:+,}"] for name, net in found.nets), "<>")
    if found.called_off:
        screen.say(f"The host called off game {all_of(found.called_off)}, and no chips moved.")
    if noted:
        screen.say("The hash is the one that you saw.")
    else:
        screen.say("Check that this is the hash that you saw before the first deal:")
        screen.say(found.hash)

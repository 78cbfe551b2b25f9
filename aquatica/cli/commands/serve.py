"""`aquatica-ai serve`: play in the browser."""

import secrets
import threading
import webbrowser
from typing import TYPE_CHECKING

import click

from aquatica.cli.options import bot_option, cards_option, examples, given, seed_option

if TYPE_CHECKING:
    from aquatica.cards import CardSet


@click.command(epilog=examples("serve", "serve --lang fa", "serve --phone --no-browser"))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The port to listen on; 0 is any free one.  [default: 8642, or else any free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--phone",
    is_flag=True,
    help="Let in other devices on your network: yours, and a friend's by a link to one seat.",
)
@bot_option
@cards_option
@seed_option
def serve(
    port: int | None,
    no_browser: bool,
    phone: bool,
    spec: str | None,
    cards: "CardSet | None",
    seed: int,
) -> None:
    """Play in the browser, in English or Persian.

    The page has the game, the coach and the table companion. It needs no network, and its games
    are the ones that `play` saves and resumes. --bot chooses who gives the hints.
    """
    from aquatica.coach.advice import COACH_BOT
    from aquatica.text.i18n import _
    from aquatica.web import server
    from aquatica.web.settings import Settings

    token = secrets.token_urlsafe(12) if phone else None
    settings = Settings(
        cards=cards,
        seed=seed if given("seed") else None,
        coach=spec or COACH_BOT,
        token=token,
        hosts=tuple(server.network_hosts()) if phone else (),
    )
    site = server.make_server(settings)
    with server.listen(port, everywhere=phone) as listener:
        own = server.address(server.LOOPBACK, listener, token)
        click.echo(_("Aquatica is at {address}").format(address=own))
        if phone:
            for host in settings.hosts:
                there = server.address(host, listener, token)
                click.echo(_("On a phone on the same network: {address}").format(address=there))
            click.echo(_("Anyone who has that address can see and play your games."))
            click.echo(
                _("For a friend, start a game with two people: each seat gets its own link.")
            )
        click.echo(_("Games are saved after every move. Press Ctrl-C to stop."))
        if not no_browser:
            # A browser in the terminal would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=(own,), daemon=True).start()
        server.run(site, listener)

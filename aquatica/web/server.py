"""Listening: the socket, the addresses that reach it, and uvicorn."""

import ipaddress
import os
import socket
import threading
from urllib.parse import urlencode

import ifaddr
import uvicorn

from aquatica.errors import AquaticaError
from aquatica.text.i18n import _, language
from aquatica.web.app import create_app
from aquatica.web.settings import Settings

USUAL_PORT = 8642
LOOPBACK = "127.0.0.1"


class ServerError(AquaticaError):
    """A port that cannot be listened on."""


def listen(port: int | None, everywhere: bool = False) -> socket.socket:
    """Without a `port`, the usual one, so that an open tab outlives a restart; else any."""
    host = "0.0.0.0" if everywhere else LOOPBACK
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, everywhere)
        message = _("cannot listen on port {port}: {cause}; choose another with --port")
        cause = os.strerror(error.errno or 0).lower()
        raise ServerError(message.format(port=port, cause=cause)) from error
    # Connections inherit this. Without it, an answer's body waits 40 ms for its header's ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(host: str, listener: socket.socket, token: str | None) -> str:
    query = {"token": token, "lang": None if language() == "en" else language()}
    text = urlencode({name: value for name, value in query.items() if value})
    return f"http://{host}:{listener.getsockname()[1]}/" + (f"?{text}" if text else "")


def network_hosts() -> list[str]:
    """This machine's IPv4 addresses that another device might reach.

    A home network's come first: 10.x and 172.x are more often those of a VPN or a container.
    """
    hosts = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
    parsed = map(ipaddress.ip_address, hosts)
    found = [str(host) for host in parsed if not host.is_loopback and not host.is_link_local]
    return sorted(
        found, key=lambda host: (not host.startswith("192.168."), host.startswith("172."))
    )


def make_server(settings: Settings) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(settings),
        lifespan="off",
        ws="none",
        log_level="error",
        access_log=False,
        server_header=False,
        proxy_headers=False,
    )
    return uvicorn.Server(config)


def run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Until Ctrl-C, which need not wait for a search, since every game is saved already."""
    # The threads that a daemon starts are daemons too, so none of them holds up the exit.
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.5)  # in slices, since on Windows a wait is deaf to Ctrl-C

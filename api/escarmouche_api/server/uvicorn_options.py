"""How uvicorn must be set up to run the application."""

from typing import Any

UVICORN_OPTIONS: dict[str, Any] = {
    "http": "escarmouche_api.http.protocol:Http",
    "ws": "escarmouche_api.socket.session:Session",
    "lifespan": "on",
    # Its access log prints raw paths, and so the ids of unlisted games.
    "access_log": False,
    # `limits.clients` reads X-Forwarded-For, for requests and sockets alike.
    "proxy_headers": False,
    "server_header": False,
    # Longer than the idle time of the usual proxies and clients, so that it is they who hang up.
    "timeout_keep_alive": 75,
}

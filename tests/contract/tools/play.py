"""Plays, exports and imports a game with the package that openapi-python-client generates."""

import json
import sys
from random import Random

from escarmouche_client import AuthenticatedClient, Client, models
from escarmouche_client.api.lobby import create_game
from escarmouche_client.api.play import get_options, get_view, send_command
from escarmouche_client.api.replay import export_log, import_log

url, request = sys.argv[1], json.loads(sys.argv[2])
direct = {"base_url": url, "verify_ssl": False, "httpx_args": {"trust_env": False}}
anyone, rng = Client(**direct), Random(1)

created = create_game.sync(client=anyone, body=models.NewGame.from_dict(request))
seats = [AuthenticatedClient(token=token, **direct) for token in created.seat_tokens]
while (view := get_view.sync(created.id, client=anyone)).pending:
    player = seats[view.pending[0].seat]
    option = rng.choice(get_options.sync(created.id, client=player, areas=False).options)
    body = models.Envelope.from_dict({"command": option.command.to_dict()})
    assert isinstance(send_command.sync(created.id, client=player, body=body), models.Played)

imported = import_log.sync(client=anyone, body=export_log.sync(created.id, client=anyone))
snapshot = models.Snapshot.from_dict({"type": "snapshot", "seq": 1, "commit": "", "view": view.to_dict()})
assert models.Heartbeat.from_dict({"type": "heartbeat", "seq": 1, "commit": ""}).seq == snapshot.seq
print(created.id, imported.id)

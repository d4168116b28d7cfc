"""Two workers on a real cluster of three nodes."""

import httpx
import pytest
import websockets
from redis.crc import key_slot

from escarmouche_domain.lobby import NewFork
from escarmouche_service.admin.backup import back_up, restore
from escarmouche_service.admin.maintenance import Maintenance
from escarmouche_service.config import Config
from escarmouche_service.service import running
from escarmouche_service.store import health, keys
from escarmouche_service.store.streams import Streams
from tests.support.load import Load
from tests.support.servers import PATIENCE, Cluster, Redis, Service
from tests.support.stored import is_archived
from tests.support.workers import DUEL, Watcher, duel, plain, soon

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), repl_diskless_sync_delay=0) as nodes:
        yield nodes


@pytest.fixture(scope="module")
def urls(tmp_path_factory, cluster):
    with (
        Service(tmp_path_factory.mktemp("one"), redis_url=cluster.nodes[0].url) as one,
        Service(tmp_path_factory.mktemp("two"), redis_url=cluster.nodes[1].url) as two,
    ):
        yield one.url, two.url
        assert "Traceback" not in one.output + two.output


@pytest.fixture
def http(urls):
    with httpx.Client(base_url=urls[0], timeout=PATIENCE, trust_env=False) as client:
        yield client


@pytest.fixture
async def worker(cluster):
    async with running(Config(redis_url=cluster.url, archive_after=0)) as service:
        yield service


def games_on(node):
    with node.client() as client:
        return [keys.game_of(key) for key in client.keys(keys.STREAMS)]


def a_game_on_each(cluster, http):
    while not all(map(games_on, cluster.nodes)):
        http.post("/v1/games", json=DUEL).raise_for_status()
    return [games_on(node)[0] for node in cluster.nodes]


async def test_a_whole_game_is_played_on_one_worker_and_watched_on_the_other(urls, http):
    pack = http.post(
        "/v1/packs", json={"extends": "starter", "name": "Short", "numbers": {"rounds": 1}}
    ).json()
    game = http.post("/v1/games", json={"visibility": "public", "seed": 3, "pack": pack["id"]}).json()
    path, host = f"/v1/games/{game['id']}", {"Authorization": f"Bearer {game['host_token']}"}
    spectator = Watcher()

    async with websockets.connect(
        f"{urls[1].replace('http', 'ws')}{path}/live?after=0", proxy=None
    ) as socket:
        for _ in range(2):
            http.post(f"{path}/players", json={"bot": "random"}, headers=host).raise_for_status()
        while not spectator.view or spectator.view["status"] != "finished":
            spectator.read(await socket.recv())

    assert spectator.view == http.get(path).json()
    assert spectator.seqs == list(range(1, spectator.view["seq"] + 1))
    assert game["id"] in [listed["id"] for listed in http.get("/v1/games?status=finished").json()["games"]]
    log = http.get(f"{path}/log").content
    imported = http.post("/v1/imports", content=log, headers={"Content-Type": "application/x-ndjson"}).json()
    assert http.get(f"{urls[1]}/v1/games/{imported['id']}").json()["result"] == spectator.view["result"]


async def test_games_on_every_shard_are_archived_and_opened_again(cluster, worker, http, tmp_path):
    games = {}
    while len(games) < len(cluster.nodes):
        game = await duel(worker)
        games.setdefault(int(worker.link.node_of(keys.stream(game.id)).partition(":")[2]), game)

    for node in cluster.nodes:
        game = games[node.port]
        first = (await game.state()).seq
        resigned, view = await game.send(0, "resign", key="1"), await game.view()
        with node.client() as client:
            await soon(lambda id=game.id, client=client: is_archived(client, id), "the archive")
            assert client.keys("esc:{*}:pack:*"), "Each shard has its own copy."

        assert http.get(f"/v1/games/{game.id}").json() == view
        assert await game.send(0, "resign", key="1") == resigned
        assert await worker.lobby.fork(game.id, None, NewFork(at=first))
        assert (await Maintenance(worker.link).reindex_game(game.id)).game
        await back_up(worker.link, tmp_path / "backup.gz")
        assert await Streams(worker.link).remove(game.id)
        await restore(
            worker.link, tmp_path / "backup.gz", replace=False, policy={"finished": 0}, only={game.id}
        )
        await game.send(0, "undo")
        await game.send(1, "vote", accept=True)
        assert http.get(f"/v1/games/{game.id}").json()["status"] == "playing"


async def test_a_node_that_may_evict_games_is_named_whichever_it_is(cluster, worker):
    assert await health.risks(worker.link) == []
    for node in cluster.nodes:
        with node.client() as client:
            client.config_set("maxmemory-policy", "allkeys-lru")
            try:
                (risk,) = await health.risks(worker.link)
            finally:
                client.config_set("maxmemory-policy", "noeviction")
        assert f"127.0.0.1:{node.port} may evict" in risk


async def test_a_node_is_killed_under_load_and_only_its_games_wait_for_it(cluster, urls, http):
    first, second, third = a_game_on_each(cluster, http)

    async with Load(*urls, urls[0]) as load:
        cluster.nodes[2].kill()
        try:
            statuses = [(await load.once(f"/v1/games/{id}")).status_code for id in (third, first, second)]
            assert statuses == [503, 200, 200]
            assert (await load.once("/health/ready")).status_code == 200
        finally:
            cluster.nodes[2].start()
        await load.request("GET", f"/v1/games/{third}")


async def test_slots_move_to_another_node_under_load(cluster, urls):
    async with Load(*urls, urls[0]) as load:
        for game in load.games[:3]:
            cluster.move(key_slot(keys.stream(game.path.rpartition("/")[2]).encode()))
            await load.progress(1)


async def test_a_backup_of_the_cluster_is_restored_into_a_single_server(cluster, worker, http, tmp_path):
    views = {id: http.get(f"/v1/games/{id}").json() for id in a_game_on_each(cluster, http)}
    await back_up(worker.link, tmp_path / "backup.gz")

    with Redis(tmp_path / "redis") as redis:
        async with running(Config(redis_url=redis.url)) as single:
            await restore(single.link, tmp_path / "backup.gz", replace=False, policy={}, only=set(views))
            assert {id: plain((await single.reader.look(id, None)).view) for id in views} == views


async def test_a_shard_fails_over_to_its_replica_and_back_under_load(cluster, urls):
    primary = cluster.nodes[1]
    replica = cluster.replica_of(primary)
    try:
        async with Load(*urls, urls[0]) as load:
            for successor, other in ((replica, primary), (primary, replica)):
                with successor.client() as client, other.client() as demoted:
                    await load.until(lambda c=client: c.info().get("master_link_status") == "up")
                    client.execute_command("CLUSTER FAILOVER")
                    await load.until(lambda c=demoted: c.info()["role"] == "slave")
                await load.progress()
    finally:
        replica.stop()

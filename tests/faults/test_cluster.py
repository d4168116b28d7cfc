"""Two workers on a real cluster of three nodes."""

import httpx
import pytest
import websockets
from redis.crc import key_slot

from escarmouche_service.store import keys
from tests.support.load import Load
from tests.support.servers import PATIENCE, Cluster, Service, escarmouche
from tests.support.workers import DUEL, Watcher

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as nodes:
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


def games_on(node):
    with node.client() as client:
        return [keys.game_of(key) for key in client.keys(keys.STREAMS)]


def a_game_on_each(cluster, http):
    while not all(map(games_on, cluster.nodes)):
        http.post("/v1/games", json=DUEL).raise_for_status()
    return [games_on(node)[0] for node in cluster.nodes]


async def test_a_whole_game_is_played_on_one_worker_and_watched_on_the_other(urls, http):
    game = http.post("/v1/games", json={"visibility": "public", "seed": 3}).json()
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
    async with Load(*urls, urls[0], games=4) as load:
        for game in load.games[:4]:
            cluster.move(key_slot(keys.stream(game.path.rpartition("/")[2]).encode()))
            await load.progress(1)


def test_a_backup_of_the_cluster_is_restored_into_a_single_server(cluster, http, tmp_path):
    views = [http.get(f"/v1/games/{id}").json() for id in a_game_on_each(cluster, http)]
    backup, single = tmp_path / "backup.gz", Service(tmp_path)

    assert escarmouche("admin", "backup", backup, "--redis-url", cluster.url).returncode == 0
    assert escarmouche("admin", "restore", backup, *single.store).returncode == 0

    with single:
        assert [http.get(f"{single.url}/v1/games/{view['id']}").json() for view in views] == views

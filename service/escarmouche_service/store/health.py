"""Whether the store can take commands now, and what in its set-up an operator should know at the start."""

import asyncio
from typing import Any

from redis.asyncio import Redis

from escarmouche_service.errors import StoreUnavailable
from escarmouche_service.store import keys
from escarmouche_service.store.connecting import FAILURES
from escarmouche_service.store.redis_link import LuaScript, RedisLink

_LACKING = """
local function lacking(calls)
  local names = {}
  for _, call in ipairs(calls) do
    if not redis.acl_check_cmd(unpack(call)) then table.insert(names, call[1]) end
  end
  return names
end
local key = KEYS[1]
"""

# It writes nothing, but declares that it may, so a replica or a server that refuses writes refuses it too.
_PROBE = LuaScript(f"""#!lua
{_LACKING}
return lacking({{{{'XADD', key, '*', 'e', ''}}, {{'XREVRANGE', key, '+', '-'}}, {{'HSET', key, 'a', ''}}}})
""")

_RIGHTS = LuaScript(f"""#!lua flags=no-writes
{_LACKING}
local limit = 'escarmouche:limits:any'
return {{
  lacking({{
    {{'XADD', key, '*', 'e', ''}}, {{'XRANGE', key, '-', '+'}}, {{'XREVRANGE', key, '+', '-'}},
    {{'XLEN', key}}, {{'HSET', key, 'a', ''}}, {{'HGET', key, 'a'}}, {{'HDEL', key, 'a'}},
    {{'HEXISTS', key, 'a'}}, {{'HLEN', key}}, {{'ZADD', key, 0, 'a'}}, {{'ZREM', key, 'a'}},
    {{'ZRANGE', key, 0, 0}}, {{'ZREVRANGEBYLEX', key, '+', '-'}}, {{'RENAME', key, key}}, {{'UNLINK', key}},
    {{'EXISTS', key}}, {{'EXPIRE', key, 1}}, {{'PERSIST', key}}, {{'MSET', key, ''}}, {{'MGET', key}},
    {{'SCAN', 0}},
  }}),
  lacking({{{{'SPUBLISH', key, 0}}, {{'SSUBSCRIBE', key}}, {{'SUNSUBSCRIBE', key}}}}),
  lacking({{{{'SET', limit, ''}}, {{'PTTL', limit}}, {{'HGETALL', limit}}, {{'TIME'}}}}),
}}
""")

_WITHOUT = (
    "on the keys `esc:*`, which games need",
    "on the channels `esc:*`, so other workers' commands reach watchers late",
    "on the keys `escarmouche:*`, so each worker counts the limits by itself",
)


async def takes_writes(link: RedisLink) -> bool:
    """With part of a cluster down, the other games are still served, so one shard is enough."""

    async def probe(key: str) -> bool:
        try:
            return not await link.run(_PROBE, (key,))
        except StoreUnavailable:
            return False

    probes = [asyncio.create_task(probe(key)) for key in _key_on_each_shard(link)]
    try:
        for answer in asyncio.as_completed(probes):
            if await answer:
                return True
        return False
    finally:
        for task in probes:
            task.cancel()


async def risks(link: RedisLink) -> list[str]:
    """The settings that could lose games, on any node, and the rights that the user lacks."""
    client = link.client
    if isinstance(client, Redis):
        found = _risks("Redis", await client.info())
    else:
        found = []
        # Replicas too, since any of them may become a primary.
        for node in sorted(client.get_nodes(), key=lambda node: node.name):
            try:
                found += _risks(f"The node {node.name}", await client.info(target_nodes=node))
            except FAILURES:
                found.append(f"The node {node.name} does not answer, so its settings were not checked.")
    for key in _key_on_each_shard(link):
        found += [risk for risk in await _lacking_rights(link, key) if risk not in found]
    return found


def _risks(server: str, info: dict[str, Any]) -> list[str]:
    found = []
    if info.get("aof_enabled") == 0:
        found.append(f"{server} has `appendonly no`: if it crashes, all since its last snapshot is lost.")
    if str(info.get("maxmemory_policy")).startswith("allkeys"):
        found.append(f"{server} may evict whole games when it is full: set `maxmemory-policy noeviction`.")
    return found


async def _lacking_rights(link: RedisLink, key: str) -> list[str]:
    try:
        groups = await link.run(_RIGHTS, (key,))
    except StoreUnavailable as error:
        return [f"The Redis user's rights could not be checked: {error.__cause__}"]
    return [
        f"The Redis user may not run {b', '.join(names).decode()} {consequence}."
        for names, consequence in zip(groups, _WITHOUT, strict=True)
        if names
    ]


def _key_on_each_shard(link: RedisLink) -> list[str]:
    return list({link.node_of(key): key for key in map(keys.due, range(keys.BUCKETS))}.values())

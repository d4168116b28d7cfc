"""All the writes. KEYS are `keys.of_game`: the stream, its idempotency keys, and the bucket's indexes.

The `#!lua` line makes a full or read-only server refuse a script before it starts, never half-way.
"""

from escarmouche_service.store.redis_link import LuaScript

_SHARED = """
local function field(entries, name)
  local fields = entries[1] and entries[1][2] or {}
  for i = 1, #fields, 2 do
    if fields[i] == name then return fields[i + 1] end
  end
end

local function head()
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)
  return last[1] and (field(last, 'c') or '?') or ''
end

local function unlist(place)
  for _, status in ipairs({'any', 'lobby', 'setup', 'playing', 'finished'}) do
    redis.pcall('ZREM', KEYS[4], status .. ':' .. place)
  end
end

-- With pcall, since an index can be rebuilt: a damaged one must not fail a command that is already written.
local function index(game, due, place, status, summary)
  if due == '' then redis.pcall('ZREM', KEYS[3], game) else redis.pcall('ZADD', KEYS[3], due, game) end
  if summary ~= '' then
    unlist(place)
    redis.pcall('ZADD', KEYS[4], 0, 'any:' .. place, 0, status .. ':' .. place)
    redis.pcall('HSET', KEYS[5], game, summary)
  end
end
"""

# Answers 1 once the commit is in the stream, or 0 if the stream has moved on or the key was used before.
APPEND = LuaScript(f"""#!lua
{_SHARED}
local previous, commit, first, key, format, header = unpack(ARGV, 6, 11)
local last = tostring(first + #ARGV - 12)

if (key ~= '' and redis.call('HEXISTS', KEYS[2], key) == 1) or head() ~= previous then
  -- The client library sends a call again when its connection drops, so this may be our own write.
  return field(redis.call('XRANGE', KEYS[1], last, last), 'c') == commit and 1 or 0
end

for i = 12, #ARGV do
  local entry = {{'e', ARGV[i]}}
  if i == 12 then entry = {{'e', ARGV[i], 'v', format, 'h', header}} end
  if i == #ARGV then
    table.insert(entry, 'c')
    table.insert(entry, commit)
  end
  redis.call('XADD', KEYS[1], (first + i - 12) .. '-0', unpack(entry))
end
if key ~= '' then redis.call('HSET', KEYS[2], key, first) end
index(unpack(ARGV, 1, 5))
redis.pcall('SPUBLISH', KEYS[1], last)
return 1
""")

# Sets the indexes of a game that is still at the commit ARGV[6]. Pairs of idempotency key and seq follow.
INDEX = LuaScript(f"""#!lua
{_SHARED}
if head() ~= ARGV[6] then return 0 end
index(unpack(ARGV, 1, 5))
for i = 7, #ARGV, 2 do redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 1]) end
return 1
""")

# KEYS[1] is a staging key here. It expires, so an import that is cut short leaves nothing.
STAGE = LuaScript("""#!lua
local i = 1
while i <= #ARGV do
  local size = tonumber(ARGV[i + 1])
  if not redis.call('XRANGE', KEYS[1], ARGV[i], ARGV[i])[1] then
    redis.call('XADD', KEYS[1], ARGV[i], unpack(ARGV, i + 2, i + 1 + size))
  end
  i = i + 2 + size
end
redis.call('EXPIRE', KEYS[1], 600)
""")

# Makes the ARGV[1] entries staged at KEYS[6] the game's stream. Answers 1, or 0 if the game exists and
# ARGV[2] does not say to replace it, or -1 if the staged stream is not whole.
INSTALL = LuaScript("""#!lua
if ARGV[2] == '' and redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('UNLINK', KEYS[6])
  return 0
end
if redis.call('XLEN', KEYS[6]) ~= tonumber(ARGV[1]) then return -1 end
redis.call('UNLINK', KEYS[1], KEYS[2])
redis.call('RENAME', KEYS[6], KEYS[1])
redis.call('PERSIST', KEYS[1])
if ARGV[3] ~= '' then redis.call('HSET', KEYS[2], ARGV[3], 1) end
redis.pcall('SPUBLISH', KEYS[1], 0)
return 1
""")

# Deleting is how a full server is relieved, hence the flag.
DELETE = LuaScript(f"""#!lua flags=allow-oom
{_SHARED}
local existed = redis.call('UNLINK', KEYS[1])
redis.call('UNLINK', KEYS[2])
redis.pcall('ZREM', KEYS[3], ARGV[1])
redis.pcall('HDEL', KEYS[5], ARGV[1])
if ARGV[2] ~= '' then unlist(ARGV[2]) end
redis.pcall('SPUBLISH', KEYS[1], 0)
return existed
""")

# KEYS are `keys.of_pack`. Stores the pack ARGV[1] and its format ARGV[2]. A pack that is already there stays,
# unless ARGV[3] says to replace it.
PUT_PACK = LuaScript("""#!lua
if ARGV[3] ~= '' or redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('MSET', KEYS[1], ARGV[1], KEYS[2], ARGV[2])
end
""")

# Takes the games that are due by ARGV[1], and leaves them for any worker to take again at ARGV[2].
CLAIM = LuaScript("""#!lua
local games = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do redis.call('ZADD', KEYS[1], ARGV[2], game) end
return games
""")

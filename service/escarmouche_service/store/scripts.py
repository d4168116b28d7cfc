"""All the writes. KEYS are `keys.of_game` or `keys.all_of`, then a staging key or a group's three:

1 the stream · 2 its idempotency keys · 3 due · 4 listed · 5 summaries · 6 to 8 idle · 9 derived · 10 staging
or else 10 the group's notices · 11 its games · 12 their rows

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

-- The last commit id, and whether the stream is archived.
local function head()
  local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)
  local archived = field(last, 'a')
  return last[1] and (archived or field(last, 'c') or '?') or '', archived ~= nil
end

-- The game's hold on its shared pack. With pcall, since a damaged game must still be replaced or removed.
local function hold()
  return field(redis.pcall('XRANGE', KEYS[1], 1, '+', 'COUNT', 1), 'p') or ''
end

local function unlist(place)
  for _, status in ipairs({'any', 'lobby', 'setup', 'playing', 'finished'}) do
    redis.pcall('ZREM', KEYS[4], status .. ':' .. place)
  end
end

local function file_as(game, idle, since)
  for i, kind in ipairs({'finished', 'lobby', 'sandbox'}) do
    if kind == idle then redis.pcall('ZADD', KEYS[5 + i], since, game)
    else redis.pcall('ZREM', KEYS[5 + i], game) end
  end
end

-- With pcall, since an index can be rebuilt: a damaged one must not fail a command that is already written.
local function index(game, due, place, status, summary, idle, since)
  if due == '' then redis.pcall('ZREM', KEYS[3], game) else redis.pcall('ZADD', KEYS[3], due, game) end
  if summary ~= '' then
    unlist(place)
    redis.pcall('ZADD', KEYS[4], 0, 'any:' .. place, 0, status .. ':' .. place)
    redis.pcall('HSET', KEYS[5], game, summary)
  end
  if idle ~= '' then file_as(game, idle, since) end
end

-- The rename comes first and replaces the stream in one step, so no failure leaves the game without one.
local function swap_in_staging()
  redis.call('RENAME', KEYS[10], KEYS[1])
  redis.call('PERSIST', KEYS[1])
  redis.call('UNLINK', KEYS[2])
end
"""

# For the scripts that take `GroupLines.argument`, which is empty for a game in no group.
_GROUP = """
local function last_id(stream)
  local last = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
  return last and tonumber(string.match(last[1], '%d+')) or 0
end

-- Call it before any write. A notice cannot be rebuilt, so a command must fail whole if its notice would.
-- A cursor starts from the time, so that none is used again after a restore.
local function group_lines(argument)
  local lines = cjson.decode(argument ~= '' and argument or '{}')
  if lines.notice then lines.cursor = string.format('%.0f', math.max(last_id(KEYS[10]) + 1, lines.now)) end
  return lines
end

local function tell_group(game, seq, lines, removed)
  if lines.notice then
    redis.call('XADD', KEYS[10], lines.cursor .. '-0', 'g', game, 's', seq, 'n', lines.notice)
    redis.pcall('SPUBLISH', KEYS[10], lines.cursor)
  end
  if not lines.row then return end
  for role, current in pairs(lines.statuses) do
    for _, status in ipairs({'any', 'lobby', 'setup', 'playing', 'finished'}) do
      for _, place in ipairs(lines.places) do
        local member = role .. ':' .. status .. ':' .. place
        local listed = not removed and (status == 'any' or status == current)
        if listed then redis.pcall('ZADD', KEYS[11], 0, member) else redis.pcall('ZREM', KEYS[11], member) end
      end
    end
  end
  if removed then redis.pcall('HDEL', KEYS[12], game) else redis.pcall('HSET', KEYS[12], game, lines.row) end
end
"""

# Answers 1 once the commit is in the stream, 0 if the stream has moved on or the key was used before, or -1
# if it must first be taken out of its archive.
APPEND = LuaScript(f"""#!lua
{_SHARED}{_GROUP}
local previous, commit, first, key, format, header, pack = unpack(ARGV, 9, 15)
local events = 16
local last = tostring(first + #ARGV - events)
local at, archived = head()

if at ~= previous or (key ~= '' and redis.call('HEXISTS', KEYS[2], key) == 1) then
  -- The client library sends a call again when its connection drops, so this may be our own write.
  local found = redis.call('XRANGE', KEYS[1], last, last)
  return (field(found, 'c') or field(found, 'a')) == commit and 1 or 0
end
if archived then return -1 end
local group = group_lines(ARGV[8])

for i = events, #ARGV do
  local entry = {{'e', ARGV[i]}}
  if i == events then entry = {{'e', ARGV[i], 'v', format, 'h', header}} end
  if i == events and pack ~= '' then
    table.insert(entry, 'p')
    table.insert(entry, pack)
  end
  if i == #ARGV then
    table.insert(entry, 'c')
    table.insert(entry, commit)
  end
  redis.call('XADD', KEYS[1], (first + i - events) .. '-0', unpack(entry))
end
if key ~= '' then redis.call('HSET', KEYS[2], key, first) end
index(unpack(ARGV, 1, 7))
tell_group(ARGV[1], last, group)
redis.pcall('SPUBLISH', KEYS[1], last)
return 1
""")

# The first seq of the command that used the idempotency key ARGV[1]; or 0; or -1 if only the archive knows.
FIND_KEY = LuaScript(f"""#!lua flags=no-writes
{_SHARED}
local _, archived = head()
return archived and -1 or redis.call('HGET', KEYS[2], ARGV[1]) or 0
""")

# Sets the indexes of a game that is still at the commit ARGV[9]. Pairs of idempotency key and seq follow.
INDEX = LuaScript(f"""#!lua
{_SHARED}{_GROUP}
local at, archived = head()
if at ~= ARGV[9] then return 0 end
tell_group(ARGV[1], last_id(KEYS[1]), group_lines(ARGV[8]))
if archived and ARGV[6] ~= '' then ARGV[6] = 'none' end
index(unpack(ARGV, 1, 7))
if not archived then
  for i = 10, #ARGV, 2 do redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 1]) end
end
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

# Makes the staged entries the game's stream. Answers 1, or 0 if the game exists and is not to be replaced, or
# -1 if the staged stream is not whole; and with that, the hold that the game had before.
INSTALL = LuaScript(f"""#!lua
{_SHARED}
local game, now, length, replace, key = unpack(ARGV)
local before = hold()
if replace == '' and redis.call('EXISTS', KEYS[1]) == 1 then
  redis.call('UNLINK', KEYS[10])
  return {{0, before}}
end
if redis.call('XLEN', KEYS[10]) ~= tonumber(length) then return {{-1, before}} end
swap_in_staging()
redis.call('UNLINK', KEYS[9])
if key ~= '' then redis.call('HSET', KEYS[2], key, 1) end
file_as(game, 'finished', now)
redis.pcall('SPUBLISH', KEYS[1], 0)
return {{1, before}}
""")

# Replaces a stream by its archive, whose chunks are the last arguments, if its commit and its hold are still
# those that were read. Answers whether it did, and the game's hold. It frees memory, hence the flag.
ARCHIVE = LuaScript(f"""#!lua flags=allow-oom
{_SHARED}
local game, commit, held, last, format, segments, pack = unpack(ARGV, 1, 7)
local at, archived = head()
if at ~= commit or archived or hold() ~= held then return {{0, hold()}} end
for i = 8, #ARGV do redis.call('XADD', KEYS[10], '0-' .. (i - 7), 'v', format, 'z', ARGV[i]) end
redis.call('XADD', KEYS[10], last .. '-0', 'v', format, 'a', commit, 's', segments, 'p', pack)
redis.call('EXPIRE', KEYS[10], 600)
swap_in_staging()
redis.call('UNLINK', KEYS[9])
file_as(game, 'none')
return {{1, pack}}
""")

# Replaces an archive by the staged entries, unless another worker has. Pairs of key and seq follow.
REOPEN = LuaScript(f"""#!lua
{_SHARED}
local game, now, length, commit, held = unpack(ARGV, 1, 5)
local at, archived = head()
if at ~= commit or not archived or hold() ~= held or redis.call('XLEN', KEYS[10]) ~= tonumber(length) then
  return redis.call('UNLINK', KEYS[10])
end
swap_in_staging()
for i = 6, #ARGV, 2 do redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 1]) end
file_as(game, 'finished', now)
""")

# Removes all of a game, or with a fourth argument, only if that is its last commit. Answers whether there was
# a game, and its hold. Removing is how a full server is relieved, hence the flag.
REMOVE = LuaScript(f"""#!lua flags=allow-oom
{_SHARED}{_GROUP}
local game, place, group, commit = unpack(ARGV)
if commit and head() ~= commit then return {{0, ''}} end
local readable, seq = pcall(last_id, KEYS[1])
local lines = group_lines(group)
if redis.call('EXISTS', KEYS[1]) == 0 then lines.notice = nil end
tell_group(game, readable and seq or 0, lines, true)
local held = hold()
local existed = redis.call('UNLINK', KEYS[1])
redis.call('UNLINK', KEYS[2], KEYS[9])
redis.pcall('ZREM', KEYS[3], game)
redis.pcall('HDEL', KEYS[5], game)
if place ~= '' then unlist(place) end
file_as(game, 'none')
redis.pcall('SPUBLISH', KEYS[1], 0)
return {{existed, held}}
""")

# KEYS are a group, its notices and a staging key that has ARGV[2] of them. Answers as INSTALL does.
INSTALL_GROUP = LuaScript("""#!lua
if redis.call('EXISTS', KEYS[1], KEYS[2]) > 0 then
  redis.call('UNLINK', KEYS[3])
  redis.call('SET', KEYS[1], ARGV[1])
  return 0
end
if redis.call('XLEN', KEYS[3]) ~= tonumber(ARGV[2]) then return -1 end
if ARGV[2] ~= '0' then
  redis.call('RENAME', KEYS[3], KEYS[2])
  redis.call('PERSIST', KEYS[2])
end
redis.call('SET', KEYS[1], ARGV[1])
return 1
""")

# KEYS are a group, its notices and its games. Answers whether it was there, with no game.
REMOVE_GROUP = LuaScript("""#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[3]) == 1 or redis.call('UNLINK', KEYS[1], KEYS[2]) == 0 then return 0 end
redis.pcall('SPUBLISH', KEYS[2], 0)
return 1
""")

# Keeps a value under a name, if the game is still at the commit that it was derived from.
KEEP_DERIVED = LuaScript(f"""#!lua
{_SHARED}
local commit, name, value, seconds = unpack(ARGV)
if head() ~= commit then return 0 end
redis.call('HSET', KEYS[9], name, commit .. ' ' .. value)
redis.call('EXPIRE', KEYS[9], seconds)
return 1
""")

# KEYS are `keys.of_pack`. Stores the pack ARGV[1] and its format ARGV[2]. A pack that is already there stays,
# unless ARGV[3] says to replace it.
PUT_PACK = LuaScript("""#!lua
if ARGV[3] ~= '' or redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('MSET', KEYS[1], ARGV[1], KEYS[2], ARGV[2])
end
""")

# KEYS[1] is a shared pack. Adds the holder ARGV[1], or answers 0 if the pack is neither there nor ARGV[2].
_HOLD_PACK = """
if ARGV[2] then redis.call('HSET', KEYS[1], 'pack', ARGV[2])
elseif redis.call('HEXISTS', KEYS[1], 'pack') == 0 then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], '')
return 1
"""
HOLD_PACK = LuaScript(f"#!lua{_HOLD_PACK}")
HOLD_PACK_TO_ARCHIVE = LuaScript(f"#!lua flags=allow-oom{_HOLD_PACK}")

RELEASE_PACK = LuaScript("""#!lua flags=allow-oom
redis.call('HDEL', KEYS[1], ARGV[1])
if redis.call('HLEN', KEYS[1]) == redis.call('HEXISTS', KEYS[1], 'pack') then
  redis.call('UNLINK', KEYS[1])
end
""")

# Takes the games that are due by ARGV[1], and leaves them for any worker to take again at ARGV[2].
_CLAIM = """
local games = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, game in ipairs(games) do redis.call('ZADD', KEYS[1], ARGV[2], game) end
return games
"""
CLAIM = LuaScript(f"#!lua{_CLAIM}")
CLAIM_IDLE = LuaScript(f"#!lua flags=allow-oom{_CLAIM}")

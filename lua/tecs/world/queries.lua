-- Queries, and their loops.
local ffi = require("ffi")
local archetypes = require("tecs.world.archetypes")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local loops = require("tecs.world.loops")
local marshal = require("tecs.ffi.marshal")
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")

---@class tecs.World
local World = require("tecs.world.class").World

local begin, advance, enter = C.tecs_lua_begin, C.tecs_lua_advance, archetypes.enter

---@class Loop
---@field query tecs.Query
---@field archetype tecs.Archetype
---@field index? integer|false among the world's loops, if it began outside any call
---@field thread? thread

---@param loop Loop
---@return tecs.Archetype?
---@return integer? count
---@return integer[]? entities
local function step(loop)
    local archetype = loop.archetype
    local world = archetype._world
    if world._calls[archetype._depth] ~= archetype._call then
        check.raise("query:iter: a loop cannot go on after the system that began it, or after its end")
    end
    local count = advance(archetype.entities)
    if count > 0 then
        enter(archetype, count)
        return archetype, count, archetype.entities
    end
    if loop.index then
        loops.forget(world, loop)
    end
    archetype._call, loop.query._spare = -1, loop
    hostcalls.flushCallbacks(world, "query:iter")
    return nil
end

---A cached list of the entities that have certain components.
---@class tecs.Query
---@field _spare? Loop|false one that has ended, to use again
---@field [string] any
local Query = {}
local queryMeta = { __index = Query, _shown = "a query" }

---@param query any
---@param label string
---@return any # the query for C
local function handleOf(query, label)
    hostcalls.settle(check.self(query, queryMeta, label)._world, label)
    return query._handle or check.raise("%s: the query has been destroyed", label)
end

---`for archetype, count, entities in query:iter() do`. Loops may nest, and may be left by break or return.
---@return fun(loop: any): tecs.Archetype, integer, integer[]
---@return any
function Query:iter()
    local handle, world, loop = handleOf(self, "query:iter"), self._world, self._spare
    loop = loop or { query = self, archetype = archetypes.new(world) }
    begin(handle, loop.archetype.entities)
    archetypes.begin(loop.archetype)
    self._spare, loop.index = false, false
    if world._depth == 0 then
        loop.index, loop.thread = #world._loops + 1, coroutine.running()
        world._loops[loop.index] = loop
        if world._hasCallbacks then
            world._bridge.wanted = true
        end
    end
    return step, loop
end

---@return integer # how many entities match
function Query:count()
    return (marshal.integer(C.tecs_query_count(handleOf(self, "query:count"))))
end

---With `changed`: as if a loop had just visited every entity.
function Query:forgetChanges()
    C.tecs_query_forget_changes(handleOf(self, "query:forgetChanges"))
end

---Ends the query's callbacks. A query without any goes by itself once nothing refers to it.
function Query:destroy()
    C.tecs_query_destroy(handleOf(self, "query:destroy"))
    local world = self._world
    for _, hostCallback in ipairs(world._queries[self._key].callbacks) do
        world._callbacks[hostCallback] = nil
    end
    self._handle, world._queries[self._key] = nil, nil
end

---@param world tecs.World
---@param callback function?
---@return integer hostCallback
local function rowsCallback(world, callback)
    if not callback then
        return 0
    end
    world._hasCallbacks = true
    return store.addCallback(world, function(call)
        local archetype, count = archetypes.new(world), call.rows.count
        archetype.entities.rows = call.rows
        archetypes.begin(archetype)
        enter(archetype, count)
        callback(archetype, 1, count, count)
        archetype.entities.rows.count = 0
    end)
end

---What the world knows of a query. It holds the object weakly, so that one which is made every frame goes again.
---@class QueryRecord
---@field object tecs.Query[] one or none
---@field callbacks integer[]

---@param world tecs.World
---@param handle any
---@return string key
---@return QueryRecord # the same again where a plugin that runs anew has been given its old query
local function recordOf(world, handle)
    local key = tostring(handle)
    if not world._queries[key] then
        local record = { object = setmetatable({}, { __mode = "v" }), callbacks = {} }
        world._queries[key] = record
        store.addSweep(world, function()
            if world._queries[key] == record and not (record.object[1] or record.callbacks[1]) then
                world._queries[key] = nil
                C.tecs_query_destroy(handle)
            end
            return world._queries[key] == record and 1 or nil
        end)
    end
    return key, world._queries[key]
end

---@class tecs.QueryOptions
---@field include? tecs.Component[] all of these
---@field exclude? tecs.Component[] none of these, nor Disabled unless another list names it
---@field includeAny? tecs.Component[] at least one of these
---@field changed? tecs.Component[] a loop visits only the entities for which one of these changed since it last did
---@field onEntitiesAdded? fun(archetype: tecs.Archetype, firstRow: integer, lastRow: integer, count: integer)
---@field onEntitiesRemoved? fun(archetype: tecs.Archetype, firstRow: integer, lastRow: integer, count: integer)
---@field name? string a label of your own
---@field temp? boolean says that the query is used once; it makes no difference

local OPTIONS = { include = "table?", exclude = "table?", includeAny = "table?", changed = "table?", name = "string?" }
OPTIONS.onEntitiesAdded, OPTIONS.onEntitiesRemoved, OPTIONS.temp = "function?", "function?", "boolean?"

---@param options? tecs.QueryOptions
---@return tecs.Query
function World:query(options)
    local handle, c = hostcalls.settle(self, "world:query"), ffi.new("tecs_query_options")
    options = check.options(options or {}, OPTIONS, "world:query")
    for key, list in pairs({ include = c.include, exclude = c.exclude, includeAny = c.any, changed = c.changed }) do
        kinds.list(list, options[key], "world:query: " .. key)
    end
    c.hostEntered = rowsCallback(self, options.onEntitiesAdded)
    c.hostLeft = rowsCallback(self, options.onEntitiesRemoved)
    local created = C.tecs_query_create_raw(handle, c)
    if created == nil then
        self._callbacks[c.hostEntered], self._callbacks[c.hostLeft] = nil, nil
        hostcalls.flushCallbacks(self, "world:query")
        return check.raise("world:query: %s", ffi.string(C.tecs_error()))
    end
    local key, record = recordOf(self, created)
    local query = record.object[1] or setmetatable({ _world = self, _handle = created, _key = key }, queryMeta)
    query.name, record.object[1] = options.name, query
    record.callbacks = c.hostEntered + c.hostLeft > 0 and { c.hostEntered, c.hostLeft } or {}
    hostcalls.flushCallbacks(self, "world:query")
    return query
end

return { handleOf = handleOf }

-- Snapshots. C saves the entities; the tables of table components, and the game's own data, go in a blob beside them.
local ffi = require("ffi")
local check = require("tecs.check")
local codec = require("tecs.world.codec")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local pump = require("tecs.world.pump")
local store = require("tecs.world.store")

---@class tecs.World
local World = require("tecs.world.class").World

local BLOB = "lua"
local scratch = ffi.gc(ffi.new("tecs_buffer"), C.tecs_buffer_free)

---@class tecs.SnapshotHandler
---@field name string
---@field save? fun(world: tecs.World): any what to keep under that name
---@field load? fun(world: tecs.World, value: any) once the entities are back, if the snapshot has such a value
---@field finish? fun(world: tecs.World) after every handler's load

---Keeps data of your own in every snapshot. It replaces a handler of the same name.
---@param handler tecs.SnapshotHandler
function World:addSnapshotHandler(handler)
    local label = "world:addSnapshotHandler"
    pump.bridge(self, label)
    check.options(handler, { name = "string", save = "function?", load = "function?", finish = "function?" }, label)
    local handlers, at = self._snapshotHandlers, 1
    while handlers[at] and handlers[at].name ~= handler.name do
        at = at + 1
    end
    handlers[at] = handler
end

---@class tecs.SaveOptions
---@field path? string also writes this file, which is replaced whole or not at all
---@field buffer? any a string.buffer to use again
---@field filterQuery? tecs.QueryOptions saves only the entities that pass its `include` and `exclude`
---@field customData? table<string, any>
---@field format? string only "binary"

local SAVE = { path = "string?", buffer = "userdata?", filterQuery = "table?", customData = "table?" }
SAVE.format = "string?"

---@class tecs.Snapshot
---@field format string
---@field buffer any a string.buffer; `buffer:tostring()` gives the bytes

---@param world tecs.World
---@param options any a tecs_save_options
---@param places any see tecs_lua
---@param path? string
local function save(world, options, places, path)
    local bridge = world._bridge
    bridge.places, bridge.placeCount = places, ffi.sizeof(places) / 4
    if C.tecs_save(world._handle, scratch, options) and path then
        C.tecs_save_file(world._handle, path, options)
    end
    bridge.placeCount = 0
    pump.attend(world, "world:saveSnapshot")
end

---@param world tecs.World
---@param options tecs.SaveOptions
---@return table
local function customData(world, options)
    local data = {}
    for key, value in pairs(options.customData or {}) do
        data[key] = value
    end
    for _, handler in ipairs(world._snapshotHandlers) do
        if handler.save then
            data[handler.name] = handler.save(world)
        end
    end
    return data
end

---A field that cannot be saved is an error that names it.
---@param options? tecs.SaveOptions
---@return tecs.Snapshot
function World:saveSnapshot(options)
    local label, c = "world:saveSnapshot", ffi.new("tecs_save_options")
    pump.settle(self, label)
    options = check.options(options or {}, SAVE, label)
    if (options.format or "binary") ~= "binary" then
        check.refuse(options.format, label .. ": 'format'", '"binary"')
    end
    local filter = check.options(options.filterQuery or {}, { include = "table?", exclude = "table?" }, "filterQuery")
    kinds.list(c.include, filter.include, "filterQuery: include")
    kinds.list(c.exclude, filter.exclude, "filterQuery: exclude")

    -- Which tables belong to the snapshot is known only once C has made it, so it is made twice.
    local contents = { customData = customData(self, options), values = {} }
    local count, places = self._valueCount, ffi.new("uint32_t[?]", self._valueCount + 1)
    self._bridge.lastPlace = 0
    if count > 0 then
        save(self, c, places)
    end
    for number = 1, count do
        contents.values[places[number]] = places[number] > 0 and self._values[number] or nil
    end
    local bytes = codec.encode(contents)
    local blob = ffi.new("tecs_blob", BLOB, bytes, #bytes)
    c.blobs, c.blobCount = blob, 1
    save(self, c, places, options.path and check.text(options.path, label .. ": 'path'"))

    local buffer = options.buffer or require("string.buffer").new()
    return { format = "binary", buffer = buffer:reset():putcdata(scratch.data, scratch.size) }
end

jit.off(World.saveSnapshot) -- as marshal.fill

---@param source any
---@return string
local function bytesOf(source)
    if type(source) == "table" and not source.buffer and type(source.path) == "string" then
        if not C.tecs_snapshot_read(check.text(source.path, "world:loadSnapshot: 'path'"), scratch) then
            check.raise("world:loadSnapshot: %s", ffi.string(C.tecs_error()))
        end
        return ffi.string(scratch.data, scratch.size)
    end
    local bytes = type(source) == "table" and source.buffer or source
    if type(bytes) == "userdata" and getmetatable(bytes) == "buffer" then
        return bytes:tostring()
    end
    return type(bytes) == "string" and bytes
        or check.refuse(source, "world:loadSnapshot: the argument", "a snapshot, its bytes, or {path = file}")
end

---@param world tecs.World
---@param values any[] by their places in the snapshot
---@return any numbers 0 for what is no instance, which C then refuses
---@return integer count
local function storeValues(world, values)
    local numbers = ffi.new("uint32_t[?]", #values + 1)
    for place, value in ipairs(values) do
        numbers[place] = kinds.find(value) and store.put(world, value) or 0
    end
    return numbers, #values + 1
end

---@param world tecs.World
local function runHandlers(world)
    local data = world._restoring.customData
    world._restoring, world._bridge.numberCount = nil, 0
    for _, handler in ipairs(world._snapshotHandlers) do
        if handler.load and data[handler.name] ~= nil then
            handler.load(world, data[handler.name])
        end
    end
    for _, handler in ipairs(world._snapshotHandlers) do
        if handler.finish then
            handler.finish(world)
        end
    end
end

---Replaces all entities, at the barrier. A snapshot that is refused leaves the world as it was.
---@param source any what saveSnapshot returned, its buffer, its bytes, or {path = file}
---@return table<string, any> customData
function World:loadSnapshot(source)
    local label = "world:loadSnapshot"
    local handle, bridge = pump.settle(self, label), self._bridge
    local bytes, blob = bytesOf(source), ffi.new("tecs_blob")
    local contents = { customData = {}, values = {} }
    if C.tecs_snapshot_blob(bytes, #bytes, BLOB, blob) then
        contents = codec.decode(self, ffi.string(blob.data, blob.size)) or {}
    end
    if not (type(contents.customData) == "table" and type(contents.values) == "table") then
        check.raise("%s: the snapshot's Lua data is damaged", label)
    end
    if not self._scripts[bridge.restored] then
        bridge.restored = store.addScript(self, function()
            runHandlers(self)
        end)
    end

    local waiting = self._restoring
    contents.numbers, contents.count = storeValues(self, contents.values)
    self._restoring, bridge.numbers, bridge.numberCount = contents, contents.numbers, contents.count
    if not C.tecs_restore(handle, bytes, #bytes) then
        self._restoring, bridge.numbers = waiting, waiting and waiting.numbers
        bridge.numberCount = waiting and waiting.count or 0
    end
    pump.attend(self, label)
    return contents.customData
end

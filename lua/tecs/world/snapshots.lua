-- Snapshots. C saves the entities; the tables of table components, and the game's own data, go in a blob beside them.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local encode = require("tecs.snapshot.encode")
local kinds = require("tecs.kinds")
local hostcalls = require("tecs.world.hostcalls")
local random = require("tecs.snapshot.random")
local report = require("tecs.snapshot.report")
local resources = require("tecs.snapshot.resources")
local restore = require("tecs.snapshot.restore")
local store = require("tecs.world.store")
local unclaimed = require("tecs.snapshot.unclaimed")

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
    hostcalls.bridge(self, label)
    check.options(handler, { name = "string", save = "function?", load = "function?", finish = "function?" }, label)
    local handlers, at = self._snapshotHandlers, 1
    while handlers[at] and handlers[at].name ~= handler.name do
        at = at + 1
    end
    handlers[at] = handler
end

---@class tecs.SaveOptions
---@field path? string also writes this file, whole or not at all; in LÖVE, it counts from the save folder
---@field buffer? any a string.buffer to hold the bytes
---@field filterQuery? tecs.QueryOptions saves only the entities that pass its `include` and `exclude`
---@field customData? table<string, any>
---@field format? string only "binary"

local SAVE = { path = "string?", buffer = "userdata?", filterQuery = "table?", customData = "table?" }
SAVE.format = "string?"

---@class tecs.Snapshot
---@field format string
---@field buffer any `buffer:tostring()` gives the bytes, and `#buffer` their number

---@param value any
---@return boolean # whether it is a string.buffer, or one of ours
local function isBuffer(value)
    return type(value) == "userdata" and getmetatable(value) == "buffer"
end

---@return any # what a snapshot needs of a string.buffer, which LuaJIT 2.0 lacks
local function newBuffer()
    local buffer, bytes = newproxy(true), ""
    local meta = getmetatable(buffer)
    function meta.__tostring()
        return bytes
    end
    function meta.__len()
        return #bytes
    end
    meta.__metatable, meta.__index = "buffer", { tostring = meta.__tostring }
    function meta.__index.set(_, other)
        bytes = other
        return buffer
    end
    return buffer
end

---@param path any
---@param label string
---@param writing? boolean makes its folder, if that is within the save folder
---@return string # for the operating system
local function locate(path, label, writing)
    local files = love and love.filesystem
    check.text(path, label .. ": 'path'")
    local isAbsolute = path:find("^/") or ffi.os == "Windows" and (path:find("^%a:[/\\]") or path:find("^\\"))
    if isAbsolute or not files then
        return path
    elseif writing then
        files.createDirectory(path:match("^(.*)/") or "")
    end
    return files.getSaveDirectory() .. "/" .. path
end

---@param world tecs.World
---@param buffer any a tecs_buffer
---@param options any a tecs_save_options
---@param places any see tecs_lua
---@return integer # how many Lua values it names
local function save(world, buffer, options, places)
    local bridge = hostcalls.bridge(world, "world:saveSnapshot")
    bridge.places, bridge.placeCount = places, ffi.sizeof(places) / 4
    local saved = C.tecs_save(world._handle, buffer, options)
    bridge.placeCount = 0
    if not saved then
        hostcalls.flushCallbacks(world, "world:saveSnapshot")
    end
    return bridge.lastPlace
end

---@param world tecs.World
---@param options tecs.SaveOptions
---@return table data
---@return table<string, true> handlers the names under which those have saved something
local function customData(world, options)
    local data, handlers = {}, {}
    for key, value in pairs(options.customData or {}) do
        data[key] = value
    end
    for _, handler in ipairs(world._snapshotHandlers) do
        if handler.save then
            data[handler.name] = handler.save(world)
            handlers[handler.name] = type(data[handler.name]) ~= "nil" or nil
        end
    end
    return data, handlers
end

---@param world tecs.World
---@param buffer any a tecs_buffer
---@param c any a tecs_save_options
---@param options tecs.SaveOptions
---@return integer # how many of the bytes are Lua's tables
local function saveInto(world, buffer, c, options)
    local label = "world:saveSnapshot"
    store.catchUp(world)
    local contents = { values = {} }
    contents.customData, contents.handlers = customData(world, options)
    local bridge = hostcalls.bridge(world, label) -- which a handler may have destroyed
    contents.resources, contents.unclaimed = resources.save(world), unclaimed.save(world)
    contents.random = world._app and random.save()

    -- Which tables belong to the snapshot is known only once C has made it, so it is made twice.
    local count, places = world._valueCount, ffi.new("uint32_t[?]", world._valueCount + 1)
    bridge.lastPlace, bridge.surveying = 0, true
    for place = 1, count > 0 and save(world, buffer, c, places) or 0 do
        contents.values[place] = false
    end
    for number = 1, count do
        if places[number] > 0 then
            contents.values[places[number]] = world._values[number]
        end
    end
    local tables = encode.forSnapshot(world, contents)
    local blob = ffi.new("tecs_blob", BLOB, tables, #tables)
    c.blobs, c.blobCount, hostcalls.bridge(world, label).surveying = blob, 1, false
    if save(world, buffer, c, places) ~= #contents.values then
        check.raise("%s: a component's 'serialize' has changed the world", label)
    end
    return #tables
end

jit.off(saveInto) -- as marshal.fill

---A field that cannot be saved is an error that names it.
---@param options? tecs.SaveOptions
---@return tecs.Snapshot
function World:saveSnapshot(options)
    local label, c = "world:saveSnapshot", ffi.new("tecs_save_options")
    hostcalls.settle(self, label)
    options = check.options(options or {}, SAVE, label)
    if (options.format or "binary") ~= "binary" then
        check.refuse(options.format, label .. ": 'format'", '"binary"')
    end
    local filter = check.options(options.filterQuery or {}, { include = "table?", exclude = "table?" }, "filterQuery")
    kinds.list(c.include, filter.include, "filterQuery: include")
    kinds.list(c.exclude, filter.exclude, "filterQuery: exclude")
    if options.buffer and not isBuffer(options.buffer) then
        check.refuse(options.buffer, label .. ": 'buffer'", "a string.buffer")
    end
    local path = options.path and locate(options.path, label, true)

    saveInto(self, scratch, c, options)
    if not C.tecs_snapshot_write(path, scratch) then
        check.raise("%s: %s", label, ffi.string(C.tecs_error()))
    end
    local bytes = ffi.string(scratch.data, scratch.size)
    hostcalls.flushCallbacks(self, label)
    return { format = "binary", buffer = (options.buffer or newBuffer()):set(bytes) }
end

jit.off(World.saveSnapshot) -- as marshal.fill

---@param source any
---@return string bytes
---@return string label for messages
local function bytesOf(source)
    local label = "world:loadSnapshot"
    local bytes = type(source) == "table" and rawget(source, "buffer") or source
    if type(bytes) == "table" and rawget(source, "path") then
        local path = locate(source.path, label)
        if not C.tecs_snapshot_read(path, scratch) then
            check.raise("%s: %s", label, ffi.string(C.tecs_error()))
        end
        return ffi.string(scratch.data, scratch.size), label .. ": " .. path
    elseif not (type(bytes) == "string" or isBuffer(bytes)) then
        check.refuse(source, label .. ": the argument", "a snapshot, its bytes, or {path = file}")
    end
    return tostring(bytes), label
end

---@class tecs.LoadOptions
---@field quiet? boolean does not print the report on standard error

---Replaces all entities, at the barrier. A snapshot that is refused leaves the world as it was.
---@param source any what saveSnapshot returned, its buffer, its bytes, or {path = file}
---@param options? tecs.LoadOptions
---@return table<string, any> customData
function World:loadSnapshot(source, options)
    hostcalls.settle(self, "world:loadSnapshot")
    local quiet = check.options(options or {}, { quiet = "boolean?" }, "world:loadSnapshot").quiet
    local bytes, label = bytesOf(source)
    return (restore(self, bytes, label, quiet or false))
end

---What the latest restore has dropped or could not match, a line for each. It is complete by the time of OnRestore.
---@return string[]
function World:getRestoreReport()
    hostcalls.bridge(self, "world:getRestoreReport")
    return (report.lines(self))
end

local snapshots = {}

---Saves without a checksum or a copy, for the timeline.
---@param world tecs.World
---@param buffer any a tecs_buffer
---@return integer # how many of the bytes are Lua's tables
function snapshots.saveInto(world, buffer)
    hostcalls.settle(world, "world:saveSnapshot")
    local tableBytes = saveInto(world, buffer, ffi.new("tecs_save_options"), {})
    hostcalls.flushCallbacks(world, "world:saveSnapshot")
    return tableBytes
end

return snapshots

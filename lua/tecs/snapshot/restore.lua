-- Lua's part in a restore. The tables are made at once, and put in place when C has replaced the entities.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local columns = require("tecs.snapshot.columns")
local decode = require("tecs.snapshot.decode")
local events = require("tecs.world.events")
local handles = require("tecs.ffi.handles")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local hostcalls = require("tecs.world.hostcalls")
local random = require("tecs.snapshot.random")
local report = require("tecs.snapshot.report")
local resources = require("tecs.snapshot.resources")
local store = require("tecs.world.store")
local tiled = require("tecs.tiled")
local unclaimed = require("tecs.snapshot.unclaimed")

---A snapshot on its way into a world.
---@class Loading
---@field world tecs.World
---@field root table of the Lua data
---@field values any[] the instances of table components, by their places
---@field types table<string, SavedType>
---@field unclaimed Unclaimed
---@field notes Collector
---@field note Note
---@field asset fun(text: string): integer? gives the number of a saved asset
---@field assets string[] the texts that it was given
---@field carried string[] the saved types whose values Lua carries over
---@field numbers any see tecs_lua

---@param world tecs.World
---@return Loading
local function newLoading(world)
    local notes, assets, numbers = report.collector(), {}, {}
    local function asset(text)
        if not numbers[text] then
            numbers[text] = handles.load(world, text)
            assets[#assets + 1] = numbers[text] and text
        end
        return numbers[text]
    end
    local loading = { world = world, unclaimed = unclaimed.new(), notes = notes, note = notes.add }
    loading.asset, loading.assets = asset, assets
    return loading
end

---@param loading Loading
---@param bytes string
---@param label string
local function read(loading, bytes, label)
    local saved = ffi.gc(ffi.new("tecs_lua_saved"), C.tecs_lua_saved_close)
    if not C.tecs_lua_saved_open(saved, bytes, #bytes) then
        check.raise("%s: %s", label, ffi.string(C.tecs_error()))
    end
    local hasMaps = saved.hasMaps
    for index = 0, saved.typeCount - 1 do
        hasMaps = hasMaps or ffi.string(saved.types[index].name) == "Tilemap"
    end
    if hasMaps then
        tiled.install(loading.world)
    end
    local root = { customData = {}, values = {} }
    if saved.blob.data ~= nil then
        root = decode(loading, ffi.cast("const char *", saved.blob.data), marshal.integer(saved.blob.size)) or {}
    end
    if not (type(root.customData) == "table" and type(root.values) == "table") then
        check.raise("%s: the snapshot's Lua data is damaged", label)
    end
    loading.root, loading.values = root, root.values
    loading.carried = columns.carry(loading, saved)
    unclaimed.load(loading.unclaimed, root.unclaimed)
    C.tecs_lua_saved_close(ffi.gc(saved, nil))
end

---@param loading Loading
---@return any # by place, the number under which the world holds each table; 0 for what is no table component
local function storeValues(loading)
    local numbers = ffi.new("uint32_t[?]", #loading.values + 1)
    for place, value in ipairs(loading.values) do
        local kind = type(value) == "table" and kinds.find(value)
        numbers[place] = kind and kind.meta == getmetatable(value) and store.put(loading.world, value) or 0
    end
    return numbers
end

---Tells C which snapshot waits for the barrier, if any.
---@param world tecs.World
---@param loading Loading?
local function expect(world, loading)
    local bridge = world._bridge
    world._restoring, bridge.numbers = loading, loading and loading.numbers
    bridge.numberCount = loading and ffi.sizeof(loading.numbers) / 4 or 0
end

---@param loading Loading
local function noteMissingHandlers(loading)
    local saved = type(loading.root.handlers) == "table" and loading.root.handlers or {}
    for _, handler in ipairs(loading.world._snapshotHandlers) do
        saved[handler.name] = nil
    end
    for name in pairs(saved) do
        loading.note("the data of the snapshot handler %s is dropped: the game has no such handler", tostring(name))
    end
end

---@param world tecs.World
---@param data table<string, any>
local function runHandlers(world, data)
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

---Runs when the entities are back, before any of the game's callbacks.
---@param world tecs.World
local function finish(world)
    local loading = world._restoring
    expect(world, nil)
    events.forgetEntityObservers(world)
    for _, text in ipairs(loading.assets) do
        handles.restore(world, text)
    end
    if world._app and loading.root.random and not random.restore(loading.root.random) then
        loading.note("the state of the random generators is damaged, and is left as it was")
    end
    resources.restore(world, loading.root.resources, loading.note)
    noteMissingHandlers(loading)
    loading.notes.publish(world)
    unclaimed.restore(world, loading.unclaimed)
    runHandlers(world, loading.root.customData)
end

---@param world tecs.World
---@param bytes string
---@param label string
---@param quiet boolean
---@return table<string, any> customData
local function restore(world, bytes, label, quiet)
    local loading = newLoading(world)
    read(loading, bytes, label)
    local handle, bridge = hostcalls.handle(world, label), world._bridge
    if not world._callbacks[bridge.restored] then
        bridge.restored = store.addCallback(world, function()
            finish(world)
        end)
        world._pluginRunOf[bridge.restored] = nil -- it outlasts the plugin's run
    end

    local waiting, wasQuiet = world._restoring, bridge.quiet
    local carried = ffi.new("const char *[?]", #loading.carried + 1)
    for index, name in ipairs(loading.carried) do
        carried[index - 1] = name
    end
    loading.numbers, bridge.carried, bridge.quiet = storeValues(loading), carried, quiet
    expect(world, loading)
    if not C.tecs_restore(handle, bytes, #bytes) then
        expect(world, waiting)
        bridge.quiet = wasQuiet
    end
    bridge.carried = nil
    hostcalls.flushCallbacks(world, label)
    return loading.root.customData
end

jit.off(restore) -- as marshal.fill

return restore

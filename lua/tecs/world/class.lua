-- The world's state on the Lua side. Its methods are added by the other files of this folder.
local ffi = require("ffi")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local columns = require("tecs.world.columns")
local store = require("tecs.world.store")

---Entities, and the systems and observers that work on them.
---@class tecs.World
---@field resources table<any, any> values of the whole world, under keys such as those of tecs.newKey
---@field [string] any
local World = {}

local meta = { __index = World, _shown = "a world" }

---@param handle any the world in C
---@param owned boolean it goes with the Lua object
---@return tecs.World
local function wrap(handle, owned)
    local bridge = C.tecs_lua_open(handle, owned)
    if bridge == nil then
        check.raise("%s", (ffi.string(C.tecs_error()):gsub("^tecs_[%w_]+: ", "")))
    end
    -- Declare here every field that a frame sets. Adding one later could move the others, and compiled code that knew
    -- their places would have to be compiled again.
    local world = setmetatable({
        resources = {},
        _handle = handle,
        _bridge = owned and ffi.gc(bridge --[[@as any]], C.tecs_lua_close) or bridge,
        -- tecs.world.hostcalls and tecs.world.loops
        _depth = 0,
        _calls = { [0] = 0 },
        _lastCall = 0,
        _iterators = {},
        _iterating = {},
        _loops = {},
        _hasCallbacks = false,
        -- tecs.world.columns
        _number = 0,
        -- tecs.world.store
        _values = {},
        _valueCount = 0,
        _free = {},
        _freeCount = 0,
        _callbacks = {},
        _lastCallback = 0,
        _sweeps = {},
        _credit = store.LEAST_CREDIT,
        _overdue = false,
        -- tecs.world.replug
        _run = nil,
        _runs = 0,
        _pluginRunOf = {},
        -- the methods
        _queries = {},
        _needy = {},
        _phases = {},
        _systems = {},
        _observers = {},
        _bundles = {},
        _maps = {},
        _snapshotHandlers = {},
        _sweepsObservers = false,
        _writesTweens = false,
        _afterSystem = false,
        _framesToHash = 0,
    }, meta)
    store.bridges[world] = bridge
    columns.void(world)
    return world
end

---@param world tecs.World
local function close(world)
    store.bridges[world], world._destroyed = nil, true
    columns.void(world)
    C.tecs_lua_close(ffi.gc(world._bridge, nil))
end

return { World = World, wrap = wrap, close = close }

-- The state stack: title, level, pause menu.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local engine = require("tecs.types.engine")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")

---@class tecs.World
local World = require("tecs.world.class").World

---Each is a function of the world; or what to do with the state's entities: "keep", "despawn", "pause", "resume",
---"disable" or "enable"; or both, as {apply = action, call = function}.
---@class tecs.StatePolicy
---@field onEnter? any
---@field onExit? any "despawn" by default
---@field onBlur? any when another state covers it
---@field onFocus? any when that one is popped

local POLICY = { onEnter = "any", onExit = "any", onBlur = "any", onFocus = "any" }

---@param world tecs.World
---@param c any a tecs_state_policy
---@param given any
---@param what string
local function fillPolicy(world, c, given, what)
    if type(given) ~= "table" then
        given = { [type(given) == "function" and "call" or "apply"] = given }
    end
    check.options(given, { apply = "string?", call = "function?" }, what)
    c.apply = marshal.writers.tecs_state_action(given.apply or "default", what)
    c.hostCallback = given.call and store.addCallback(world, function()
        given.call(world)
    end) or 0
end

---@param name string
---@param policy? tecs.StatePolicy
---@return tecs.Component tag which whatever is spawned in this state gets
function World:createState(name, policy)
    local label = "world:createState"
    local handle = hostcalls.handle(self, label)
    local options = ffi.new("tecs_state_options", { name = check.text(name, label .. ": the name") })
    for key, given in pairs(check.options(policy or {}, POLICY, label)) do
        fillPolicy(self, options[key], given, ("%s: '%s'"):format(label, key))
    end
    local tag = C.tecs_create_state_raw(handle, options)
    hostcalls.flushCallbacks(self, label)
    return (engine.wrap(tag))
end

World.pushState = bind("tecs_push_state", "world:pushState")
World.popState = bind("tecs_pop_state", "world:popState")
World.peekState = bind("tecs_peek_state", "world:peekState")

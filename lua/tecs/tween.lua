-- Tweens move numeric fields of any component to new values over time. See docs/tweens.md.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local engine = require("tecs.types.engine")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local part = require("tecs.ffi.part")
local hostcalls = require("tecs.world.hostcalls")
local C = require("tecs.ffi.native").C

local inC = part.module("tween")
local FieldTween = inC.FieldTween

local tween = {
    FOREVER = C.TECS_FOREVER,
    FieldTween = FieldTween,
    FixedTween = inC.FixedTween,
    TweenFinished = inC.TweenFinished,
    cancel = inC.cancel,
    cancelAll = inC.cancelAll,
    repeatSequence = bind("tecs_tween_repeat", "tecs.tween.repeatSequence"),
}

---@class tecs.TweenOptions
---@field seconds? number 1 by default
---@field ease? string such as "outQuad" or "inOutBack"; "linear" by default
---@field delay? number
---@field after? integer a tween that this one waits for
---@field loops? integer 1 by default; may be tecs.tween.FOREVER
---@field yoyo? boolean each loop goes there and back
---@field from? table<string, number> the values to start from, in place of those that the fields have
---@field unscaled? boolean it ignores the time scale and freezes
---@field fixed? boolean it advances in fixed steps

local OPTIONS = {
    seconds = "number?",
    ease = "string?",
    delay = "number?",
    after = "number?",
    loops = "number?",
    yoyo = "boolean?",
    from = "table?",
    unscaled = "boolean?",
    fixed = "boolean?",
}
local NONE = {}

-- C copies a tween when it starts, so all are described in this one struct.
local new, blank = FieldTween(), FieldTween()

---Resets `new` to a tween without fields.
---@param options tecs.TweenOptions
---@param label string
local function setTiming(options, label)
    check.optionsQuickly(options, OPTIONS, label)
    ffi.copy(new, blank, ffi.sizeof(blank) --[[@as integer]])
    new.seconds, new.delay, new.after = options.seconds or 1, options.delay or 0, options.after or 0
    if options.loops then
        new.loops = check.integer(options.loops, -1, 2 ^ 31 - 1, label .. ": 'loops'")
    end
    new.ease, new.yoyo, new.unscaled = options.ease or "linear", options.yoyo == true, options.unscaled == true
end

---Starts `new`.
---@param world tecs.World
---@param options tecs.TweenOptions
---@param label string
---@return integer
local function start(world, options, label)
    local entity = tonumber(C.tecs_tween_start(world._handle, new)) --[[@as integer]]
    hostcalls.flushCallbacks(world, label)
    if options.fixed then
        world:set(entity, tween.FixedTween)
    end
    return entity
end

---The engine's components have fields in camelCase in Lua alone.
---@param name string
---@return string
local function snakeCase(name)
    return (name:gsub("%u", "_%0"):lower())
end

---Some fields of one component. It is made once, and serves all tweens of those fields.
---@class FieldSet
---@field kind Kind
---@field names string[] sorted
---@field text string the names as C takes them
---@field with table<string, FieldSet> by a name, the set that has that field too

---By type.
local emptySets = kinds.newCache(function(kind)
    return { kind = kind, names = {}, text = "", with = {} }
end)

---@param set FieldSet
---@param name any
---@param label string
---@return FieldSet
local function addField(set, name, label)
    local names = { check.text(name, label .. ": the name of a field"), unpack(set.names) }
    if #names > C.TECS_MAX_TWEENED_FIELDS then
        check.raise("%s: a tween has at most %d fields", label, C.TECS_MAX_TWEENED_FIELDS)
    end
    table.sort(names)
    local text = table.concat(names, " ")
    set.with[name] = { kind = set.kind, names = names, text = set.kind.ofEngine and snakeCase(text) or text, with = {} }
    return set.with[name]
end

---Adds the names that come after `previous`. It calls itself, since a loop would keep LuaJIT from compiling the game's.
---@param set FieldSet
---@param values table
---@param previous any
---@param label string
---@return FieldSet
local function addFields(set, values, previous, label)
    local name = next(values, previous)
    if name == nil then
        return set
    end
    return addFields(set.with[name] or addField(set, name, label), values, name, label)
end

---@param Component any
---@param values any
---@param label string
---@return FieldSet
local function fieldsOf(Component, values, label)
    local set = emptySets[Component] or kinds.of(Component, label .. ": the component")
    if type(values) ~= "table" or getmetatable(values) then
        check.type(values, "table", label .. ": the values")
    end
    return (addFields(set --[[@as FieldSet]], values, nil, label))
end

---@param label string
---@param relative boolean
---@param world tecs.World
---@param entity integer
---@param Component any
---@param values table<string, number>
---@param options tecs.TweenOptions
---@return integer
local function startOnFields(label, relative, world, entity, Component, values, options)
    hostcalls.settle(world, label)
    local set = fieldsOf(Component, values, label)
    local kind = set.kind
    local instance = kind.meta and world:get(entity, Component)
    setTiming(options, label)
    new.target, new.relative, new.hasFrom, new.byHost = entity, relative, options.from ~= nil, kind.meta ~= nil
    for index = 1, #set.names do
        local name = set.names[index]
        new.to[index - 1] = check.type(values[name], "number", name)
        new.from[index - 1] = options.from and check.type(options.from[name], "number", "from." .. name) or 0
        if instance and type(instance[name]) ~= "number" then
            check.refuse(instance[name], ("%s: %s.%s"):format(label, kind.name, name), "a number")
        end
    end
    new._component, new._fields = kind.c.name, set.text -- the bare pointers, since both texts outlive the call
    return (start(world, options, label))
end

---`tween.to(world, door, Transform2D, { y = 32 }, { seconds = 0.5, ease = "outQuad" })`
---@param world tecs.World
---@param entity integer
---@param Component tecs.Component
---@param values table<string, number> up to four, by the names of their fields
---@param options? tecs.TweenOptions
---@return integer tween
function tween.to(world, entity, Component, values, options)
    return (startOnFields("tecs.tween.to", false, world, entity, Component, values, options or NONE))
end

---Like `to`, but adds the values to those that the fields have when it starts.
---@param world tecs.World
---@param entity integer
---@param Component tecs.Component
---@param values table<string, number>
---@param options? tecs.TweenOptions
---@return integer tween
function tween.by(world, entity, Component, values, options)
    return (startOnFields("tecs.tween.by", true, world, entity, Component, values, options or NONE))
end

---Like `to`, for the main camera: `tween.camera(world, { zoom = 2 }, { ease = "outQuad" })`
---@param world tecs.World
---@param values table<string, number> such as x, y, zoom and rotation
---@param options? tecs.TweenOptions
---@return integer tween
function tween.camera(world, values, options)
    return (startOnFields("tecs.tween.camera", false, world, 0, engine.type("Camera"), values, options or NONE))
end

---A tween that changes nothing: a pause in a sequence, or a timer that snapshots keep.
---@param world tecs.World
---@param options? tecs.TweenOptions
---@return integer tween
function tween.wait(world, options)
    local label = "tecs.tween.wait"
    hostcalls.settle(world, label)
    setTiming(options or NONE, label)
    return (start(world, options or NONE, label))
end

local toEase = marshal.writers.tecs_ease

---@param ease string
---@param share number from 0 to 1
---@return number
function tween.easeAt(ease, share)
    local label = "tecs.tween.easeAt"
    return C.tecs_ease_at(toEase(ease, label .. ": the easing"), check.type(share, "number", label .. ": the share"))
end

---C keeps the time of every tween, but only Lua can write into a table component.
---@param world tecs.World
---@param event any a TweenStepped
local function writeIntoTable(world, event)
    local own = world:getMut(event.tween, FieldTween)
    local kind = own and kinds.saved(kinds.nameInLua(own.component))
    local instance = kind and world:getMut(own.target, kind.type)
    if not instance then
        world:despawn(event.tween)
        return
    end
    local index, progress = 0, event.progress
    for name in own.fields:gmatch("%S+") do
        if event.starts and not own.hasFrom then
            own.from[index] = instance[name]
        end
        local from, to = own.from[index], own.to[index]
        if bit.band(event.overridden, bit.lshift(1, index)) == 0 then
            instance[name] = own.relative and from + to * progress or from * (1 - progress) + to * progress
        end
        index = index + 1
    end
end

---Lets a world of `tecs.newWorld` play tweens. A game's world does already.
---@param world tecs.World
function tween.install(world)
    inC.install(world)
    if not world._writesTweens then
        world._writesTweens = true
        world:observe(0, inC.TweenStepped, function(event)
            writeIntoTable(world, event)
        end)
    end
end

return tween

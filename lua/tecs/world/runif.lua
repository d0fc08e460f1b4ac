-- Conditions for a system's `runIf`. Their timers run in C; a Lua function among them is asked first.
local check = require("tecs.check")
local C = require("tecs.ffi.native").C

---For the `runIf` of a system.
---@class tecs.Condition
---@field [string] any

local runif = {}
local meta = { _shown = "a condition" }

---@param make fun(predicates: function[]): any
---@return tecs.Condition
local function condition(make)
    return setmetatable({ _make = make }, meta)
end

---@param given any a condition or a function
---@param what string
---@return fun(predicates: function[]): any # makes the tecs_condition, and lists the functions that it asks
local function makerOf(given, what)
    if getmetatable(given) == meta then
        return given._make
    elseif type(given) ~= "function" then
        check.refuse(given, what, "a function or a condition of tecs.runif")
    end
    return function(predicates)
        predicates[#predicates + 1] = given
        return C.tecs_when_host(#predicates - 1)
    end
end

---@param make function of C's
---@param label string
---@param ... number
---@return tecs.Condition
local function timer(make, label, ...)
    for index = 1, select("#", ...) do
        check.type(select(index, ...), "number", ("%s: argument %d"):format(label, index))
    end
    local made = make(...)
    return condition(function()
        return made
    end)
end

---Passes once, and then the system is removed.
---@param seconds number
---@return tecs.Condition
function runif.after(seconds)
    return (timer(C.tecs_after, "tecs.runif.after", seconds))
end

---@param seconds number
---@param jitter? number each wait is up to so many seconds longer or shorter
---@return tecs.Condition
function runif.every(seconds, jitter)
    return (timer(C.tecs_every, "tecs.runif.every", seconds, jitter or 0))
end

---Passes at once, and then whenever that long has gone by since.
---@param seconds number
---@return tecs.Condition
function runif.cooldown(seconds)
    return (timer(C.tecs_cooldown, "tecs.runif.cooldown", seconds))
end

---@param state string
---@return tecs.Condition
function runif.inState(state)
    check.text(state, "tecs.runif.inState: the state")
    return condition(function()
        return C.tecs_in_state(state)
    end)
end

---@param join function of C's
---@param label string
---@param a any
---@param b any
---@return tecs.Condition
local function pair(join, label, a, b)
    local first, second = makerOf(a, label .. ": argument 1"), makerOf(b, label .. ": argument 2")
    return condition(function(predicates)
        return join(first(predicates), second(predicates))
    end)
end

---Both sides are always evaluated, so timers keep time.
---@param a any a condition or a function
---@param b any
---@return tecs.Condition
function runif.both(a, b)
    return (pair(C.tecs_lua_both, "tecs.runif.both", a, b))
end

---@param a any a condition or a function
---@param b any
---@return tecs.Condition
function runif.either(a, b)
    return (pair(C.tecs_lua_either, "tecs.runif.either", a, b))
end

---@param a any a condition or a function
---@return tecs.Condition
function runif.negate(a)
    local make = makerOf(a, "tecs.runif.negate: the argument")
    return condition(function(predicates)
        return C.tecs_lua_negate(make(predicates))
    end)
end

return { public = runif, makerOf = makerOf }

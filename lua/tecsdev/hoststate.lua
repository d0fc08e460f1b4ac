-- The state outside Lua that a run can read or set: LÖVE's global settings, the random generators and the clock. A
-- rerun finds these as the first run did, so that only an edit changes its result. Afterwards the game's own state is
-- restored.
local ffi = require("ffi")
local Run = require("tecsdev.run")
local code = require("tecsdev.code")
local patch = require("tecsdev.patch")
local settings = require("tecsdev.settings")
local slots = require("tecsdev.slots")

local hostState = {}

---@class tecsdev.HostState
---@field first tecsdev.Settings when the first run began
---@field afterLoading table<string, tecsdev.Settings> each module that the first run loaded
---@field last tecsdev.Settings? when the run ended
---@field game tecsdev.Settings? during a rerun: what to go back to
---@field answers table<string, tecsdev.Values[]> of the repeated calls, by name and arguments

local SETTINGS = {
    ["love.audio"] = { "Volume" },
    ["love.graphics"] = { "BackgroundColor", "BlendMode", "Color", "DefaultFilter", "Font", "LineStyle", "LineWidth" },
    ["love.keyboard"] = { "KeyRepeat" },
    ["love.math"] = { "RandomState" },
    ["love.mouse"] = { "Grabbed", "RelativeMode", "Visible" },
    ["love.physics"] = { "Meter" },
}

---A rerun gets the first run's answer from these, and they are not called again.
local REPEATED = { os = { "time", "clock" }, ["love.timer"] = { "getTime" }, ["love.window"] = { "setMode" } }
local MAX_ANSWERS = 64 -- a loop that waits for the clock has to end

local RANDOM_BYTES = 32 -- LuaJIT keeps the state of math.random in an upvalue, as four 64-bit words
local _, generator = debug.getupvalue(math.random, 1)

---@type tecsdev.Accessors
local accessors = {
    LuaRandomState = {
        get = function() return ffi.string(generator, RANDOM_BYTES) end,
        set = function(_, state) ffi.copy(generator, state, RANDOM_BYTES) end,
    },
}

---@return tecsdev.Settings
local function read()
    return settings.read(nil, accessors)
end

---@param values tecsdev.Settings
local function write(values)
    settings.write(nil, values, accessors)
end

---@param run tecsdev.Run
local function begin(run)
    local old = run.previousRun and run.previousRun.hostState
    if old then
        run.hostState = { first = old.first, afterLoading = old.afterLoading, answers = {}, game = read() }
        write(old.first)
    else
        run.hostState = { first = read(), afterLoading = {}, answers = {} }
    end
end

---@param run tecsdev.Run
local function stop(run)
    local own = run.hostState
    own.last = read()
    write(own.game or {})
    own.game = nil
end

---Called after each `require` in a run. In a rerun the module is loaded already, so the settings that its top level
---made the first time are applied here.
---@param run tecsdev.Run
---@param name string
---@param hasLoaded boolean
function hostState.required(run, name, hasLoaded)
    local afterLoading = run.hostState.afterLoading
    if hasLoaded then
        afterLoading[name] = read()
    elseif run.previousRun and afterLoading[name] then
        write(afterLoading[name])
    end
end

---@param swap tecsdev.Swap
---@param old tecsdev.Run
---@param new tecsdev.Run
function hostState.merge(swap, old, new)
    swap.finish[#swap.finish + 1] = function()
        new.hostState.last = settings.replace(new.hostState.last, swap.replacements)
        write((settings.compare(old.hostState.last, read(), new.hostState.last)))
    end
end

---@param run tecsdev.Run
---@param name string
---@param original function
---@param ... any
---@return any ...
local function answer(run, name, original, ...)
    local words = { name }
    for index = 1, select("#", ...) do
        local argument = select(index, ...)
        for key, value in next, type(argument) == "table" and argument or { argument } do
            words[#words + 1] = ("%d.%s=%s"):format(index, code.literal(key), code.literal(value))
        end
    end
    table.sort(words)
    local call = table.concat(words, " ")
    local answers = slots.tableAt(run.hostState.answers, call)
    local earlier = run.previousRun and run.previousRun.hostState.answers[call] or {}
    local values = earlier[#answers + 1] or settings.pack(original(...))
    answers[#answers + 1] = #answers < MAX_ANSWERS and values or nil
    return unpack(values, 1, values.n)
end

function hostState.install()
    table.insert(Run.observers, { begin = begin, stop = stop })
    for module, names in pairs(SETTINGS) do
        patch.whenLoaded(module, function(functions)
            for _, name in ipairs(names) do
                local get = functions["get" .. name] or functions["is" .. name] or functions["has" .. name]
                local set = functions["set" .. name]
                local isUsable = functions.isActive or function() return true end -- there may be no window yet
                accessors[name] = {
                    get = function()
                        assert(isUsable())
                        return get()
                    end,
                    set = function(_, ...) set(...) end,
                }
            end
        end)
    end
    local active = Run.active
    for module, names in pairs(REPEATED) do
        patch.whenLoaded(module, function(functions)
            for _, name in ipairs(names) do
                local original = functions[name]
                functions[name] = function(...)
                    if active[1] then
                        return answer(active[#active], name, original, ...)
                    end
                    return original(...)
                end
            end
        end)
    end
end

return hostState

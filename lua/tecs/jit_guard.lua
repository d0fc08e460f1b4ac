-- Keeps a fault in LuaJIT's compiler from crashing the game.
--
-- From September 2021 to April 2022, which takes in LÖVE 11.4 and Debian 12, LuaJIT could compile a `pairs` loop
-- wrongly on x64: where the two results of a step had to trade registers, it cut a pointer to 32 bits. See
-- https://github.com/LuaJIT/LuaJIT/issues/829. Any loop can get those registers by chance, so each new trace is checked
-- before it first runs. A faulty one is thrown away, and its function is left to the interpreter.
local util = require("jit.util")

local SECOND_RESULT = 16 -- the opcode of HIOP, which follows a call with two results
local RAX, RDX = 0, 2

---@param trace any
---@return boolean
local function tradesResults(trace)
    local previousRegister
    for index = 1, util.traceinfo(trace).nins do
        local _, opcodeAndType, _, _, registerAndSlot = util.traceir(trace, index)
        local opcode, register = math.floor(opcodeAndType / 256), registerAndSlot % 256
        if opcode == SECOND_RESULT and register == RAX and previousRegister == RDX then
            return true
        end
        previousRegister = register
    end
    return false
end

local tracedFunction

---@param event string
---@param trace any
---@param func function?
local function onTrace(event, trace, func)
    if event == "start" then
        tracedFunction = func
        return
    elseif event == "stop" and tradesResults(trace) then
        jit.off(tracedFunction)
        jit.flush()
    end
    tracedFunction = nil
end

if jit.arch == "x64" and jit.version == "LuaJIT 2.1.0-beta3" then
    jit.attach(onTrace, "trace") ---@diagnostic disable-line: undefined-field
end

return true

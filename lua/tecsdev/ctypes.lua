-- Lets a file that declares C types run again. LuaJIT allows a type to be declared, and to be given a metatable, only
-- once, so ffi.cdef and ffi.metatype are wrapped to skip the repeats.
local ffi = require("ffi")
local Run = require("tecsdev.run")

local ctypes = {}

---The file that has changed a declaration, which only a new process can take in.
---@type string?
ctypes.changedBy = nil

local declared = {} -- texts
local hasMetatable = {} -- by the number of the C type

---@return tecsdev.Run? # the run in progress, unless it is Tecs that has called the caller
---@return tecsdev.Run? # the run that it is to replace
local function callingRun()
    local run = Run.active[#Run.active]
    local caller = run and debug.getinfo(3, "S")
    if caller and not (caller.source:find("^@tecs/") or caller.source:find("^@tecs2d/")) then
        return run, run.previousRun
    end
end

---LuaJIT has room for 65536 C types and frees none, and a struct that is declared again takes some more.
---@return boolean
function ctypes.areRunningOut()
    return tonumber(ffi.typeof("struct {}")) > 60000
end

---An array that an edit has resized cannot be swapped, since the game may hold pointers into it.
---@param was ffi.cdata*
---@param now ffi.cdata*
---@param run tecsdev.Run that made the second
---@return boolean # whether the first can go on in place of the second
function ctypes.mayStandIn(was, now, run)
    if tonumber(was) and tonumber(now) then
        return false -- a 64-bit number is a value like any other, and so is a type
    elseif ffi.sizeof(was) ~= ffi.sizeof(now) then
        ctypes.changedBy = run.path
        error(run.path .. ": a C array or struct has changed its size", 0)
    end
    return true
end

function ctypes.install()
    local cdef, metatype = ffi.cdef, ffi.metatype

    ffi.cdef = function(text, ...)
        local run, old = callingRun()
        if run and select("#", ...) == 0 then
            run.declares = true
            if declared[text] then
                return
            elseif old and old.declares then
                ctypes.changedBy = run.path
                error("a C declaration has changed", 2)
            end
            local accepted, failure = pcall(cdef, text)
            declared[text] = accepted or error(failure, 2)
            return
        end
        return cdef(text, ...)
    end

    ffi.metatype = function(name, metatable)
        local run, old = callingRun()
        if run then
            local ctype = ffi.typeof(name)
            local number = tonumber(ctype) or 0
            run.exports[#run.exports + 1] = metatable -- so that its new functions go into the old one
            if old and hasMetatable[number] then
                return ctype
            end
            hasMetatable[number] = true
        end
        return metatype(name, metatable)
    end
end

return ctypes

-- The hook of `tecs dev`, which runs this file ahead of the game's conf.lua, with `locals` of tecs.ini as its argument.
local folder = debug.getinfo(1, "S").source:match("^@(.*)start%.lua$")

---@param original table
---@return table
local function copy(original)
    local result = {}
    for key, value in pairs(original) do
        result[key] = value
    end
    return result
end

-- The hook has globals of its own, since a game may well set `debug = true`, or have its own table.remove.
local globals, loaded = copy(_G), {}
globals.debug, globals.math, globals.table = copy(debug), copy(math), copy(table)

---@param name string
---@return any
local function require(name)
    local file = name:match("^tecsdev%.(.*)")
    loaded[name] = loaded[name] or file and setfenv(assert(loadfile(folder .. file .. ".lua")), globals)()
    return loaded[name] or _G.require(name)
end
globals.require = require
for _, name in ipairs({ "jit_guard", "rule" }) do -- read from beside the hook, since the game may have no engine
    loaded["tecs." .. name] = setfenv(assert(loadfile(folder .. "../tecs/" .. name .. ".lua")), globals)()
end

dofile(folder .. "../tecs2d/identity.lua")
for _, part in ipairs({
    "assets", "ctypes", "objects", "shaders", "constructors", "hoststate", "loop", "modules", "session",
}) do
    require("tecsdev." .. part).install()
end
require("tecsdev.modules").freshLocals = ... == "fresh"
require("tecsdev.mainfile").accept()
package.loaded.tecsdev = true -- by which Tecs knows that a type may be declared again

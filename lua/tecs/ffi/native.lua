-- Loads the engine's library, and the declarations that the build makes from its headers.
local ffi = require("ffi")

---The members of C data are beyond the language server.
---@class ffi.cdata*
---@field [any] any

---A field, a parameter or a result.
---@class Declared
---@field name string in camelCase
---@field type string without `const`, `struct` and stars
---@field pointers integer
---@field const? boolean
---@field array? boolean

---@class Signature
---@field result Declared
---@field parameters Declared[]
---@field header string that declares it, such as "collision.h"

---@class Native
---@field C any the library
---@field cdef string
---@field constants table<string, integer> the macros that are plain numbers
---@field described table<string, string> the header of each component, event and other described type
---@field enums table<string, table<string, string>> the constant behind each Lua name
---@field functions table<string, Signature>
---@field handles table<string, boolean>
---@field parts string[] those parts of the engine that have a header of their name
---@field path string of the library
---@field structHeaders table<string, string> the header that defines each struct
---@field structs table<string, Declared[]>
local native = require("tecs.ffi.declarations")

local LIBRARY = "libtecs.so"

---A library cannot be loaded from inside an archive, so it is unpacked to the save folder, with those that it needs.
---@param path string within the game
---@return string
local function unpackLibrary(path)
    local from, names = path:sub(1, -#LIBRARY - 1), { LIBRARY }
    for _, name in ipairs(love.filesystem.getDirectoryItems(from .. "lib")) do
        names[#names + 1] = "lib/" .. name
    end
    local hash = love.data.hash("sha1", (assert(love.filesystem.read(path))))
    local to = "tecs-" .. love.data.encode("string", "hex", hash) .. "/"
    love.filesystem.createDirectory(to .. "lib")
    for _, name in ipairs(names) do
        local bytes = assert(love.filesystem.read(from .. name))
        if love.filesystem.read(to .. name) ~= bytes then
            assert(love.filesystem.write(to .. name, bytes))
        end
    end
    return love.filesystem.getSaveDirectory() .. "/" .. to .. LIBRARY
end

---The library lies beside this file.
---@return string
local function findLibrary()
    local path = debug.getinfo(1, "S").source:match("^@(.-)native%.lua$") .. LIBRARY
    local root = love and love.filesystem and love.filesystem.getRealDirectory(path)
    if not root then
        return path
    end
    local file = io.open(root .. "/" .. path, "rb")
    if not file then
        return unpackLibrary(path)
    end
    file:close()
    return root .. "/" .. path
end

ffi.cdef(native.cdef)
native.path = findLibrary()
native.C = ffi.load(native.path)

return native

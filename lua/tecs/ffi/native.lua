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

local ON_WINDOWS = ffi.os == "Windows"
local LIBRARY = ON_WINDOWS and "tecs.dll" or "libtecs.so"

---A library cannot be loaded from inside an archive, so it is unpacked to the save folder, with those that it needs.
---@param path string within the game
---@return string
local function unpackLibrary(path)
    local from, names = path:sub(1, -#LIBRARY - 1), { LIBRARY }
    for _, name in ipairs(ON_WINDOWS and {} or love.filesystem.getDirectoryItems(from .. "lib")) do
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

---The library lies beside this file, or beside the executable of a game that is fused with LÖVE.
---@return string
local function findLibrary()
    local path = debug.getinfo(1, "S").source:match("^@(.-)native%.lua$") .. LIBRARY
    local root = love and love.filesystem and love.filesystem.getRealDirectory(path)
    if not root then
        local isFused = love and love.filesystem and love.filesystem.isFused()
        return isFused and love.filesystem.getSourceBaseDirectory() .. "/" .. LIBRARY or path
    end
    local file = io.open(root .. "/" .. path, "rb")
    if not file then
        return unpackLibrary(path)
    end
    file:close()
    return root .. "/" .. path
end

---ffi.load cannot spell every path on Windows, such as the save folder of a user with a Greek name. It does find a DLL
---that is loaded already, by its bare name.
---@param path string in UTF-8
---@return any
local function loadOnWindows(path)
    ffi.cdef([[
        int tecs_widen(unsigned, unsigned, const char *, int, uint16_t *, int) asm("MultiByteToWideChar");
        void *tecs_load_library(const uint16_t *) asm("LoadLibraryW");
    ]])
    local UTF8, kernel, wide = 65001, ffi.load("kernel32"), ffi.new("uint16_t[?]", #path + 1)
    kernel.tecs_widen(UTF8, 0, (path:gsub("/", "\\")), -1, wide, #path + 1)
    if kernel.tecs_load_library(wide) == nil then
        error(path .. ": cannot be loaded. It takes a LÖVE of 64 bits, and `tecs package --target windows`", 0)
    end
    return ffi.load(LIBRARY)
end

ffi.cdef(native.cdef)
native.path = findLibrary()
native.C = ON_WINDOWS and loadOnWindows(native.path) or ffi.load(native.path)

return native

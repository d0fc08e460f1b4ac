-- The SDL that LÖVE has loaded, for the FFI.
local ffi = require("ffi")

local library

---On Linux the process has one namespace for all its libraries. On Windows each DLL has its own.
---@return any
return function()
    library = library or ffi.os == "Windows" and ffi.load(love.getVersion() >= 12 and "SDL3" or "SDL2") or ffi.C
    return library
end

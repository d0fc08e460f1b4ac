-- The C function behind each bound Lua function.

---@class Origin
---@field name string of the C function
---@field parameters Declared[] those that the caller gives
---@field result Declared
---@field spread? boolean

---What each function of tecs.ffi.bind was made from, for the tool that writes declarations for editors.
---@type table<function, Origin>
return {}

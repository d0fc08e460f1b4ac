-- Reads the comments that follow the fields of a struct in the public headers.
local native = require("tecs.ffi.native")

local INCLUDE = debug.getinfo(1, "S").source:match("^@(.*)tools/lua/api/") .. "include/tecs/"

---@param struct string
---@return table<string, string> # by the field's name in Lua
return function(struct)
    local file = assert(io.open(INCLUDE .. native.structHeaders[struct]))
    local body = assert(file:read("*a"):match("struct " .. struct .. " (%b{})"), struct)
    file:close()
    local comments = {}
    for declaration, comment in body:gmatch("([^\n;]*); *// ([^\n]*)") do
        for name in declaration:gmatch("[%w_]+") do
            comments[name:gsub("_(%w)", string.upper)] = comment
        end
    end
    return comments
end

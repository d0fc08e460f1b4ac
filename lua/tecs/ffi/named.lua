-- Passes a table's fields to a function in order. The code has no loop, so LuaJIT compiles it into its caller.
local compile = require("tecs.ffi.compile")

---@param names string[]
---@param call fun(Type: any, ...: any): any
---@param otherwise fun(values: any): any for what is no plain table, or has another key
---@return fun(values: any): any
return function(names, call, otherwise)
    local known, arguments = {}, { "false" }
    for index, name in ipairs(names) do
        known[name], arguments[index + 1] = true, ("values[%q]"):format(name)
    end
    return compile({
        "function(values)",
        "if type(values) == 'table' and not getmetatable(values) then",
        "local key = next(values)",
        ("if known[key] then key = next(values, key) else goto seen end\n"):rep(#names),
        "::seen::",
        ("if key == nil then return (call(%s)) end end"):format(table.concat(arguments, ", ")),
        "return (otherwise(values)) end",
    }, { known = known, call = call, otherwise = otherwise, type = type, getmetatable = getmetatable, next = next })
end

-- Compiles generated Lua code.

---Makes a function from Lua text. Code that is written out for one type or one arity has no loop, which lets LuaJIT
---keep its values in registers and drop their allocation.
---@param lines string[] the function, from `function` to `end`
---@param upvalues table<string, any> the names that it may use
---@return function
return function(lines, upvalues)
    local head = { "local upvalues = ..." }
    for name in pairs(upvalues) do
        head[#head + 1] = ("local %s = upvalues.%s"):format(name, name)
    end
    local text = table.concat(head, "\n") .. "\nreturn " .. table.concat(lines, "\n")
    return assert(loadstring(text, "=tecs"))(upvalues)
end

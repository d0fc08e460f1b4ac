-- The places where a value can be stored: a table's keys, its metatable, and a function's upvalues by name.
local slots = {}

---Stands for a table's metatable among its keys.
slots.META = {}
local META = slots.META

---@param holder function
---@param name string
---@return integer? index
---@return any value
function slots.upvalue(holder, name)
    for index = 1, math.huge do
        local found, value = debug.getupvalue(holder, index)
        if found == name or not found then
            return found and index, value
        end
    end
end

---@param object table|function
---@param key any
---@return any
function slots.get(object, key)
    if type(object) == "function" then
        return (select(2, slots.upvalue(object, key)))
    elseif rawequal(key, META) then
        return debug.getmetatable(object)
    end
    return rawget(object, key)
end

---@param object table|function
---@param key any
---@param value any
function slots.put(object, key, value)
    if type(object) == "function" then
        local index = slots.upvalue(object, key)
        if index then -- a reload may have replaced the function by one without it
            debug.setupvalue(object, index, value)
        end
    elseif rawequal(key, META) then
        debug.setmetatable(object, value)
    else
        rawset(object, key, value)
    end
end

---@param object table
---@return table # its values, with its metatable under META
function slots.copy(object)
    local values = { [META] = debug.getmetatable(object) }
    for key, value in next, object do
        values[key] = value
    end
    return values
end

---@param tables table<any, table>
---@param key any
---@return table # the one under that key, which is added if need be
function slots.tableAt(tables, key)
    tables[key] = tables[key] or {}
    return tables[key]
end

return slots

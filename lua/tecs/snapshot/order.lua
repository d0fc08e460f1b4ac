-- Puts a table's keys in an order that depends on their values alone. That of `pairs` differs between processes.
local order = {}

local type, next, rawget = type, next, rawget

---Up to so many keys are sorted by insertion, which LuaJIT compiles and `table.sort` it does not.
local FEW = 12

---@param list any[]
---@param first integer
---@param last integer
local function sort(list, first, last)
    if last - first >= FEW then
        local part = {}
        for index = first, last do
            part[index - first + 1] = list[index]
        end
        table.sort(part)
        for index = first, last do
            list[index] = part[index - first + 1]
        end
        return
    end
    for index = first + 1, last do
        local key, at = list[index], index
        while at > first and list[at - 1] > key do
            list[at], at = list[at - 1], at - 1
        end
        list[at] = key
    end
end

---Appends the keys that are numbers outside of 1 to `length`, and then the booleans.
---@param source table
---@param length integer
---@param keys any[]
---@param count integer
---@return integer count
---@return boolean hasObjects
local function addRareKeys(source, length, keys, count)
    local first, hasObjects = count + 1, false
    for key in next, source do
        local luaType = type(key)
        if luaType == "number" and not (key >= 1 and key <= length and key % 1 == 0) then
            count = count + 1
            keys[count] = key
        end
        hasObjects = hasObjects or order.isObject(key)
    end
    sort(keys, first, count)
    for _, key in ipairs({ false, true }) do
        if rawget(source, key) ~= nil then
            count = count + 1
            keys[count] = key
        end
    end
    return count, hasObjects
end

---@param value any
---@return boolean # whether it is known by its address
function order.isObject(value)
    local luaType = type(value)
    return luaType ~= "number" and luaType ~= "string" and luaType ~= "boolean"
end

---@param source table
---@param keys any[] gets the keys that are neither objects nor part of the list
---@return integer length of the list: the keys from 1 without a gap
---@return integer count of `keys`
---@return boolean hasObjects whether some keys are objects
function order.keys(source, keys)
    local length, count, total = 0, 0, 0
    while rawget(source, length + 1) ~= nil do
        length = length + 1
    end
    for key in next, source do
        total = total + 1
        if type(key) == "string" then
            count = count + 1
            keys[count] = key
        end
    end
    if count > 1 then
        sort(keys, 1, count)
    end
    if length + count == total then
        return length, count, false
    end
    return length, addRareKeys(source, length, keys, count)
end

---@param value any
---@param identify fun(object: any): string?, table?
---@param depth integer
---@return string
local function summarise(value, identify, depth)
    if not order.isObject(value) then
        return type(value) == "number" and ("%.17g"):format(value) or ("%q"):format(tostring(value))
    end
    local name, contents = identify(value)
    local entries = {}
    for key, item in next, depth > 0 and contents or entries do
        entries[#entries + 1] = summarise(key, identify, depth - 1) .. "=" .. summarise(item, identify, depth - 1)
    end
    table.sort(entries)
    return (name or "") .. "{" .. table.concat(entries, ",") .. "}"
end

---Keys that are objects go by what they and their values hold, three levels deep.
---@param source table
---@param identify fun(object: any): string?, table? gives an object's name, and what it holds if that matters
---@return any[]
function order.objectKeys(source, identify)
    local keys, summaries = {}, {}
    for key, value in next, source do
        if order.isObject(key) then
            keys[#keys + 1], summaries[key] = key, summarise(key, identify, 3) .. summarise(value, identify, 3)
        end
    end
    table.sort(keys, function(a, b)
        return summaries[a] < summaries[b]
    end)
    return keys
end

return order

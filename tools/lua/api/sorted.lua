---Like pairs, in the order of the keys.
---@generic V
---@param map table<string, V>
---@return fun(): string, V
return function(map)
    local keys, index = {}, 0
    for key in pairs(map) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return function()
        index = index + 1
        return keys[index], map[keys[index]]
    end
end

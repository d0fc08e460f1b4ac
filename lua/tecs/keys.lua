-- Keys for `world.resources`.
local check = require("tecs.check")
local sites = require("tecs.sites")

---@class tecs.Key
---@field name? string

local keys = {}

---@type table<string, tecs.Key>
local byName = {}

---@type table<tecs.Key, string>
keys.names = {}

---By name, the keys whose resources snapshots hold.
---@type table<string, tecs.Key>
keys.persistent = {}

---By a former name, the present one.
---@type table<string, string>
local renamed = {}

---The names that the game has made keys of. The other named keys are known only from snapshots.
---@type table<string, true>
local declared = {}

---@param key tecs.Key
---@return boolean # whether the game has made the key, and not as a persistent one
function keys.isTransient(key)
    return declared[keys.names[key]] and not keys.persistent[keys.names[key]] or false
end

---@param name string
---@return tecs.Key
function keys.named(name)
    name = renamed[name] or name
    if not byName[name] then
        byName[name] = { name = name }
        keys.names[byName[name]] = name
    end
    return byName[name]
end

---@class tecs.KeyOptions
---@field persistent? boolean snapshots hold the resource
---@field formerName? string under which older snapshots hold it

---@param name? string
---@param options? tecs.KeyOptions
---@return tecs.Key
function keys.new(name, options)
    options = check.options(options or {}, { persistent = "boolean?", formerName = "string?" }, "tecs.newKey")
    if name == nil and next(options) == nil then
        return sites.once("key", function()
            return {}
        end)
    end
    check.type(name, "string", "tecs.newKey: the name")
    local former = options.formerName
    if former and former ~= name then
        -- A snapshot may have been loaded already. The key that it has brought becomes this one.
        local key = not byName[name] and byName[former]
        if key then
            key.name, keys.names[key], byName[name] = name, name, key
        end
        renamed[former], keys.persistent[former], byName[former] = name, nil, nil
    end
    renamed[name], declared[name] = nil, true
    local key = keys.named(name)
    keys.persistent[name] = options.persistent and key or keys.persistent[name]
    return key
end

return keys

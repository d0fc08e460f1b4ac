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

---A snapshot may have been loaded already. The key that it has brought then becomes the renamed one.
---@param former string
---@param name string
local function rename(former, name)
    if byName[former] and not byName[name] then
        byName[name], byName[former].name, keys.names[byName[former]] = byName[former], name, name
    end
    renamed[former], byName[former], keys.persistent[former] = name, nil, nil
end

---@class tecs.KeyOptions
---@field persistent? boolean snapshots hold the resource
---@field formerName? any under which older snapshots hold it, or a list of such names

---@param name? string
---@param options? tecs.KeyOptions
---@return tecs.Key
function keys.new(name, options)
    options = check.options(options or {}, { persistent = "boolean?", formerName = "any" }, "tecs.newKey")
    if name == nil and next(options) == nil then
        return sites.once("key", function()
            return {}
        end)
    end
    name = check.type(name, "string", "tecs.newKey: the name") --[[@as string]]
    for _, former in ipairs(check.names(options.formerName, "tecs.newKey: 'formerName'")) do
        if former ~= name then
            rename(former, name)
        end
    end
    renamed[name], declared[name] = nil, true
    local key = keys.named(name)
    keys.persistent[name] = options.persistent and key or keys.persistent[name]
    return key
end

return keys

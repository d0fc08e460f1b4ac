-- The resources of persistent keys, in snapshots.
local keys = require("tecs.keys")
local tables = require("tecs.types.tables")

local resources = {}

---@param world tecs.World
---@return table<string, table> # by the key's name, a list that holds the resource, or is empty if there is none
function resources.save(world)
    local saved = {}
    for name, key in pairs(keys.persistent) do
        saved[name] = { world.resources[key] }
    end
    for key in pairs(world._restoredKeys or {}) do
        if not keys.isTransient(key) then
            saved[keys.names[key]] = { world.resources[key] }
        end
    end
    return saved
end

---Notes what the game has set as it started, before its first frame or restore.
---@param world tecs.World
function resources.noteInitial(world)
    if not world._initialResources then
        world._initialResources = {}
        for _, key in pairs(keys.persistent) do
            world._initialResources[key] = tables.copyDefault(world.resources[key])
        end
    end
end

---A key that the snapshot does not know is newer than it, and gets the resource that the game started with.
---@param world tecs.World
---@param saved any what `save` gave, unless it is damaged
---@param note Note
function resources.restore(world, saved, note)
    resources.noteInitial(world)
    for key in pairs(world._restoredKeys or {}) do
        if not keys.isTransient(key) then
            world.resources[key] = nil
        end
    end
    for _, key in pairs(keys.persistent) do
        world.resources[key] = tables.copyDefault(world._initialResources[key])
    end
    world._restoredKeys = {}
    for name, holder in pairs(type(saved) == "table" and saved or {}) do
        local key = type(name) == "string" and type(holder) == "table" and keys.named(name)
        if key and keys.isTransient(key) then
            note("the resource %s is no longer persistent, and is dropped", name)
        elseif key then
            world.resources[key], world._restoredKeys[key] = holder[1], true
            if not keys.persistent[keys.names[key]] and holder[1] ~= nil then
                note("the resource %s has no key; it is kept until it has one", name)
            end
        end
    end
end

return resources

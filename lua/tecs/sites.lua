-- Under `tecs dev`, a module or a plugin runs again when it is edited. What it makes without a name is then known by
-- its site: the file or the plugin, and how many of the sort that run has made before.
local sites = {}

---By a file's function, which is a new one at each run: how many of each sort it has made.
---@type table<function, table<string, integer>>
local counts = setmetatable({}, { __mode = "k" })

---@param plugin fun(world: tecs.World)
---@param world tecs.World
function sites.runPlugin(plugin, world)
    counts[sites.runPlugin] = {}
    plugin(world)
    counts[sites.runPlugin] = nil -- which also keeps this function on the stack
end

---@param sort string
---@return string? # nil in a game that is never reloaded, and once it is playing
function sites.next(sort)
    local level, frame = 2, package.loaded.tecsdev and debug.getinfo(2, "Sf")
    while frame and frame.what ~= "main" and frame.func ~= sites.runPlugin do
        level = level + 1
        frame = debug.getinfo(level, "Sf")
    end
    if not frame then
        return nil
    end
    local made = counts[frame.func] or {}
    counts[frame.func], made[sort] = made, (made[sort] or 0) + 1
    return ("%s %d of %s"):format(sort, made[sort], frame.what == "main" and frame.source:sub(2, 200) or "the plugin")
end

local kept = {}

---@generic T
---@param sort string
---@param make fun(): T
---@return T # what an earlier run has made at this site, or else something new
function sites.once(sort, make)
    local site = sites.next(sort)
    if not site then
        return make()
    end
    kept[site] = kept[site] or make()
    return kept[site]
end

return sites

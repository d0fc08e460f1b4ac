-- Bundles: reusable lists of components from which entities are spawned.
local ffi = require("ffi")
local check = require("tecs.check")
local compile = require("tecs.ffi.compile")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local hostcalls = require("tecs.world.hostcalls")

---@class tecs.World
local World = require("tecs.world.class").World

---A recipe for entities.
---@class tecs.Bundle
---@field name string
---@field [string] any
local Bundle = {}
local meta = { __index = Bundle, _shown = "a bundle" }

---@param ... any an instance of each required type, in their order
---@return integer entity
function Bundle:spawn(...)
    return (check.self(self, meta, "bundle:spawn")._spawn(select("#", ...), ...))
end

---@param bundle tecs.Bundle
---@param world tecs.World
---@param options tecs.BundleOptions
---@return fun(count: integer, ...: any): integer
local function spawnerOf(bundle, world, options)
    local required, parameters, checks, values = options.required or {}, { "count" }, {}, { "world" }
    local upvalues = { world = world, given = {}, types = { unpack(required) } }
    function upvalues.checkArgument(value, index, Type)
        local kind = kinds.find(value)
        if not (kind and kind.type == kinds.byType[Type].type) then
            check.refuse(value, ("the bundle '%s': argument %d"):format(bundle.name, index), "a " .. tostring(Type))
        end
    end
    function upvalues.refuseCount(count)
        check.raise("the bundle '%s' takes %d components, not %d", bundle.name, #upvalues.types, count)
    end
    for index = 1, #required do
        parameters[index + 1], values[index + 1] = "v" .. index, "v" .. index
        checks[index] = (("checkArgument(v#, #, types[#])"):gsub("#", index))
    end
    for _, Type in ipairs(kinds.sorted(options.with or {})) do
        local factory = options.with[Type]
        table.insert(upvalues.given, factory == true and Type or factory)
        values[#values + 1] = (factory == true and "given[%d]" or "(given[%d]())"):format(#upvalues.given)
    end
    return compile({
        ("function(%s)"):format(table.concat(parameters, ", ")),
        ("if count ~= %d then refuseCount(count) end"):format(#required),
        table.concat(checks, "\n"),
        ("return (world.spawn(%s)) end"):format(table.concat(values, ", ")),
    }, upvalues)
end

---@class tecs.BundleOptions
---@field required? tecs.Component[] given at each spawn
---@field with? table<tecs.Component, any> for each type, true or a function that makes an instance

---@param name string
---@param options tecs.BundleOptions
---@return tecs.Bundle
function World:newBundle(name, options)
    local label, count = "world:newBundle", 0
    hostcalls.bridge(self, label)
    check.options(options, { required = "table?", with = "table?" }, label)
    local bundle = setmetatable({ name = check.type(name, "string", label .. ": the name") }, meta)
    kinds.list(ffi.new("tecs_types"), options.required, label .. ": required")
    for Type, factory in pairs(options.with or {}) do
        local what = ("%s: what makes %s"):format(label, kinds.of(Type, label .. ": each key of 'with'").name)
        if factory ~= true then
            check.type(factory, "function", what)
        end
        count = check.integer(count + 1, 1, C.TECS_LUA_MAX_VALUES, label .. ": the number of types in 'with'")
    end
    bundle._spawn, self._bundles[name] = spawnerOf(bundle, self, options), bundle
    return bundle
end

---@param name string
---@return tecs.Bundle?
function World:getBundle(name)
    hostcalls.bridge(self, "world:getBundle")
    return self._bundles[name]
end

---@param name string
---@param ... any
---@return integer entity
function World:spawnBundle(name, ...)
    local bundle = World.getBundle(self, name) or check.raise("world:spawnBundle: there is no bundle '%s'", name)
    return (bundle._spawn(select("#", ...), ...))
end

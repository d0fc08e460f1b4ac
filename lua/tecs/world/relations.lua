-- Following relationships, either way.
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local kinds = require("tecs.kinds")
local listed = require("tecs.ffi.listed")
local hostcalls = require("tecs.world.hostcalls")

---@class tecs.World
local World = require("tecs.world.class").World

---@param list function of C's
---@param world tecs.World
---@param entity integer
---@param Relationship tecs.Component
---@param label string
---@return integer[]
local function related(list, world, entity, Relationship, label)
    local handle = hostcalls.handle(world, label)
    local kind = kinds.byType[Relationship] or kinds.of(Relationship, label .. ": the second argument")
    if not check.isEntity(entity) then
        check.entity(entity, label .. ": the first argument")
    end
    local entities = listed(list, handle, entity, kind.c)
    hostcalls.flushCallbacks(world, label)
    return entities
end

---@param source integer
---@param Relationship tecs.Component
---@return integer[] # what the entity points to, oldest link first
function World:getTargets(source, Relationship)
    return (related(C.tecs_targets_raw, self, source, Relationship, "world:getTargets"))
end

---@param target integer
---@param Relationship tecs.Component
---@return integer[] # what points to the entity, oldest link first
function World:getSources(target, Relationship)
    return (related(C.tecs_sources_raw, self, target, Relationship, "world:getSources"))
end

---@param source integer
---@param Relationship tecs.Component
---@return any # its oldest link, or nil
function World:getFirstRelationship(source, Relationship)
    return (World.get(self, source, Relationship))
end

---Calls `visit` with each entity that points to `target`.
---@param target integer
---@param Relationship tecs.Component
---@param visit fun(source: integer, context: any)
---@param context? any
function World:targets(target, Relationship, visit, context)
    check.type(visit, "function", "world:targets: the third argument")
    for _, source in ipairs(related(C.tecs_sources_raw, self, target, Relationship, "world:targets")) do
        visit(source, context)
    end
end

---`for depth, entity in world:traverse(root, ChildOf) do`: depth first, with the root's children at depth 0.
---@param root integer
---@param Relationship tecs.Component an exclusive one
---@return fun(): integer, integer
function World:traverse(root, Relationship)
    local entities = related(C.tecs_descendants_raw, self, root, Relationship, "world:traverse")
    local depths, index = { [root] = -1 }, 0
    for _, entity in ipairs(entities) do
        depths[entity] = depths[self:get(entity, Relationship).target] + 1
    end
    return function()
        index = index + 1
        return depths[entities[index]], entities[index]
    end
end

---Calls `visit` with the entity's target at depth 1, then with that one's, until it returns false.
---@param entity integer
---@param Relationship tecs.Component
---@param visit fun(ancestor: integer, depth: integer, context: any): any
---@param context? any
---@param maxDepth? integer 100 by default; going deeper is an error
function World:walkUp(entity, Relationship, visit, context, maxDepth)
    check.type(visit, "function", "world:walkUp: the third argument")
    maxDepth = check.optional(maxDepth, "number", "world:walkUp: 'maxDepth'") or 100
    local ancestor, depth = related(C.tecs_targets_raw, self, entity, Relationship, "world:walkUp")[1], 1
    while ancestor do
        if depth > maxDepth then
            check.raise("world:walkUp: the entity has more than %d ancestors", maxDepth)
        elseif visit(ancestor, depth, context) == false then
            return
        end
        ancestor, depth = self:getTargets(ancestor, Relationship)[1], depth + 1
    end
end

-- Lua's share of the inspector: the table components and the resources, which C cannot see. src/devtools/inspect/host.h
-- lists the questions that C asks.
local ffi = require("ffi")
local entities = require("tecs.world.entities")
local hostcalls = require("tecs.world.hostcalls")
local keys = require("tecs.keys")
local kinds = require("tecs.kinds")
local pipeline = require("tecs.gfx.pipeline")
local tools = require("tecs2d.dev.tools")
local values = require("tecs2d.dev.values")

local inspector = {}

---@param key any
---@return string? # nil for the engine's own resources
local function nameOfKey(key)
    local name = keys.names[key] or kinds.byType[key] and kinds.byType[key].name or tostring(key)
    return key ~= pipeline.KEY and name:gsub("^table: ", "unnamed "):gsub("%z", "?") or nil
end

---@param world tecs.World
---@param name any a C string
---@return any key
local function keyNamed(world, name)
    for key in pairs(world.resources) do
        if nameOfKey(key) == ffi.string(name) then
            return key
        end
    end
    error("the world has no resource called " .. ffi.string(name), 0)
end

---@param world tecs.World
---@param question any
---@return table instance
---@return Kind
---@return any stored what C holds for it
local function tableOf(world, question)
    local kind = kinds.byIndex[question.type.index]
    local stored = ffi.cast(kind.pointer, question.value)
    return kind.read(world, stored), kind, stored
end

---By topic. `writes` collects what the present request is to change.
---@type table<integer, fun(world: tecs.World, question: any, writes: tecs2d.Write[])>
local answers = {}

answers[tools.TECS_TOPIC_TABLE] = function(world, question)
    values.write(question.out, (tableOf(world, question)))
end

answers[tools.TECS_TOPIC_TABLE_DEFAULTS] = function(_, question)
    local kind = kinds.byIndex[question.type.index]
    local defaults = {}
    for field, default in pairs(kind.defaults) do
        defaults[field] = default
    end
    values.write(question.out, defaults, kind)
end

answers[tools.TECS_TOPIC_RESOURCE_NAMES] = function(world, question)
    local names = {}
    for key in pairs(world.resources) do
        names[#names + 1] = nameOfKey(key)
    end
    table.sort(names)
    tools.tecs_json_begin_list(question.out, nil)
    for index, name in ipairs(names) do
        if name ~= names[index - 1] then
            tools.tecs_json_put_text(question.out, nil, name)
        end
    end
    tools.tecs_json_end_list(question.out)
end

answers[tools.TECS_TOPIC_RESOURCE] = function(world, question)
    local resource = world.resources[keyNamed(world, question.name)]
    values.write(question.out, values.hasFields(resource) and resource or { value = resource })
end

answers[tools.TECS_TOPIC_PLAN_TABLE] = function(world, question, writes)
    local instance, kind, stored = tableOf(world, question)
    values.plan(writes, instance, question.given, kind.name)
    if kind.relationship then
        writes[#writes + 1] = { instance, "target", tonumber(stored.target) }
    end
end

answers[tools.TECS_TOPIC_PLAN_RESOURCE] = function(world, question, writes)
    local key, name = keyNamed(world, question.name), ffi.string(question.name)
    if values.hasFields(world.resources[key]) then
        return values.plan(writes, world.resources[key], question.given, name)
    end
    local boxed = {}
    values.plan(boxed, { value = world.resources[key] }, question.given, name)
    for _, write in ipairs(boxed) do
        writes[#writes + 1] = write[2] == "value" and { world.resources, key, write[3] }
            or error(name .. " has only the field `value`", 0)
    end
end

answers[tools.TECS_TOPIC_COMMIT] = function(world, question, writes)
    values.commit(writes)
    local entity = tonumber(question.entity) --[[@as integer]]
    for _, Type in ipairs(world:getComponentTypes(entity)) do
        world._needy[kinds.byType[Type]] = kinds.byType[Type].needs and true or nil
    end
    entities.fillNeeds(world, entity)
    hostcalls.flushCallbacks(world, "the inspector")
end

---Answers the requests that wait. An error in the game's observers is raised once all are answered.
---@param game Game
---@param mailbox any a tecs_dev_mailbox
function inspector.serve(game, mailbox)
    local writes, request, fault = {}, nil, nil
    local question = tools.tecs_inspector_serve_with_host(game.app, mailbox)
    while question ~= nil do
        if question.request ~= request then
            writes, request = {}, question.request
        end
        local topic = tonumber(question.topic)
        local answered, failure = pcall(answers[topic], game.world, question, writes)
        if not answered and topic == tools.TECS_TOPIC_COMMIT then
            fault = fault or failure
            failure = "the game has faulted in its own code, which this called: " .. tostring(failure)
        end
        question = tools.tecs_inspector_reply(game.app, not answered and tostring(failure) or nil)
    end
    if fault then
        error(fault, 0)
    end
end

return inspector

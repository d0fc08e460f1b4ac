-- The level's collision boundaries as love.physics chains.
local check = require("tecs.check")
local marshal = require("tecs.ffi.marshal")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local sites = require("tecs.sites")
local tecs = require("tecs")

local physics = {}

---Box2D refuses neighbouring points that are closer than 0.005 of its metres.
---@param chain any a tecs_chain
---@return number[] # x and y in turn
local function coordinatesOf(chain)
    local least, list = (love.physics.getMeter() * 0.006) ^ 2, {}
    local function isApart(at, x, y)
        return not list[at] or (list[at] - x) ^ 2 + (list[at + 1] - y) ^ 2 > least
    end
    for index = 0, chain.count - 1 do
        local point = chain.points[index]
        if isApart(#list - 1, point.x, point.y) then
            list[#list + 1], list[#list + 2] = point.x, point.y
        end
    end
    while chain.closed and #list > 2 and not isApart(1, list[#list - 1], list[#list]) do
        list[#list], list[#list - 1] = nil, nil
    end
    return list
end

---@class tecs2d.ChainOptions
---@field onFixture? fun(fixture: any, boundary: table) for friction and the like; `boundary` is also its user data

---@param body any
---@param chain any a tecs_chain
---@return any fixture false if the chain is too small for one
local function addFixture(body, chain)
    local coordinates = coordinatesOf(chain)
    if #coordinates < (chain.closed and 6 or 4) then
        return false
    end
    local fixture = love.physics.newFixture(body, love.physics.newChainShape(chain.closed, coordinates))
    fixture:setUserData({ kind = marshal.readers.tecs_boundary_kind(chain.kind), entity = tonumber(chain.entity) })
    return fixture
end

---@param object any a body, a fixture or false
---@return boolean # false if the game has destroyed or released it
local function isInUse(object)
    local known, destroyed = pcall(object and object.isDestroyed, object)
    return known and not destroyed
end

---@class Chains
---@field body any
---@field fixtures table<integer, any> by the hash of their chains
---@field revision? integer of the outlines

---@param world tecs.World
---@param chains Chains
---@param options tecs2d.ChainOptions
local function follow(world, chains, options)
    local outlines = C.tecs_collision_outlines(world._handle, nil)
    hostcalls.flushCallbacks(world, "tecs2d.physics.keepChains")
    if outlines.revision == chains.revision or not isInUse(chains.body) then
        return
    end
    local kept, added = {}, {}
    for index = 0, outlines.count - 1 do
        local hash = marshal.integer(outlines.chains[index].hash)
        kept[hash] = kept[hash] or chains.fixtures[hash] or addFixture(chains.body, outlines.chains[index])
        added[#added + 1] = not chains.fixtures[hash] and kept[hash] or nil
    end
    for hash, fixture in pairs(chains.fixtures) do
        if not kept[hash] and isInUse(fixture) then
            fixture:destroy()
        end
    end
    chains.fixtures, chains.revision = kept, outlines.revision
    for _, fixture in ipairs(options.onFixture and added or {}) do -- last, since it may change the outlines
        options.onFixture(fixture, fixture:getUserData())
    end
end

---Keeps a static body whose fixtures are the outlines of all boundaries. An edit replaces only the chains that it
---changes. Each fixture's user data has the `kind`, "solid", "wall" or "oneWay", and the map's `entity`.
---@param world tecs.World
---@param physicsWorld any of love.physics
---@param options? tecs2d.ChainOptions
---@return any body destroy it to stop
function physics.keepChains(world, physicsWorld, options)
    local label = "tecs2d.physics.keepChains"
    hostcalls.bridge(world, label)
    local settings = check.options(options or {}, { onFixture = "function?" }, label)
    check.object(physicsWorld, "World", "getBodyCount", label .. ": the second argument")
    local chains = sites.once("chains", function()
        return { body = love.physics.newBody(physicsWorld, 0, 0), fixtures = {} }
    end)

    local function update()
        follow(world, chains, settings)
    end

    -- A game may step its physics in either phase.
    world:addSystem({ phase = tecs.phases.FixedFirst, run = update })
    world:addSystem({ phase = tecs.phases.Update, order = C.TECS_ORDER_LOVE_PHYSICS, run = update })
    update()
    return chains.body
end

return physics

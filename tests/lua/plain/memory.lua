-- Whatever a long game does again and again leaves nothing behind on Lua's heap.
local harness = require("harness")
local tecs = require("tecs")

local ROOM = os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/assets/room.tmx"
local Bag, Hit = tecs.newComponent({ name = "Bag", fields = { "items" } }), tecs.newEvent({ name = "Hit" })

-- Each round hands `held` to the world, which has to let go of it in the end.
local ROUNDS = {
    ["the observers of restored entities"] = function(world, held)
        local entity = world:byKey("hero") or world:spawn(tecs.ecs.Key("hero"))
        world:observe(entity, Hit, function() return held end)
        world:loadSnapshot(world:saveSnapshot())
    end,
    ["the observers of despawned entities"] = function(world, held)
        local entity = world:spawn()
        world:observe(entity, Hit, function() return held end)
        world:despawn(entity)
    end,
    ["the tables that a restore replaces"] = function(world, held)
        world:clearEntities()
        world:spawn(Bag(held))
        world:loadSnapshot(world:saveSnapshot())
    end,
    ["timers that have gone off"] = function(world, held)
        local function run() return held end
        world:addSystem({ phase = tecs.phases.Update, runIf = tecs.runif.after(0.01), run = run })
    end,
    ["levels"] = function(world, held)
        local map = tecs.tiled.load(ROOM)
        tecs.tiled.spawn(world, map, { filter = function() return held end })
        tecs.tiled.unload(map)
    end,
}

for name, round in pairs(ROUNDS) do
    harness.test(name, function()
        local world, alive = tecs.newWorld(), setmetatable({}, { __mode = "k" })
        world:update(0)
        for _ = 1, 100 do
            local held = {}
            alive[held] = true
            round(world, held)
            world:update(0.02)
        end
        for _ = 1, 20 do
            world:update(0.02)
        end
        jit.flush() -- compiled code holds on to the functions that it calls
        collectgarbage()
        collectgarbage()
        harness.equal(next(alive), nil)
        world:destroy()
    end)
end

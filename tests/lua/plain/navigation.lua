local harness = require("harness")
local tecs = require("tecs")
local navigation, tiled, test, equal = tecs.navigation, tecs.tiled, harness.test, harness.equal

local ROOM = os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/assets/room.tmx"
local STONE = { tileset = "blocks", id = 0 }

test("a path and a flow go round a new wall, and are nil once it is closed", function()
    local world, map = tecs.newWorld(), tiled.load(ROOM)
    local room = tiled.spawn(world, map)
    equal(navigation.findPath(world, room, 4, 4, 21, 4), { points = { { x = 21, y = 4 } }, cost = 2 })
    tiled.setTile(map, "ground", 1, 0, STONE)
    equal(navigation.isWalkable(world, room, 12, 4), false)
    equal(navigation.findPath(world, room, 4, 4, 21, 4),
        { points = { { x = 4, y = 12 }, { x = 20, y = 12 }, { x = 21, y = 4 } }, cost = 4 })
    equal(navigation.flowAt(world, room, 4, 4, 21, 4), { x = 0, y = 1, cost = 4 })
    tiled.setTile(map, "ground", 1, 1, STONE)
    equal(navigation.findPath(world, room, 4, 4, 21, 4).cost, 6)
    tiled.setTile(map, "ground", 1, 2, STONE)
    equal({ navigation.findPath(world, room, 4, 4, 21, 4), navigation.flowAt(world, room, 4, 4, 21, 4) }, {})
    harness.raises("`size` is -1", function() navigation.isWalkable(world, room, 4, 4, { size = -1 }) end)
end)

test("an agent arrives, and says so", function()
    local world, arrived = tecs.newWorld({ timestep = 1 }), {}
    navigation.install(world)
    local agent = world:spawn(navigation.NavAgent2D({ goal = { 30, 40 }, speed = 25 }))
    world:observe(0, navigation.NavArrived, function(event) arrived[#arrived + 1] = event.agent end)
    for _ = 1, 4 do
        world:update(1)
    end
    equal({ world:get(agent, tecs.ecs.Transform2D).y, arrived }, { 40, { agent } })
end)

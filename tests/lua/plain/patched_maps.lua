-- A game is saved, its map is patched, and a new world restores the save.
local harness = require("harness")
local tecs = require("tecs")
local test, equal = harness.test, harness.equal
local tiled, Transform2D = tecs.tiled, tecs.ecs.Transform2D

local IMAGE = os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/assets/tiles.png"
local PATH = os.tmpname()

local function writeMap(cells, objects, before)
    local file = assert(io.open(PATH, "w"))
    file:write(([[<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="blocks" tilewidth="8" tileheight="8"><image source="%s"/></tileset>%s
        <layer id="1" name="ground"><data encoding="csv">%s</data></layer>
        <objectgroup id="2">%s</objectgroup></map>]]):format(IMAGE, before or "", cells, objects or ""))
    file:close()
end

local function guard(id, x, speed, loot)
    return ([[<object id="%d" name="guard%d" type="Guard" x="%d"><properties><property name="loot" value="%s"/>
        <property name="speed" type="int" value="%d"/></properties></object>]]):format(id, id, x, loot, speed)
end

local function restored(bytes)
    local world = tecs.newWorld()
    tiled.install(world)
    world:loadSnapshot(bytes, { quiet = true })
    return world, world:getRestoreReport()
end

local function saved(world)
    return world:saveSnapshot().buffer:tostring()
end

local Pace = tecs.newFFIComponent({ name = "Pace", fields = { { "walk", "int32_t" }, { "run", "int32_t" } } })
local Pack = tecs.newComponent({ name = "Pack", fields = { "speed", "items" } })

tiled.registerObject("Guard", function(world, object)
    local speed = object.properties.speed
    local items = { hand = object.properties.loot, belt = object.properties.loot }
    return world:spawn(Pace(speed, 2 * speed), Pack(speed, items), tecs.ecs.Key(object.name))
end)

test("the game's edits are applied to today's file, and the map's object sees both", function()
    writeMap("1,1,1")
    local world, map = tecs.newWorld(), tiled.load(PATH)
    local root = tiled.spawn(world, map)
    tiled.setTile(map, "ground", 0, 0, { tileset = "blocks", id = 3, flipH = true })
    local bytes = saved(world)

    writeMap("3,3,3", "", [[<layer id="3" name="sky"/>]])
    local later, notes = restored(bytes)
    map = later:get(root, tiled.Tilemap).map
    local edited, repainted = tiled.getTile(map, "ground", 0, 0), tiled.getTile(map, "ground", 1, 0)
    equal({ #map.layers, edited.id, edited.flipH, repainted.id, notes }, { 3, 3, true, 2, {} })

    local other = tecs.newWorld()
    equal(tiled.getTile(other:get(tiled.spawn(other, map), tiled.Tilemap).map, "ground", 0, 0).id, 3)
    equal(other:query({ include = { tecs.gfx.TileChunk } }):count(), 1)
end)

test("a new world gets the edits of a map that no entity shows", function()
    writeMap("1,1,1")
    local world, map = tecs.newWorld(), tiled.load(PATH)
    world:despawn(tiled.spawn(world, map))
    tiled.setTile(map, "ground", 0, 0, { tileset = "blocks", id = 3 })

    local later = tecs.newWorld()
    later:loadSnapshot(saved(world))
    map = later:get(tiled.spawn(later, tiled.load(PATH)), tiled.Tilemap).map
    equal({ tiled.getTile(map, "ground", 0, 0).id, later:getRestoreReport() }, { 3, {} })
end)

test("objects that were added, collected, deleted and changed", function()
    writeMap("0,0,0", guard(1, 0, 1, "key") .. guard(2, 0, 1, "key") .. guard(3, 0, 1, "key"))
    local world = tecs.newWorld()
    tiled.spawn(world, tiled.load(PATH))
    local first = world:byKey("guard1")
    world:getMut(first, Pace).run = 9
    world:getMut(first, Pack).items.hand = "sword"
    world:despawn(world:byKey("guard2"))
    local bytes = saved(world)

    writeMap("0,0,0", guard(1, 16, 5, "gem") .. guard(2, 0, 5, "gem") .. guard(4, 0, 1, "map"))
    local later, notes = restored(bytes)
    local pace, pack = later:get(first, Pace), later:get(first, Pack)
    equal({ pace.walk, pace.run, pack.speed, pack.items }, { 5, 9, 5, { hand = "sword", belt = "gem" } })
    equal({ later:byKey("guard1"), later:get(first, Transform2D).x }, { first, 16 })
    equal(later:query({ include = { Pace } }):count(), 2)
    equal(later:get(later:byKey("guard4"), Pack).items.belt, "map")
    equal(notes, { PATH .. ": object 3 (Guard guard3) is no longer in the map, so its entity is despawned" })
end)

test("all that a factory spawns under a menu belongs to the level, and one that fails changes nothing", function()
    tiled.registerObject("Camp", function(world, object)
        world:spawn(tecs.ecs.Key("fire" .. object.id))
        assert(object.id == 1, "no second camp")
    end)
    local function open(world)
        world:createState("Level")
        world:createState("Menu")
        world:defer()
        world:pushState("Level")
        tiled.spawn(world, tiled.load(PATH))
        world:pushState("Menu")
        world:commit()
    end
    writeMap("0,0,0", [[<object id="1" type="Camp"/><object id="2" type="Camp"/>]])
    local world = tecs.newWorld()
    assert(select(2, pcall(open, world)):find("no second camp"))
    local button = world:spawn()
    world:popState()
    assert(world:byKey("fire1") and not world:isAlive(button))
end)

local function solids(world)
    local row = {}
    for x = 1, 3 do
        row[x] = tecs.collision.overlaps(world, 8 * x - 4, 4, 0, 0)
    end
    return row
end

test("a filter's answers outlast its world, and setFilter replaces them", function()
    writeMap("1,3,4")
    local world = tecs.newWorld()
    local root = tiled.spawn(world, tiled.load(PATH), { filter = function(_, _, tile) return tile.id == 2 end })
    local later, notes = restored(saved(world))
    equal({ solids(later), notes }, { { false, true, false }, {} })
    local map = later:get(root, tiled.Tilemap).map
    tiled.setFilter(map, function(_, _, tile) return tile.id ~= 2 end)
    equal(solids(later), { true, false, true })
    tiled.setFilter(map, nil)
    equal(solids(later), { false, false, false })
end)

test("a filter that is set before the map is shown goes with it", function()
    writeMap("1,3,4")
    local world, map = tecs.newWorld(), tiled.load(PATH)
    tiled.setFilter(map, function(_, _, tile) return tile.id == 0 end)
    world:spawn(tiled.Tilemap({ map = map, collision = true }))
    equal(solids(world), { true, false, false })
end)

test("a map that is gone is a line of the report", function()
    writeMap("1,1,1")
    local world = tecs.newWorld()
    local root = tiled.spawn(world, tiled.load(PATH))
    local bytes = saved(world)
    os.remove(PATH)
    local later, notes = restored(bytes)
    later:update(0.1)
    equal({ later:isAlive(root), #notes, later:get(root, tiled.Tilemap).map }, { true, 2 })
end)

test("levels that are unloaded leave no maps and no filters behind", function()
    writeMap("1,3,4")
    local world, held = tecs.newWorld(), setmetatable({}, { __mode = "k" })
    for level = 1, 300 do
        local map = tiled.load(PATH)
        local function filter(_, _, tile) return tile.id == level % 4 end
        held[map], held[filter] = true, true
        tiled.spawn(world, map, { filter = filter })
        world:update(0)
        tiled.unload(map)
    end
    collectgarbage()
    collectgarbage()
    local count = 0
    for _ in pairs(held) do
        count = count + 1
    end
    assert(count < 30, count)
end)

os.remove(PATH)

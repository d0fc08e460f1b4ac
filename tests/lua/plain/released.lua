-- assets/format1.snapshot is what this file wrote under the first release, with TECS_WRITE_FIXTURE set.
local ffi = require("ffi")
local harness = require("harness")
local tecs = require("tecs")
local test, equal = harness.test, harness.equal
local ecs, gfx, tiled = tecs.ecs, tecs.gfx, tecs.tiled

ffi.cdef("int chdir(const char *);")
assert(ffi.C.chdir(os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/assets") == 0)

local Bag = tecs.newComponent({ name = "Bag", fields = { "items", "gold" }, defaults = { {}, 10 } })
local Stats = tecs.newFFIComponent({
    name = "Stats",
    fields = {
        { "level", "int" },
        { "title", "string" },
        { "foe", "entity" },
        { "luck", "float[2]" },
        { "face", "image" },
    },
})
local Speed = tecs.newScalarComponent({ name = "Speed", kind = "number", sparse = true })
local Owes = tecs.newRelationship({ name = "Owes", fields = { "sum" } })
local Brain
Brain = tecs.newComponent({
    name = "Brain",
    fields = { "think" },
    serialize = function(brain) return { answer = brain.think() } end,
    deserialize = function(_, data)
        return Brain(function() return data.answer end)
    end,
})

local function newGame()
    local world, seen = tecs.newWorld(), { bells = 0 }
    tiled.install(world)
    world:createState("Level", { onBlur = "pause", onFocus = "resume" })
    world:createState("Menu")
    world:addSystem({
        phase = tecs.phases.Update,
        runIf = tecs.runif.every(1),
        run = function() seen.bells = seen.bells + 1 end,
    })
    world:addSnapshotHandler({
        name = "quests",
        save = function() return { "lamp" } end,
        load = function(_, quests) seen.quests = quests end,
    })
    return world, seen
end

local function play()
    local world, image, shared = newGame(), gfx.images.load("tiles.png"), { 0.5, "a\0b", ffi.new("int64_t", -2) }
    shared.self = shared
    world:pushState("Level")
    local map = tiled.load("room.tmx")
    tiled.spawn(world, map, { collision = true })
    tiled.setTile(map, "ground", 1, 1, { tileset = "blocks", id = 0, flipH = true })
    local spare = world:spawn()
    for _ = 1, 50000 do
        world:despawn(world:spawn())
    end
    local old = world:spawn(ecs.Key("old"), Bag(shared), gfx.Sprite(image), Speed(2.5))
    local stats, brain = Stats(7, "Sir", old, { 1, 2 }, image), Brain(function() return 1 end)
    local hero = world:spawn(ecs.Key("hero"), stats, Owes(old, 30), ecs.Transform2D(3, 4))
    world:set(hero, Bag({ shared, icon = image, sprite = gfx.Sprite(image), [Stats(1)] = brain }))
    world:spawn(ecs.Key("pet"), ecs.ChildOf(hero), Brain(function() return 42 end))
    world:spawn(ecs.Key("chest"), tecs.newComponent({ name = "Chest", fields = { "gold" } })(500))
    world:spawn(ecs.Key("purse"), tecs.newComponent({ name = "Purse", fields = { "gold" } })(8))
    world:despawn(spare)
    for _ = 1, 50000 do
        world:despawn(world:spawn())
    end
    world:update(0.75)
    world:pushState("Menu")
    world:saveSnapshot({ path = "format1.snapshot", customData = { old = old } })
end

if os.getenv("TECS_WRITE_FIXTURE") then
    return play()
end

local Purse = tecs.newFFIComponent({ name = "Purse", fields = { { "gold", "int" } } })

local function expectEntities(world, data)
    local old, hero, pet = world:byKey("old"), world:byKey("hero"), world:byKey("pet")
    local stats, items, shared = world:get(hero, Stats), world:get(hero, Bag).items, world:get(old, Bag).items
    assert(old == data.old and old > 2 ^ 32 * 50000 and items[1] == shared and shared.self == shared)
    equal({ shared[1], shared[2], tostring(shared[3]), world:get(hero, Bag).gold }, { 0.5, "a\0b", "-2LL", 10 })
    equal({ stats.level, stats.title, stats.foe, stats.luck[1], world:get(old, Speed) }, { 7, "Sir", old, 2, 2.5 })
    for _, image in ipairs({ stats.face, items.icon, items.sprite.image, world:get(old, gfx.Sprite).image }) do
        equal(gfx.images.nameOf(image), "tiles.png")
    end
    for key, value in pairs(items) do
        assert(type(key) ~= "cdata" or key.level == 1 and value.think() == 1)
    end
    equal({ world:get(hero, Owes(old)).sum, world:get(pet, ecs.ChildOf).target }, { 30, hero })
    equal({ world:get(pet, Brain).think(), world:get(world:byKey("purse"), Purse).gold }, { 42, 8 })
    equal(world:get(hero, ecs.Transform2D).y, 4)
end

local function expectTheRest(world, seen)
    for archetype in world:query({ include = { tiled.Tilemap } }):iter() do
        seen.tile = tiled.getTile(archetype:read(tiled.Tilemap)[1].map, "ground", 1, 1)
    end
    equal({ seen.tile.id, seen.tile.flipH, seen.quests }, { 0, true, { "lamp" } })
    assert(world:peekState() == "Menu" and world:has(world:byKey("hero"), ecs.Paused))
    world:popState()
    world:update(0.5)
    equal({ world:has(world:byKey("hero"), ecs.Paused), seen.bells }, { false, 1 })
    assert(tecs.collision.overlaps(world, 10, 10, 2, 2))
end

test("a save of the first release opens whole, and so does the next save of that game", function()
    local first, seenFirst = newGame()
    local data = first:loadSnapshot({ path = "format1.snapshot" }, { quiet = true })
    equal(first:getRestoreReport(), { "Chest is not declared; its values are kept until it is" })
    local second, seenSecond = newGame()
    second:loadSnapshot(first:saveSnapshot(), { quiet = true })
    local Chest = tecs.newComponent({ name = "Chest", fields = { "gold" } })
    for world, seen in pairs({ [first] = seenFirst, [second] = seenSecond }) do
        expectEntities(world, data)
        expectTheRest(world, seen)
        equal(world:get(world:byKey("chest"), Chest).gold, 500)
    end
end)

test("its ids that are too long to print stay as they are, and no new one is like them", function()
    local world = newGame()
    local old = world:loadSnapshot({ path = "format1.snapshot" }).old
    world:despawn(old)
    for _ = 1, 50 do
        local entity = world:spawn()
        assert(tonumber(tostring(entity)) == entity and not world:isAlive(old), entity)
    end
end)

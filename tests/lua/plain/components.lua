local ffi = require("ffi")
local harness = require("harness")
local tecs = require("tecs")
local test, equal = harness.test, harness.equal

local XY = { { "x", "float" }, { "y", "float" } }
local BIG = ffi.new("int64_t", 2 ^ 60) + 1
local Position = tecs.newFFIComponent({ name = "Position", fields = XY, defaults = { 1, 2 } })
local Bag = tecs.newComponent({ name = "Bag", fields = { "items", "gold" }, defaults = { {}, 5 } })
local Boss = tecs.newTagComponent({ name = "Boss" })

test("a table component holds any value, and is the table that was given", function()
    local world, bag = tecs.newWorld(), Bag({ print, coroutine.create(print) })
    local entity = world:spawn(bag)
    assert(world:get(entity, Bag) == bag and world:getMut(entity, Bag) == bag)
    equal(bag.gold, 5)
    assert(Bag().items ~= Bag().items, "a default table is not shared")
    equal(Bag.new({ gold = false }), { items = {}, gold = false })
end)

test("the container is the type, and init sees the arguments", function()
    local Health = {}
    function Health:isFull() return self.points == self.most end
    local returned = tecs.newComponent({
        name = "Health",
        container = Health,
        fields = { "points" },
        defaults = { 10 },
        init = function(instance, points, bonus) instance.most = points + (bonus or 0) end,
    })
    assert(returned == Health and Health():isFull() and not Health(3, 1):isFull())
    local world = tecs.newWorld()
    equal(world:get(world:spawn(Health), Health), { points = 10, most = 10 })
end)

test("__call replaces the assignment of fields", function()
    local function polar(instance, length) instance.x = length * 2 end
    equal(
        tecs.newComponent({ name = "A", fields = { "x", "y" }, defaults = { 0, 7 }, __call = polar })(4),
        { x = 8, y = 7 }
    )
    local point = tecs.newFFIComponent({ name = "B", fields = XY, defaults = { 0, 7 }, __call = polar })(4)
    equal({ point.x, point.y }, { 8, 7 })
end)

test("an FFI component takes its fields in order or by name, and defaults for the rest", function()
    local world = tecs.newWorld()
    for value, expected in pairs({
        [Position] = { 1, 2 },
        [Position(0)] = { 0, 2 },
        [Position(nil, 5)] = { 1, 5 },
        [Position.new({ y = 0 })] = { 1, 0 },
        [Position({ x = 9 })] = { 9, 2 },
    }) do
        local stored = world:get(world:spawn(value), Position)
        equal({ stored.x, stored.y }, expected)
    end
end)

test("FFI fields of every kind", function()
    local fields = { { "on", "bool" }, { "big", "int64_t" }, { "row", "uint8_t[3]" }, { "owner", "entity" } }
    fields[5], fields[6], fields[7] = { "label", "string" }, { "at", Position }, { "raw", "void *" }
    local All, world = tecs.newFFIComponent({ name = "All", fields = fields }), tecs.newWorld()
    local owner = world:spawn()
    local all = world:get(world:spawn(All(true, BIG, { 7, 8 }, owner, "née", { y = 4 }, ffi.cast("void *", 8))), All)
    collectgarbage()
    equal(
        { all.on, all.row[0], all.row[1], all.row[2], all.owner, all.label, all.at.y },
        { true, 7, 8, 0, owner, "née", 4 }
    )
    assert(all.big == BIG and all.raw == ffi.cast("void *", 8))
end)

test("FFI methods come from the container and the metatable", function()
    local Vector = tecs.newFFIComponent({
        name = "Vector",
        fields = XY,
        metatable = {
            __index = { twice = function(self) return self.x * 2 end },
            __len = function(self) return self.y end,
        },
    })
    function Vector:sum() return self.x + self.y end
    local world = tecs.newWorld()
    local stored = world:get(world:spawn(Vector(3, 4)), Vector)
    equal({ stored:twice(), stored:sum(), #Vector(3, 4) }, { 6, 7, 4 })
end)

test("text written through a view outlives its Lua string", function()
    local Label, world = tecs.newFFIComponent({ name = "Label", fields = { { "text", "string" } } }), tecs.newWorld()
    local entity = world:spawn(Label("first"))
    for round = 1, 40 do
        world:getMut(entity, Label).text = ("score"):rep(20) .. round
        for _ = 1, 5 do
            world:update(0)
        end
        collectgarbage()
        local _ = ("noise"):rep(20) .. round
        assert(world:get(entity, Label).text == ("score"):rep(20) .. round)
    end
    equal(require("tecs.ffi.texts").held[("score"):rep(20) .. 40], nil)
end)

test("text outlives an instance that was copied into a row", function()
    local world, Text = tecs.newWorld(), tecs.gfx.Text
    local entity, kept = world:spawn(Text), { Text(("long ago"):rep(9)) }
    world:compact()
    for archetype in world:query({ include = { Text } }):iter() do
        archetype:get(Text)[1] = table.remove(kept)
    end
    for round = 1, 20 do
        collectgarbage()
        kept[round] = Text(("noise %02d"):format(round):rep(9))
    end
    assert(world:get(entity, Text).text == ("long ago"):rep(9))
end)

test("tags and scalars", function()
    local world = tecs.newWorld()
    local Speed = tecs.newScalarComponent({ name = "Speed", kind = "number", default = 3 })
    local Awake = tecs.newScalarComponent({ name = "Awake", kind = "boolean", default = true })
    local entity = world:spawn(Boss, Speed, Awake(false), tecs.builtins.Name("Ann"))
    equal(
        { world:get(entity, Speed), world:get(entity, Awake), world:get(entity, tecs.builtins.Name) },
        { 3, false, "Ann" }
    )
    world:set(entity, Speed, 0.1)
    for archetype in world:query({ include = { Speed } }):iter() do
        equal({ archetype:get(Speed)[1], archetype:get(Boss), archetype:has(Boss) }, { 0.1, nil, true })
        archetype:get(tecs.builtins.Name)[1], archetype:get(Awake)[1] = "Bea", true
    end
    equal({ world:get(entity, tecs.builtins.Name), world:get(entity, Awake) }, { "Bea", true })
    world:remove(entity, Boss)
    equal({ world:has(entity, Boss), world:get(entity, Boss) }, { false })
end)

test("required components are added, each entity with tables of its own", function()
    local Rich = tecs.newTagComponent({ name = "Rich", requires = { Bag({ "ring" }, 99), Position(8, 9) } })
    local King = tecs.newFFIComponent({ name = "King", fields = XY, requires = { Rich } })
    local world = tecs.newWorld()
    local first, second, given = world:spawn(King(1, 1)), world:spawn(), world:spawn(King, Bag({}, 1))
    world:set(second, Rich)
    local third = world:batchSpawn(1, { King })
    for _, entity in ipairs({ first, second, third }) do
        equal(world:get(entity, Bag), { items = { "ring" }, gold = 99 })
        equal(world:get(entity, Position).y, 9)
        table.insert(world:get(entity, Bag).items, "crown")
    end
    equal(world:get(given, Bag).gold, 1)
end)

test("a game may call a component what the engine calls one of its own", function()
    local Sprite, world = tecs.newComponent({ name = "Sprite", fields = { "path" } }), tecs.newWorld()
    local entity = world:spawn(Sprite("a.png"), tecs.gfx.Sprite({ width = 3 }))
    world:loadSnapshot(world:saveSnapshot())
    equal({ world:get(entity, Sprite).path, world:get(entity, tecs.gfx.Sprite).width }, { "a.png", 3 })
end)

test("any number of components, and a dead id is safe", function()
    local world, tags = tecs.newWorld(), {}
    for count = 0, 12 do
        local entity = world:spawn(Position(count), unpack(tags))
        equal({ #world:getComponentTypes(entity), world:get(entity, Position).x }, { count + 1, count })
        world:despawn(entity)
        world:despawn(entity)
        world:remove(entity, Position)
        equal({ world:isAlive(entity), world:has(entity, Position), world:get(entity, Position) }, { false, false })
        tags[count + 1] = tecs.newTagComponent({ name = "Tag" .. count })
    end
    local living = world:spawn()
    for _, id in ipairs({ 0, -1, living + 0.5, 0 / 0, math.huge, 2 ^ 60 }) do
        equal(world:isAlive(id), false)
    end
end)

test("the tables of entities that are gone are let go, and no others", function()
    local world, weak, kept = tecs.newWorld(), setmetatable({}, { __mode = "v" }), {}
    local Link = tecs.newRelationship({ name = "Link", fields = { "note" } })
    local Rare = tecs.newComponent({ name = "Rare", fields = { "note" }, sparse = true })
    for index = 1, 5000 do
        local entity = world:spawn(Bag({}, index), Rare(index))
        weak[index] = world:get(entity, Bag)
        if index % 50 == 0 then
            kept[index] = entity
            world:set(entity, tecs.builtins.Disabled)
            world:set(entity, Link(kept[50], index))
        else
            world:despawn(entity)
        end
    end
    for _ = 1, 20 do
        world:update(0)
    end
    jit.flush() -- compiled code may hold the last of them
    collectgarbage()
    for index = 1, 5000 do
        equal(weak[index] ~= nil, kept[index] ~= nil)
    end
    for index, entity in pairs(kept) do
        equal(
            { world:get(entity, Bag).gold, world:get(entity, Rare).note, world:get(entity, Link).note },
            { index, index, index }
        )
    end
end)

test("a view that is kept too long writes into no one else's memory", function()
    local world = tecs.newWorld()
    local view = world:get(world:spawn(Position()), Position)
    world:batchSpawn(200000, { Position })
    view.x = 5
    equal(world:getStats().entities, 200001)
end)

test("a world that nothing refers to is collected, whatever its tables refer to", function()
    local weak = setmetatable({ tecs.newWorld() }, { __mode = "v" })
    local function fill(world)
        world:spawn(Bag({ world, world:query({ include = { Bag } }) }))
        world:observe(0, tecs.builtins.OnSpawn, function() return world end)
    end
    fill(weak[1])
    jit.flush()
    collectgarbage()
    equal(weak[1], nil)
end)

test("an init that spawns leaves the other arguments of its spawn alone", function()
    local world, Size = tecs.newWorld(), tecs.newScalarComponent({ name = "Size", kind = "number" })
    local Nest = tecs.newComponent({ name = "Nest", init = function() world:spawn(Size(1), tecs.ecs.TTL(1)) end })
    local entity = world:spawn(Size(5), tecs.ecs.TTL(5), Nest)
    equal({ world:get(entity, Size), world:get(entity, tecs.ecs.TTL).remaining }, { 5, 5 })
end)

test("a constructor gives every kind of default exactly", function()
    local fields = { { "a", "float" }, { "b", "double" }, { "c", "double" }, { "d", "int" }, { "e", "bool" } }
    local Odd = tecs.newFFIComponent({ name = "Odd", fields = fields, defaults = { 0.1, 1 / 3, -math.huge, -7, true } })
    local odd = Odd()
    equal({ odd.a, odd.b, odd.c, odd.d, odd.e }, { Odd(0.1).a, 1 / 3, -math.huge, -7, true })
end)

test("a component may have any number of entity fields", function()
    local fields = {}
    for index = 1, 40 do
        fields[index] = { "slot" .. index, "entity" }
    end
    local party = tecs.newFFIComponent({ name = "Party", fields = fields })()
    for index = 1, 40 do
        party["slot" .. index] = 2 ^ 40 + index
        assert(not pcall(function() party["slot" .. index] = -1 end))
    end
    for index = 1, 40 do
        equal(party["slot" .. index], 2 ^ 40 + index)
    end
end)

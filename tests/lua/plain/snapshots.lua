local harness = require("harness")
local tecs = require("tecs")
local test, equal, raises = harness.test, harness.equal, harness.raises

local BIG = require("ffi").new("int64_t", 2 ^ 60) + 1
local Position = tecs.newFFIComponent({ name = "Position", fields = { { "x", "float" }, { "y", "float" } } })
local Bag = tecs.newComponent({ name = "Bag", fields = { "items" } })
local Skip = tecs.newTagComponent({ name = "Skip" })

test("nested, shared and circular tables come back, in another world", function()
    local world, shared = tecs.newWorld(), { 1, 2, [0.5] = "\0half", [true] = -math.huge }
    shared.self = shared
    local first, second = world:spawn(Bag({ shared, at = Position(3, 4) }), Position(1, 2)), world:spawn(Bag(shared))
    world:get(second, Bag).inner = Bag({ BIG })
    local other = tecs.newWorld()
    other:spawn(Bag("replaced"))
    other:loadSnapshot(world:saveSnapshot().buffer:tostring())
    local a, b = other:get(first, Bag), other:get(second, Bag)
    assert(a.items[1] == b.items and b.items.self == b.items and b.items ~= shared)
    equal({ b.items[2], b.items[0.5], b.items[true], a.items.at.y }, { 2, "\0half", -math.huge, 4 })
    assert(getmetatable(b.inner) == getmetatable(Bag()) and b.inner.items[1] == BIG)
    equal({ other:get(first, Position).y, other:getStats().entities }, { 2, 2 })
end)

test("a field that cannot be saved is named, unless its entity is left out", function()
    local world = tecs.newWorld()
    local entity = world:spawn(Bag({ { use = print } }), Skip)
    raises("Bag.items[1].use is a function, which cannot be saved", function() world:saveSnapshot() end)
    world:set(entity, Bag(setmetatable({}, {})))
    raises("Bag.items is a table with a metatable", function() world:saveSnapshot() end)
    world:loadSnapshot(world:saveSnapshot({ filterQuery = { exclude = { Skip } } }))
    equal(world:isAlive(entity), false)
    world:spawn(tecs.newFFIComponent({ name = "Raw", fields = { { "address", "void *" } } }))
    raises("address", function() world:saveSnapshot() end)
end)

test("serialize, deserialize and transient", function()
    local Brain = {}
    tecs.newComponent({
        name = "Brain",
        container = Brain,
        fields = { "think" },
        serialize = function(brain) return { answer = brain.think() } end,
        deserialize = function(_, data)
            return Brain(function() return data.answer end)
        end,
    })
    local Cache = tecs.newComponent({ name = "Cache", fields = { "call" }, transient = true })
    local world = tecs.newWorld()
    local entity = world:spawn(Brain(function() return 42 end), Cache(print))
    world:loadSnapshot(world:saveSnapshot())
    equal({ world:get(entity, Brain).think(), world:has(entity, Cache) }, { 42, false })
end)

test("components that have changed since are loaded by their fields' names", function()
    local world = tecs.newWorld()
    local entity = world:spawn(
        tecs.newFFIComponent({ name = "Stats", fields = { { "gone", "int" }, { "level", "int" } } })(1, 7),
        tecs.newComponent({ name = "Pack", fields = { "size" } })(3)
    )
    local snapshot = world:saveSnapshot()
    local Stats = tecs.newFFIComponent({
        name = "Stats",
        fields = { { "level", "double" }, { "luck", "int" } },
        defaults = { 0, 9 },
    })
    local Pack = tecs.newComponent({ name = "Pack", fields = { "size", "colour" }, defaults = { 0, "red" } })
    world = tecs.newWorld()
    world:loadSnapshot(snapshot)
    equal({ world:get(entity, Stats).level, world:get(entity, Stats).luck }, { 7, 9 })
    equal(world:get(entity, Pack), { size = 3, colour = "red" })
end)

test("a load in a system happens at its end, before handlers, callbacks and OnRestore", function()
    local world, log = tecs.newWorld(), {}
    local entity = world:spawn(Bag("saved"))
    world:addSnapshotHandler({
        name = "score",
        save = function() return { 12 } end,
        load = function(_, value) log[#log + 1] = value[1] .. world:get(entity, Bag).items end,
    })
    local snapshot = world:saveSnapshot({ customData = { slot = "a" } })
    world:get(entity, Bag).items = "changed"
    world:observe(0, tecs.builtins.OnRestore, function() log[#log + 1] = "restored" end)
    world:addPlugin(function()
        equal(world:loadSnapshot(snapshot).slot, "a")
        equal(world:get(entity, Bag).items, "changed")
    end)
    equal(log, { "12saved", "restored" })
end)

test("files, and snapshots that are refused", function()
    local world, path = tecs.newWorld(), "saved game é.bin"
    local entity = world:spawn(Bag("kept"))
    local bytes = world:saveSnapshot({ path = path }).buffer:tostring()
    world:clearEntities()
    world:loadSnapshot({ path = path })
    os.remove(path)
    raises(path, function() world:loadSnapshot({ path = path }) end)
    for length = 0, #bytes - 1, 7 do
        raises("world:loadSnapshot", function() world:loadSnapshot(bytes:sub(1, length)) end)
    end
    equal(world:get(entity, Bag).items, "kept")
end)

test("no damaged byte crashes, and a refusal changes nothing", function()
    local world = tecs.newWorld()
    local entity = world:spawn(Bag({ "kept", Position(1, 2) }), Position())
    local bytes, refused = world:saveSnapshot().buffer:tostring(), 0
    for at = 1, #bytes do
        world:loadSnapshot(bytes)
        local damaged = bytes:sub(1, at - 1) .. string.char(255 - bytes:byte(at)) .. bytes:sub(at + 1)
        if not pcall(world.loadSnapshot, world, damaged) then
            refused = refused + 1
            equal(world:get(entity, Bag).items[1], "kept")
        end
    end
    assert(refused > 0)
end)

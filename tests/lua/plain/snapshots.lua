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

test("an observer that is added to each restored entity is called once", function()
    local world, Hit, hits = tecs.newWorld(), tecs.newEvent({ name = "Hit" }), 0
    local function observe(archetype, row)
        world:observe(archetype.entities[row], Hit, function() hits = hits + 1 end)
    end
    world:query({ include = { Bag }, onEntitiesAdded = observe })
    local entity = world:spawn(Bag)
    world:loadSnapshot(world:saveSnapshot())
    world:addPlugin(function() world:loadSnapshot(world:saveSnapshot()) end)
    world:emit(entity, Hit)
    equal(hits, 1)
end)

test("files, and snapshots that are refused", function()
    local world, path = tecs.newWorld(), "saved game é.bin"
    local entity = world:spawn(Bag("kept"))
    local bytes = world:saveSnapshot({ path = path }).buffer:tostring()
    world:clearEntities()
    world:loadSnapshot({ path = path })
    os.remove(path)
    raises(path, function() world:loadSnapshot({ path = path }) end)
    for length = 0, #bytes - 9, 7 do -- without the checksum alone, it is whole
        raises("world:loadSnapshot", function() world:loadSnapshot(bytes:sub(1, length)) end)
    end
    equal(world:get(entity, Bag).items, "kept")
end)

test("any damaged byte is refused, and changes nothing", function()
    local world = tecs.newWorld()
    local entity = world:spawn(Bag({ "kept", Position(1, 2) }), Position())
    local bytes = world:saveSnapshot().buffer:tostring()
    world:get(entity, Bag).items[1] = "later"
    for at = 1, #bytes do
        local damaged = bytes:sub(1, at - 1) .. string.char(255 - bytes:byte(at)) .. bytes:sub(at + 1)
        raises("world:loadSnapshot", function() world:loadSnapshot(damaged) end)
    end
    equal(world:get(entity, Bag).items[1], "later")
end)

test("damage that no checksum reveals gives an error or harmless values", function()
    local world, refused = tecs.newWorld(), 0
    local items = { "text", -1.5, 0 / 0, BIG, true, { Bag(7) }, [Position(1, 2)] = Position(3, 4) }
    local entity = world:spawn(Bag(items), Skip)
    local bytes = world:saveSnapshot({ customData = { items } }).buffer:tostring():sub(1, -9)
    math.randomseed(1)
    for _ = 1, 4000 do
        local at, run = math.random(#bytes - 400, #bytes), math.random(3)
        local noise = string.char(({ 0, 255, 250, math.random(0, 255) })[math.random(4)]):rep(run)
        local damaged = bytes:sub(1, at - 1) .. noise .. bytes:sub(at + run)
        local ok, result = pcall(world.loadSnapshot, world, damaged, { quiet = true })
        refused = refused + (ok and 0 or 1)
        assert(ok or not result:find("attempt to"), result)
        local bag = ok and world:get(entity, Bag)
        for key, value in pairs(bag and type(bag.items) == "table" and bag.items or {}) do
            assert(tostring(key) and tostring(value))
        end
    end
    assert(refused > 1000 and refused < 4000, refused)
end)

test("numbers keep their bits, and a struct may be a key", function()
    local world, numbers = tecs.newWorld(), { 0, 1, -1, 2 ^ 28 - 1, 2 ^ 28, 2 ^ 32 + 1, 2 ^ 53, 0.1, 1e308, 5e-324 }
    local data = { numbers, -1 / math.huge, 0 / 0, -BIG, { [Position(1, 2)] = Position(3, 4) }, false }
    data = world:loadSnapshot(world:saveSnapshot({ customData = data }))
    equal({ data[1], 1 / data[2], data[6] }, { numbers, -math.huge, false })
    assert(data[3] ~= data[3] and data[4] == -BIG)
    local key, value = next(data[5])
    equal({ key.y, value.y, type(key), next(data[5], key) }, { 2, 4, "cdata" })
end)

test("a table may be 200,000 deep", function()
    local world, first = tecs.newWorld(), {}
    local last = first
    for depth = 1, 200000 do
        last.next = { depth = depth }
        last = last.next
    end
    local entity = world:batchSpawn(1, { Bag(first) })
    world:loadSnapshot(world:saveSnapshot())
    last = world:get(entity, Bag).items
    while last.next do
        last = last.next
    end
    equal(last.depth, 200000)
    last.call = print
    raises("Bag....next.next.next.next.next.next.next.call is a function", function() world:saveSnapshot() end)
end)

test("a save that the disk has no room for leaves the old file", function()
    local ffi, world, path = require("ffi"), tecs.newWorld(), "full disk.bin"
    ffi.cdef("int getrlimit(int, uint64_t *); int setrlimit(int, const uint64_t *); void *signal(int, intptr_t);")
    local FILE_SIZE, SIGXFSZ, limits = 1, 25, ffi.new("uint64_t[2]")
    local entity = world:spawn(Bag("old"))
    world:saveSnapshot({ path = path })
    world:set(entity, Bag(("new"):rep(10000)))
    ffi.C.signal(SIGXFSZ, 1)
    ffi.C.getrlimit(FILE_SIZE, limits)
    ffi.C.setrlimit(FILE_SIZE, ffi.new("uint64_t[2]", 4096, limits[1]))
    local saved, failure = pcall(world.saveSnapshot, world, { path = path })
    ffi.C.setrlimit(FILE_SIZE, limits)
    assert(not saved and failure:find(path .. ": File too large", 1, true), failure)
    world:loadSnapshot({ path = path })
    os.remove(path)
    equal(world:get(entity, Bag).items, "old")
end)

test("a file and the buffer hold the same bytes, and a buffer may be used again", function()
    local world, path = tecs.newWorld(), "same.bin"
    local buffer = world:saveSnapshot().buffer
    world:spawn(Bag("more"))
    assert(world:saveSnapshot({ path = path, buffer = buffer }).buffer == buffer)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    os.remove(path)
    equal({ buffer:tostring(), #buffer }, { bytes, #bytes })
end)

test("a NaN in a snapshot stays a number, whatever its bits", function()
    local Wide = tecs.newFFIComponent({ name = "Wide", fields = { { "at", Position }, { "x", "double[2]" } } })
    local world = tecs.newWorld()
    local entity = world:spawn(Wide({ 0, 1.5 }, { 0, 1.5 }))
    local bytes = world:saveSnapshot().buffer:tostring():sub(1, -9)
    world:loadSnapshot((bytes:gsub("%z%z\192%?", "\9\9\237\255"):gsub("%z%z\248%?", "\9\9\253\255")))
    local wide = world:get(entity, Wide)
    equal({ tostring(wide.at.y), tostring(wide.x[1]) }, { "nan", "nan" })
end)

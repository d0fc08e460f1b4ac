-- A plugin that runs again, as under `tecs dev`.
package.loaded.tecsdev = true
local harness = require("harness")
local replug = require("tecs.world.replug")
local tecs = require("tecs")
local test, equal = harness.test, harness.equal

test("components keep their tables and their data, by the names of their fields", function()
    local world, Stats, Bag, entity = tecs.newWorld(), {}, {}, nil
    local function plugin(version, structFields, defaults)
        return function()
            local container = { version = function() return version end }
            Stats[version] = tecs.newFFIComponent({ name = "Stats", fields = structFields })
            Bag[version] =
                tecs.newComponent({ name = "Bag", container = container, fields = { "a", "b" }, defaults = defaults })
            entity = world:spawn(Stats[version].new({ level = version }), container())
        end
    end
    replug(world, plugin(1, { { "level", "int" } }, { 1 }))
    equal(replug(world, plugin(2, { { "luck", "float" }, { "level", "double" } }, { 5, 6 })), true)
    assert(Stats[1] == Stats[2] and Bag[1] == Bag[2])
    equal({ world:getStats().entities, world:get(entity, Stats[1]).level, Stats[1](0.5).luck }, { 1, 1, 0.5 })
    equal({ world:get(entity, Bag[1]), world:get(entity, Bag[1]).version() }, { { a = 1, b = 6 }, 2 })
end)

test("a renamed field keeps its value", function()
    local world, Pack, Place, entity = tecs.newWorld(), nil, nil, nil
    local function plugin(name, formerFields)
        return function()
            Pack = tecs.newComponent({ name = "Pack", fields = { name }, formerFields = formerFields })
            Place = tecs.newFFIComponent({ name = "Place", fields = { { name, "int" } }, formerFields = formerFields })
            entity = world:spawn(Pack, Place)
        end
    end
    replug(world, plugin("n"))
    world:getMut(entity, Pack).n, world:getMut(entity, Place).n = 5, 6
    replug(world, plugin("count", { count = "n" }))
    equal({ world:get(entity, Pack), world:get(entity, Place).count }, { { count = 5 }, 6 })
end)

test("declaring the same fields again takes no new C types, and takes the new defaults", function()
    local ffi, world = require("ffi"), tecs.newWorld()
    local function declare(default)
        tecs.newComponent({ name = "Notes" })
        tecs.newScalarComponent({ name = "Speed", kind = "number" })
        return tecs.newFFIComponent({ name = "Same", fields = { { "x", "float" } }, defaults = { default } })
    end
    local function typesSoFar() return tonumber(ffi.typeof("struct {}")) end
    local entity = world:spawn(declare(0)(7))
    local before = typesSoFar()
    for default = 1, 200 do
        world:set(world:spawn(declare(default)), declare(default)(default))
    end
    local Same = declare(3)
    equal({ world:get(entity, Same).x, world:get(world:spawn(Same), Same).x }, { 7, 3 })
    assert(typesSoFar() - before < 20, typesSoFar() - before)
end)

test("resources keep what the game has changed, and take the edits to the rest", function()
    local world, keys, seen = tecs.newWorld(), {}, nil
    local function plugin(number)
        return function()
            keys[number] = tecs.newKey()
            world.resources[keys[number]] = { score = number, speed = number, ["new" .. number] = true }
            world.resources.lives, world.resources.gravity = number, number
            seen = world.resources[keys[number]]
        end
    end
    replug(world, plugin(1))
    local first = seen
    first.score, world.resources.lives = 40, 0
    replug(world, plugin(2))
    assert(keys[1] == keys[2] and seen == first)
    equal(world.resources, { [keys[1]] = { score = 40, speed = 2, new2 = true }, lives = 0, gravity = 2 })
end)

test("systems, observers and queries replace their forerunners, and leave nothing behind", function()
    local world, log, query, Ping = tecs.newWorld(), {}, nil, nil
    local function plugin(word)
        local function logs() log[#log + 1] = word end
        return function()
            Ping = tecs.newEvent({})
            query = world:query({ include = { tecs.ecs.Name } })
            world:query({ include = { tecs.ecs.Name }, exclude = { tecs.ecs.Key }, onEntitiesAdded = logs })
            world:addSystem({ phase = tecs.phases.Update, run = logs })
            world:observe(0, Ping, logs)
        end
    end
    replug(world, plugin("old"))
    local FirstPing = Ping
    for _ = 1, 50 do
        query = nil
        collectgarbage()
        replug(world, plugin("new"))
        world:compact()
    end
    world:spawn(tecs.ecs.Name("a"))
    world:update(0)
    world:emit(0, FirstPing)
    local scripts = 0
    for _ in pairs(world._callbacks) do
        scripts = scripts + 1
    end
    equal({ log, query:count(), scripts }, { { "new", "new", "new" }, 1, 3 })
end)

test("a plugin that fails removes nothing, and one that cannot run again says why", function()
    local world, runs = tecs.newWorld(), 0
    local function addCounter()
        world:addSystem({ phase = tecs.phases.Update, run = function() runs = runs + 1 end })
    end
    replug(world, function()
        addCounter()
        world:addSystem({ phase = tecs.phases.Startup, run = addCounter })
    end)
    assert(select(2, pcall(replug, world, function() error("a fault") end)):find("a fault"))
    world:update(0)
    equal(runs, 1)
    world:startup()
    equal({ replug(world, addCounter) }, { false, "a Startup system adds a system" })
end)

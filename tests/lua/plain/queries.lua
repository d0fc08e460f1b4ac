local harness = require("harness")
local tecs = require("tecs")
local test, equal = harness.test, harness.equal

local Position = tecs.newFFIComponent({ name = "Position", fields = { { "x", "float" }, { "y", "float" } } })
local Note = tecs.newComponent({ name = "Note", fields = { "text" } })
local Red, Blue = tecs.newTagComponent({ name = "Red" }), tecs.newTagComponent({ name = "Blue", sparse = true })

local function xs(query)
    local found = {}
    for archetype, count in query:iter() do
        for row = 1, count do
            found[#found + 1] = archetype:read(Position)[row].x
        end
    end
    table.sort(found)
    return found
end

local function populated()
    local world = tecs.newWorld()
    local ids = { world:spawn(Position(1)), world:spawn(Position(2), Red), world:spawn(Position(3), Blue, Note("c")) }
    world:spawn(Position(4), tecs.builtins.Disabled)
    return world, ids
end

test("include, exclude, includeAny and Disabled", function()
    local world = populated()
    equal(xs(world:query({ include = { Position } })), { 1, 2, 3 })
    equal(xs(world:query({ include = { Position }, exclude = { Red } })), { 1, 3 })
    equal(xs(world:query({ includeAny = { Red, Blue } })), { 2, 3 })
    equal(xs(world:query({ include = { tecs.builtins.Disabled } })), { 4 })
end)

test("rows count from 1, entities are numbers, and a table column can be assigned", function()
    local world, ids = populated()
    for archetype, count, entities in world:query({ include = { Note } }):iter() do
        local notes = archetype:get(Note)
        equal(
            { count, entities[0], #entities, entities[1], archetype.entities[1], entities[2] },
            { 1, 1, 1, ids[3], ids[3] }
        )
        equal({ notes[0], notes[1].text, notes[2], #notes }, { nil, "c", nil, 1 })
        notes[1] = Note("d")
        archetype:set(1, Position(7))
    end
    equal({ world:get(ids[3], Note).text, world:get(ids[3], Position).x }, { "d", 7 })
end)

test("get counts as a change, and read does not", function()
    local world, ids = populated()
    local changed = world:query({ include = { Position }, changed = { Position } })
    local red = world:query({ include = { Red } })
    equal({ xs(changed), xs(changed), xs(red), xs(changed) }, { { 1, 2, 3 }, {}, { 2 }, {} })
    for archetype in red:iter() do
        archetype:get(Position)
    end
    world:getMut(ids[1], Position)
    world:get(ids[3], Position)
    equal(xs(changed), { 1, 2 })
end)

test("in a loop, changes show by id at once and in queries at its end", function()
    local world = populated()
    local query = world:query({ include = { Position } })
    for archetype, _, entities in query:iter() do
        local positions = archetype:get(Position)
        equal(world:get(world:spawn(Position(10)), Position).x, 10)
        world:despawn(entities[1])
        equal({ query:count(), xs(query), positions[1].x < 4 }, { 3, { 1, 2, 3 }, true })
    end
    equal(xs(query), { 10, 10, 10 })
end)

test("a loop may be left by break, return or an error, in a system or outside", function()
    local world = populated()
    local query = world:query({ include = { Position } })
    local ways = {
        function()
            for _ in query:iter() do
                for _ in query:iter() do -- luacheck: ignore
                    break
                end
                if world:spawn(Position()) then
                    break
                end
            end
        end,
        function()
            for _ in query:iter() do -- luacheck: ignore
                return world:spawn(Position())
            end
        end,
        function()
            pcall(function()
                for _ in query:iter() do
                    error(world:spawn(Position()))
                end
            end)
        end,
        function()
            coroutine.wrap(function()
                for _ in query:iter() do
                    coroutine.yield(world:spawn(Position()))
                end
            end)()
        end,
    }
    for index, leave in ipairs(ways) do
        leave()
        equal(query:count(), 2 + 2 * index)
        world:addPlugin(leave)
        equal(query:count(), 3 + 2 * index)
    end
end)

test("callbacks get the rows that come and go", function()
    local world, log = tecs.newWorld(), {}
    local function logger(word)
        return function(archetype, first, last, count)
            equal(count, last - first + 1)
            for row = first, last do
                log[#log + 1] = word .. archetype:get(Note)[row].text
            end
        end
    end
    local query = world:query({ include = { Note }, onEntitiesAdded = logger("+"), onEntitiesRemoved = logger("-") })
    local entity = world:spawn(Note("a"))
    world:set(entity, Red)
    for _ in query:iter() do -- luacheck: ignore
        break
    end
    world:despawn(entity)
    equal(log, { "+a", "-a" })
    query:destroy()
    world:spawn(Note("b"))
    equal(log, { "+a", "-a" })
end)

test("batches", function()
    local world = tecs.newWorld()
    local first, ids = world:batchSpawn(3, { Position(0, 6), Note, Red }, function(archetype, from, to)
        for row = from, to do
            archetype:get(Position)[row].x, archetype:get(Note)[row].text = row, "n" .. row
        end
    end)
    local red = world:query({ include = { Red } })
    equal(
        { ids, xs(red), world:get(first + 2, Note).text, world:get(first, Position).y },
        { nil, { 1, 2, 3 }, "n3", 6 }
    )
    world:batchSet(red, Position(9))
    world:batchSet(red, Note("same"))
    equal({ xs(red), world:get(first + 1, Note).text }, { { 9, 9, 9 }, "same" })
    assert(world:get(first, Note) ~= world:get(first + 1, Note))
    world:batchRemove(red, Note)
    equal(world:has(first, Note), false)
    world:batchDespawn(red)
    equal(world:getStats().entities, 0)
end)

test("bundles", function()
    local world = tecs.newWorld()
    world:newBundle(
        "Sign",
        { required = { Position }, with = { [Red] = true, [Note] = function() return Note("hi") end } }
    )
    local entity = world:spawnBundle("Sign", Position(4))
    equal({ world:get(entity, Position).x, world:has(entity, Red), world:get(entity, Note).text }, { 4, true, "hi" })
end)

test("queries that are made every frame do not pile up", function()
    local world = populated()
    world:addSystem({
        phase = tecs.phases.Update,
        run = function() equal(world:query({ include = { Red } }):count(), 1) end,
    })
    for frame = 1, 600 do
        world:update(0)
        collectgarbage(frame % 50 == 0 and "collect" or "count")
    end
    local waiting = 0
    for _ in pairs(world._sweeps) do
        waiting = waiting + 1
    end
    assert(waiting < 100, waiting)
end)

test("relationships", function()
    local world, ChildOf = tecs.newWorld(), tecs.builtins.ChildOf
    local Likes = tecs.newFFIRelationship({ name = "Likes", fields = { { "much", "float" } }, defaults = { 2 } })
    local Owes = tecs.newRelationship({ name = "Owes", fields = { "what" } })
    local ann, bob = world:spawn(), world:spawn()
    local cat = world:spawn(Likes(ann), Likes(bob, 5), Owes(ann, "fish"), Owes(bob, "milk"), ChildOf(ann))
    local flea = world:spawn(ChildOf(cat))
    equal({ world:getTargets(cat, Likes), world:getSources(bob, Owes) }, { { ann, bob }, { cat } })
    equal(
        { world:get(cat, Likes).much, world:get(cat, Likes(bob)).much, world:get(cat, Owes(bob)).what },
        { 2, 5, "milk" }
    )
    world:remove(cat, Likes(ann))
    equal({ world:has(cat, Likes(ann)), world:getFirstRelationship(cat, Likes).target }, { false, bob })

    local down, up = {}, {}
    for depth, entity in world:traverse(ann, ChildOf) do
        down[entity] = depth
    end
    world:walkUp(flea, ChildOf, function(ancestor, depth) up[depth] = ancestor end)
    equal({ down, up }, { { [cat] = 0, [flea] = 1 }, { cat, ann } })
    world:despawn(ann)
    equal({ world:isAlive(flea), world:isAlive(bob) }, { false, true })
end)

test("a batch gets none of the values of the one before it, or of one that its fill spawns", function()
    local world = tecs.newWorld()
    local function fillWith(x, meanwhile)
        return function(batch, from, to)
            local positions = batch:get(Position)
            for row = from, to, 2 do
                positions[row].x = x
            end
            return meanwhile and meanwhile()
        end
    end
    world:batchSpawn(7, { Position(1) }, fillWith(2))
    world:batchSpawn(3, { Position(3), Red }, fillWith(4, function()
        world:batchSpawn(2, { Position(5), Red }, fillWith(6))
    end))
    world:batchSpawn(2, { Position(7), Red }, function()
        world:spawn(Position(8), Red)
    end)
    local found = xs(world:query({ include = { Red } }))
    table.sort(found)
    equal(found, { 3, 4, 4, 5, 6, 7, 7, 8 })
end)

test("a batch lists its ids where they do not follow one another", function()
    local world = tecs.newWorld()
    local first = world:batchSpawn(5, { Position })
    world:despawn(first + 3)
    world:despawn(first)
    local none, ids = world:batchSpawn(4, { Position }, function(batch, from, to)
        for row = from, to do
            batch:get(Position)[row].x = row
        end
    end)
    equal({ none, #ids }, { nil, 4 })
    for row, entity in ipairs(ids) do
        equal(world:get(entity, Position).x, row)
    end
    equal({ world:batchSpawn(0, { Position, Note }) }, { nil, {} })
end)

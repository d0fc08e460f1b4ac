-- What `tecs dev` adds: a stale view, or an index out of range, is an error at the game's line.
local harness = require("harness")
local tecs = require("tecs")
require("tecs.checked")
local test, equal, raises = harness.test, harness.equal, harness.raises
local ecs, gfx = tecs.ecs, tecs.gfx

local Point = tecs.newFFIComponent({
    name = "Point",
    fields = { { "x", "float" }, { "y", "float" } },
    metatable = {
        __index = { sum = function(self) return self.x + self.y end },
        __mul = function(a, b) return a.x * b.x + a.y * b.y end,
    },
})
local Path = tecs.newFFIComponent({ name = "Path", fields = { { "start", Point }, { "steps", "int[3]" } } })
local Note = tecs.newComponent({ name = "Note", fields = { "text" } })
local Speed = tecs.newScalarComponent({ name = "Speed", kind = "number" })
local Likes = tecs.newFFIRelationship({ name = "Likes", fields = { { "much", "float" } } })

local function populated()
    local world = tecs.newWorld()
    local other = world:spawn()
    local entity = world:spawn(Point(1, 2), Path, Note("a"), Speed(3), gfx.Text("b"), ecs.Name("c"), Likes(other, 4))
    return world, entity, world:query({ include = { Point } }), other
end

test("whatever a system keeps is refused in the next", function()
    local world, entity, query, other = populated()
    local uses
    world:addPlugin(function()
        local point, text = world:get(entity, Point), world:getMut(entity, gfx.Text)
        local link, path = world:get(entity, Likes(other)), world:get(entity, Path)
        local start, steps = path.start, path.steps
        for archetype, _, entities in query:iter() do -- luacheck: ignore 512
            local points, speeds, notes = archetype:get(Point), archetype:read(Speed), archetype:get(Note)
            local names, row = archetype:get(ecs.Name), points[1]
            uses = {
                function() return point.x + 0 end,
                function() point.x = 1 end,
                function() text.text = text.text end,
                function() link.much = 1 end,
                function() start.x = 1 end,
                function() steps[0] = 1 end,
                function() points[1].y = 2 end,
                function() row.y = 2 end,
                function() speeds[1] = 3 end,
                function() notes[1].text = "a" end,
                function() names[1] = "c" end,
                function() world:isAlive(entities[1]) end,
                function() world:set(other, point) end,
                function() gfx.measureText(text) end,
            }
            break
        end
        world:batchSpawn(1000, { Point, Path })
        world:despawn(entity)
        for _, use in ipairs(uses) do
            use()
        end
    end)
    world:addPlugin(function()
        for _, use in ipairs(uses) do
            raises("was kept after its system or loop ended", use)
        end
    end)
end)

test("outside systems a view lasts until its entity moves, and a column until its loop ends", function()
    local world, entity, query, other = populated()
    local point, link, points = world:get(entity, Point), world:get(entity, Likes), nil
    world:update(0)
    equal({ point.y, link.much }, { 2, 4 })
    for archetype in query:iter() do
        points = archetype:get(Point)
        world:remove(entity, Point)
        equal(points[1].x, 1)
    end
    raises("was kept after", function() equal(points[1].x, 1) end)
    raises("this Point has moved or gone", function() point.x = 0 end)
    world:despawn(other)
    raises("this Likes has moved or gone", function() link.much = 0 end)
    local text = world:get(entity, gfx.Text)
    world:destroy()
    raises("the world has been destroyed", function() text.size = 0 end)
end)

test("an index out of range", function()
    local world, entity, query = populated()
    for archetype in query:iter() do
        for _, row in ipairs({ 0, 2, 1.5, 0 / 0, "x" }) do
            raises("an index of the column must be a whole number from 1 to 1", function()
                archetype:get(Point)[row].x = 1
            end)
            raises("from 1 to 1", function() archetype:get(Speed)[row] = 1 end)
        end
    end
    raises("Path.steps must be a whole number from 0 to 2", function() world:get(entity, Path).steps[3] = 1 end)
    raises("a Point is one value", function() world:get(entity, Point)[1].x = 1 end)
    world:batchSpawn(2, { Point }, function(batch)
        raises("from 1 to 2, not 3", function() batch:get(Point)[3].x = 1 end)
    end)
end)

test("a view does all that a raw one does", function()
    local world, entity, query, other = populated()
    local point = world:get(entity, Point)
    equal({ point:sum(), point * Point(1, 1), point == world:get(entity, Point) }, { 3, 3, true })
    world:getMut(entity, Path).start = point[0]
    world:set(other, world:get(entity, Path))
    equal({ world:get(other, Path).start.y, Path(point).start:sum() }, { 2, 3 })
    raises("cannot convert 'string' to 'float'", function() point.x = "1" end)
    for archetype in query:iter() do
        local points = archetype:get(Point)
        points[1] = Point(5, 6)
        equal(require("ffi").cast("float *", points + 1)[1], 6)
    end
    equal(world:loadSnapshot(world:saveSnapshot({ customData = { point } }))[1].y, 6)
end)

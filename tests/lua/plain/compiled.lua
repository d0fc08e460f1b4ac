-- The hot paths stay compiled: once warm, each loop runs without a trace being abandoned for something that LuaJIT
-- cannot compile, and those that need no memory allocate none, which the interpreter would.
local harness = require("harness")
local tecs = require("tecs")
local input = require("tecs2d.input")
local errors, funcinfo = require("jit.vmdef").traceerr, require("jit.util").funcinfo

local XY = { { "x", "float" }, { "y", "float" } }
local Position = tecs.newFFIComponent({ name = "Position", fields = XY })
local Velocity = tecs.newFFIComponent({ name = "Velocity", fields = XY })
local Note, Tag = tecs.newComponent({ name = "Note", fields = { "x" } }), tecs.newTagComponent({ name = "Tag" })
local Transform2D, gfx = tecs.ecs.Transform2D, tecs.gfx
local COUNT = 20000

local world, ids = tecs.newWorld(), {}
local query = world:query({ include = { Position, Note } })
local map = tecs.tiled.load(os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/assets/room.tmx")
tecs.tiled.spawn(world, map, { collision = true })
input.install(world)
for index = 1, COUNT do
    ids[index] = world:spawn(Position(), Note(index), tecs.collision.Body2D(2, 2))
end

-- LuaJIT may try code that runs once, by chance. A hot path that it cannot compile is tried again and again.
local function abandoned(loop)
    local counts, places = {}, {}
    local function onTrace(what, _, call, at, code)
        local reason = what == "abort" and type(code) == "number" and errors[code] or ""
        if reason:find("NYI") or reason:find("bad argument") then
            local place = ("%s at %s"):format(reason, funcinfo(call, at).loc)
            counts[place] = (counts[place] or 0) + 1
            places[#places + 1] = counts[place] == 4 and place or nil
        end
    end
    jit.flush()
    jit.attach(onTrace, "trace")
    loop()
    jit.attach(onTrace)
    return places
end

local function bytesEach(loop)
    collectgarbage()
    collectgarbage("stop")
    local before = collectgarbage("count")
    loop()
    local bytes = (collectgarbage("count") - before) * 1024 / COUNT
    collectgarbage("restart")
    return bytes
end

local function staysCompiled(name, loop)
    harness.test(name, function()
        harness.equal(abandoned(loop), {})
        loop()
        local bytes = bytesEach(loop)
        assert(bytes < 2, bytes .. " bytes each time round")
    end)
end

staysCompiled("spawn and despawn", function()
    for index = 1, COUNT do
        world:despawn(world:spawn(Position(index, 1), Velocity(1, 2)))
    end
end)

staysCompiled("spawn with many of the engine's components", function()
    for index = 1, COUNT do
        world:despawn(world:spawn(Transform2D(index, 1), gfx.Sprite(1), gfx.Tint(1, 0, 0), Velocity(1, 2), Tag))
    end
end)

staysCompiled("get, getMut, has, set and remove", function()
    for index = 1, COUNT do
        local entity = ids[index]
        world:getMut(entity, Position).x = world:get(entity, Note).x
        world:set(entity, Velocity(world:get(entity, Position).x, world:has(entity, Tag) and 1 or 0))
        world:remove(entity, Velocity)
    end
end)

staysCompiled("columns of structs, of tables and of entities", function()
    for archetype, count, entities in query:iter() do
        local positions, notes = archetype:get(Position), archetype:read(Note)
        for row = 1, count do
            positions[row].x = notes[row].x + entities[row]
        end
    end
end)

staysCompiled("input and collision", function()
    for index = 1, COUNT do
        local at, body = world:getMut(ids[index], Transform2D), world:getMut(ids[index], tecs.collision.Body2D)
        at.z = input.isKeyDown("w") and input.mouseX or 0
        tecs.collision.moveAndSlide(world, at, body, 0, 0.5)
    end
end)

staysCompiled("reading tiles", function()
    for index = 1, COUNT do
        ids[0] = tecs.tiled.getTile(map, 1, index % 6, 3).id
    end
end)

harness.test("a loop that despawns is compiled though an observer is called in it", function()
    local observed, seen, stuck = tecs.newWorld(), 0, false
    observed:observe(0, tecs.ecs.OnDespawn, function()
        seen = seen + 1
    end)
    local function onTrace(what, _, call, at, code)
        local atLoop = what == "abort" and type(code) == "number" and errors[code]:find("inner loop")
        if atLoop and funcinfo(call, at).loc:find("hostcalls.lua") then
            stuck = true
        end
    end
    jit.flush()
    jit.attach(onTrace, "trace")
    for index = 1, COUNT do
        observed:despawn(observed:spawn(Position(index, 1)))
    end
    jit.attach(onTrace)
    harness.equal({ stuck, seen }, { false, COUNT })
end)

harness.test("a wide spawn with a table stays compiled, whether the table gets a new number or a freed one", function()
    local wide, note = tecs.newWorld(), Note(1)
    local function loop()
        for index = 1, COUNT do
            local x, y = math.random(), math.random()
            local at, shape = Transform2D(x, y, 0, 1, x * y), gfx.Rectangle(x + 1, y + 1)
            wide:despawn(wide:spawn(at, shape, Position(x * 2, index), Velocity(y * 2, x - y), note))
        end
    end
    loop()
    local bytes = bytesEach(loop)
    assert(bytes < 20, bytes .. " bytes each time round")
end)

-- Each mistake is an error at the caller's line, and names what is wrong.
local harness = require("harness")
local tecs = require("tecs")
local tecs2d = require("tecs2d")

local Position = tecs.newFFIComponent({ name = "Position", fields = { { "x", "float" }, { "y", "float" } } })
local Note = tecs.newComponent({ name = "Note", fields = { "text" } })
local world, Update, gfx = tecs.newWorld(), tecs.phases.Update, tecs.gfx
local alive, dead = world:spawn(Position, tecs.builtins.Key("one")), world:spawn()
local query, destroyed, nothing = world:query({ include = { Position } }), tecs.newWorld(), function() end
local image = gfx.images.upload({ name = "dot", width = 1, height = 1, pixels = "rgba" })
world:despawn(dead)
destroyed:destroy()

for _, mistake in ipairs({
    { 'Position.x must be a number, not the string "1"', function() Position("1") end },
    { "Position takes at most 2 values", function() Position(1, 2, 3) end },
    { "Position has no key 'z'", function() Position.new({ z = 1 }) end },
    { "Position has no field 'z'", function() world:get(alive, Position).z = 1 end },
    { "Note has no key 'txt'", function() Note.new({ txt = 1 }) end },
    { "Transform2D.layer must be 1 or more", function() tecs.ecs.Transform2D(0, 0, 0, 0) end },
    { "argument 2 must be a component or a tag, not nil", function() world:spawn(Position, nil) end },
    { "argument 1 must be a component or a tag, not a table", function() world:spawn({ x = 1 }) end },
    { "argument 1 must be a component or a tag, not a cdata", function() world:spawn(require("ffi").new("int")) end },
    { "TTL.remaining must be above 0", function() tecs.ecs.TTL(0) end },
    { "call methods with a colon", function() world.spawn(Position()) end },
    { "call methods with a colon", function() world.update(0.1) end },
    { "call methods with a colon", function() world.get(alive, Position) end },
    { "has been destroyed", function() destroyed:spawn() end },
    { "Entity ID not found: " .. dead, function() world:set(dead, Position()) end },
    { "must be an entity, not nil", function() world:get(nil, Position) end },
    { "must be an entity, not the string", function() world:despawn("1") end },
    { "must be a component type, not a Note", function() world:get(alive, Note()) end },
    { "Position is no scalar", function() world:set(alive, Position, 1) end },
    { "one", function() world:spawn(tecs.builtins.Key("one")) end },
    { "has no key 'includes'", function() world:query({ includes = { Position } }) end },
    { "item 2 is nil", function() world:query({ include = { Position, nil, Note } }) end },
    { "must be a table, not the type Position", function() world:query({ include = Position }) end },
    { "needs a query", function() query.iter() end },
    { "has no phase 'Updat'", function() world:addSystem({ phase = tecs.phases.Updat, run = nothing }) end },
    { "'phase' must be a phase", function() world:addSystem({ phase = "Update", run = nothing }) end },
    { "'Mine' has not been registered", function() world:runPhase({ name = "Mine" }) end },
    { "'run' must be a function, not nil", function() world:addSystem({ phase = Update }) end },
    { "ttl", function() world:addSystem({ name = "ttl", phase = Update, run = nothing }) end },
    { "absent", function() world:removeSystem("absent") end },
    { "'dt' must be a number, not nil", function() world:update() end },
    { "must be an event type", function() world:observe(0, nil, nothing) end },
    { "Nowhere", function() world:pushState("Nowhere") end },
    { "must be one of", function() world:createState("S", { onExit = "explode" }) end },
    { "'name' must be a string", function() tecs.newComponent({}) end },
    { "has no key 'field'", function() tecs.newComponent({ name = "A", field = {} }) end },
    {
        "cannot be of the type 'flaot'",
        function() tecs.newFFIComponent({ name = "A", fields = { { "x", "flaot" } } }) end,
    },
    { "a word of C", function() tecs.newFFIComponent({ name = "A", fields = { { "long", "int" } } }) end },
    { "has no key 'timeStep'", function() tecs.newWorld({ timeStep = 1 }) end },
    { "timestep", function() tecs.newWorld({ timestep = -1 }) end },
    { "'pixels' has 3 bytes", function() gfx.images.upload({ name = "a", width = 1, height = 1, pixels = "rgb" }) end },
    { "absent.png", function() gfx.images.load("absent.png") end },
    { "absent.png", function() gfx.images.load("absent.png", "hero") end },
    { "tecs.gfx.images.unload", function() gfx.images.unload("dot") end },
    { "tecs.gfx.sheets.unload", function() gfx.sheets.unload({}) end },
    { "TileChunk.tileset must be an image", function() gfx.TileChunk({ columns = 4 }) end },
    { "TileChunk.columns must be 1 or more", function() gfx.TileChunk({ tileset = image, columns = 0 }) end },
    { "from 1 to 256, not 257", function() gfx.TileChunk({ tileset = image, tiles = { [257] = 1 } }) end },
    { "each of TileChunk.tiles", function() gfx.TileChunk({ tileset = image, tiles = { 1.5 } }) end },
    { "Blend.mode must be one of", function() gfx.Blend("plus") end },
    { "absent.tmx", function() tecs.tiled.load("absent.tmx") end },
    { "what tecs.tiled.load returned", function() tecs.tiled.spawn(world, "town.tmx") end },
    { "'game' must be a function, not nil", function() tecs2d.run({ fps = 60 }) end },
    { "has no key 'FPS'", function() tecs2d.run({ game = nothing, FPS = 60 }) end },
    { "fps", function() tecs2d.run({ game = nothing, fps = -1 }) end },
    { "has no key 'virtualheight'", function() tecs2d.run({ game = nothing, render = { virtualheight = 1 } }) end },
    { "one of deferred, none", function() tecs2d.run({ game = nothing, render = { lightingMode = "forward" } }) end },
    { "from 1 to 16, not 17", function() tecs2d.run({ game = nothing, render = { layers = { [17] = {} } } }) end },
    {
        "layers[2]: 'space'",
        function() tecs2d.run({ game = nothing, render = { layers = { [2] = { space = "hud" } } } }) end,
    },
    { "has no key 'stamp'", function() tecs2d.run({ game = nothing, hotReload = { stamp = "x" } }) end },
    { "needs a game of tecs2d.run", function() tecs2d.input.isKeyDown("w") end },
}) do
    harness.test(mistake[1], function() harness.raises(mistake[1], mistake[2]) end)
end

harness.test("an archetype or a loop that is kept too long", function()
    local kept, step, loop
    for archetype in query:iter() do
        kept = archetype
    end
    harness.raises("loop is over", function() kept:get(Position) end)
    world:addPlugin(function()
        step, loop = query:iter()
        kept = step(loop)
    end)
    harness.raises("loop is over", function() kept:get(Position) end)
    world:addPlugin(function()
        step, loop = query:iter()
    end)
    harness.raises("cannot go on", function() step(loop) end)
end)

harness.test("the world has come through unharmed", function()
    world:update(1)
    harness.equal({ query:count(), world:getStats().entities }, { 1, 1 })
end)

harness.test("a loop goes on safely whatever is pulled from under it", function()
    for _, upset in ipairs({ "destroy", "clearEntities", "compact", "loadSnapshot" }) do
        local other, visited = tecs.newWorld(), 0
        local all, snapshot = other:query({ include = { Position } }), other:saveSnapshot()
        other:spawn(Position(1))
        other:spawn(Position(2), Note)
        for archetype in all:iter() do
            local target = upset == "destroy" and all or other
            pcall(target[upset], target, snapshot)
            harness.raises("the world is in use", function() other:destroy() end)
            visited = visited + archetype:get(Position)[1].x
        end
        assert(visited >= 1, upset)
    end
end)

harness.test("what was got from a world that is destroyed", function()
    local other, notes, ids = tecs.newWorld(), nil, nil
    other:spawn(Note)
    for archetype, _, entities in other:query({ include = { Note } }):iter() do -- luacheck: ignore 512
        notes, ids = archetype:get(Note), entities
        break
    end
    other:destroy()
    harness.raises("was kept after", function() harness.equal(notes[1], nil) end)
    harness.equal(ids[1], nil)
end)

-- Good and wrong values for abuse.lua.
local ffi = require("ffi")
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local ecs, gfx, tiled, collision = tecs.ecs, tecs.gfx, tecs.tiled, tecs.collision

local specimens = { NOTHING = {} }

local ROOT = (love and "../../../" or os.getenv("TECS_SOURCE_DIR") .. "/")
local ROOM, HERO = ROOT .. "tests/lua/assets/room.tmx", ROOT .. "examples/demo/assets/hero"
local FONT, GLSL = os.getenv("TECS_FONT"), "void material(inout Surface surface) {}"

local Position = tecs.newFFIComponent({ name = "Position", fields = { { "x", "float" }, { "tags", "int[2]" } } })
local Note = tecs.newComponent({ name = "Note", fields = { "text" } })
local Label = tecs.newScalarComponent({ name = "Label", kind = "string", sparse = true })
local Owes = tecs.newRelationship({ name = "Owes", fields = { "sum" } })
local callbackOfInit
local Alive = tecs.newComponent({
    name = "Alive",
    init = function() callbackOfInit() end,
    serialize = function() return callbackOfInit() end,
    deserialize = function() return callbackOfInit() end,
})

local shared, serial = setmetatable({ [gfx.PIPELINE] = true }, { __mode = "k" }), 0
for _, phase in pairs(tecs.phases) do
    shared[phase] = true
end

function specimens.isShared(value) return shared[value] end

local function fresh()
    serial = serial + 1
    return "Name" .. serial
end

-- A world, and all that can be got from one.
local function furnish(world, callback)
    local things = { world = world, query = world:query({ include = { Position } }), map = tiled.load(ROOM) }
    things.pipeline = world.resources[gfx.PIPELINE] or gfx.newPipeline({ world = world })
    things.camera, things.worldShader = things.pipeline:getCamera(), things.pipeline:worldShader()
    things.bundle = world:newBundle("bundle", { with = { [Position] = true } })
    things.root = tiled.spawn(world, things.map, { collision = true })
    things.entity = world:spawn(Position, Note(""), Label("a"), Alive, ecs.Key("a"), collision.Hitbox2D(4, 4))
    world:set(things.entity, tecs.physics.RigidBody2D())
    things.child = world:spawn(Position, gfx.Text("a"), ecs.ChildOf(things.entity), Owes(things.entity, 1))
    collision.install(world)
    tecs.tween.install(world)
    things.tween = tecs.tween.wait(world, { seconds = 1e9 })
    tecs.physics.install(world)
    world:createState("state", { onEnter = callback, onExit = callback })
    world:pushState("state")
    world:addSystem({ name = "system", phase = tecs.phases.Update, run = callback })
    world:observe(0, ecs.OnDespawn, callback)
    world:query({ include = { Note }, onEntitiesAdded = callback, onEntitiesRemoved = callback })
    world:addSnapshotHandler({ name = "handler", save = callback, finish = callback })
    world:batchSpawn(1, { Position }, function(batch) things.batch = batch end)
    for archetype, _, entities in world:query({ include = { Note } }):iter() do
        things.archetype, things.entities, things.notes = archetype, entities, archetype:get(Note)
        things.viewColumn = package.loaded["tecs.checked"] and archetype:get(Position) or nil
    end
    if package.loaded["tecs.checked"] then -- without it, a stale view is a wild pointer
        things.view, things.viewOfLink = world:get(things.child, gfx.Text), world:get(things.child, ecs.ChildOf)
        things.viewOfMap = world:get(things.root, tiled.Tilemap)
    end
    tecs.particles.install(world)
    things.emitter = world:spawn(tecs.particles.Emitter({ maxParticles = 9 }))
    things.snapshot = world:saveSnapshot({ filterQuery = { exclude = { Alive } } })
    return things
end

local NUMBERS = { 0, -1, 0.5, 300, 2 ^ 31, -2 ^ 31 - 1, 2 ^ 32 + 1, 2 ^ 53, 1e300, 1 / 0, -1 / 0, 0 / 0 }

local function wrongValues()
    local cycle = { name = "cycle" }
    local released = gfx.images.upload({ name = "gone", width = 1, height = 1, pixels = "rgba" })
    cycle[1], cycle.children = cycle, { cycle }
    gfx.images.release("gone")
    shared[cycle] = true
    local wrong = { ["nil"] = specimens.NOTHING, ["true"] = true, ["false"] = false, ["a released image"] = released }
    for _, number in ipairs(NUMBERS) do
        wrong["the number " .. number] = number
    end
    for index, value in ipairs({
        "",
        "%s%n\0",
        "\255%d",
        ("long"):rep(1000),
        setmetatable({}, { __metatable = false }),
        { 1, nil, 3, x = {} },
        cycle,
        function() end,
        coroutine.create(function() end),
        newproxy(true),
        ffi.new("void *"),
        ffi.new("int64_t", -1),
        Position,
        Position(0 / 0),
        Note(print),
        Alive,
        Owes,
        ecs.ChildOf(2 ^ 40),
        ecs.Key,
        tiled.Tilemap,
        tiled.TileSource({ gid = 2 ^ 31 }),
        tecs2d.KeyPressed(),
        tecs2d.FileDropped,
        tecs.runif.every(0.01),
    }) do
        wrong[("%s %d"):format(type(value), index)], shared[value] = value, true
    end
    return wrong
end

local strangers = {} -- with and without tecs.checked

-- Things of another world, of a destroyed one, and of one that nothing holds any longer.
local function strangeValues()
    local wrong, nothing = {}, function() end
    for _, fate in ipairs({ "another", "a destroyed" }) do
        local things = furnish(tecs.newWorld(), nothing)
        for name, value in pairs(things) do
            wrong[("%s world's %s"):format(fate, name)], shared[value] = value, true
        end
        if fate ~= "another" then
            things.world:destroy()
        end
    end
    return wrong
end

local function optionsOf(more)
    return function()
        local options = { name = fresh(), requires = { Position(1) } }
        for key, value in pairs(more()) do
            options[key] = value
        end
        return { options }
    end
end

-- For the calls where a value of each parameter's type is not enough.
local function argumentsOf(it, image, callback)
    local world, entity, map, pipeline = it.world, it.entity, it.map, it.pipeline
    local function fields() return { { "x", "float" }, { "text", "string" } } end
    local function ofStruct() return { fields = fields(), defaults = { 1 }, metatable = { __index = {} } } end
    local function ofTable() return { fields = { "x" }, defaults = { 1 }, container = {} } end
    local function render(config)
        config.layers, config.bloom, config.ambientLight = { { name = "a" } }, { enabled = true }, { 1, 1, 1 }
        return config
    end
    local function ofWorld(...)
        local arguments = { world, ... }
        return function() return { unpack(arguments) } end
    end
    local function just(...)
        local arguments = { ... }
        return function() return { unpack(arguments) } end
    end
    local function inBox(argument)
        return function()
            pcall(tecs.ui.box, world)
            return { world, argument }
        end
    end
    return {
        [".new"] = function() return { {} } end,
        ["tecs.newComponent"] = optionsOf(ofTable),
        ["tecs.newRelationship"] = optionsOf(ofTable),
        ["tecs.newFFIComponent"] = optionsOf(ofStruct),
        ["tecs.newFFIRelationship"] = optionsOf(ofStruct),
        ["tecs.newTagComponent"] = optionsOf(function() return {} end),
        ["tecs.newScalarComponent"] = optionsOf(function() return { kind = "string" } end),
        ["tecs.newEvent"] = function() return { { init = callback } } end,
        ["tecs.newFFIEvent"] = function() return { {}, fields(), fresh() } end,
        ["tecs.newWorld"] = function() return { {} } end,
        ["tecs.Bundle.spawn"] = just(it.bundle),
        ["tecs.Camera.setLayerRange"] = just(it.camera, 1, 2),
        ["tecs.Camera.setLayers"] = function() return { it.camera, { 1 } } end,
        ["tecs.Pipeline.configureLayer"] = function() return { pipeline, 1, {} } end,
        ["tecs.Pipeline.draw"] = function() return { pipeline, gfx.Text("a"), gfx.Tint, ecs.Transform2D } end,
        ["tecs.Pipeline.removeCamera"] = function()
            pcall(pipeline.newCamera, pipeline, "spare")
            return { pipeline, "spare" }
        end,
        ["tecs.Pipeline.setBloom"] = function() return { pipeline, {} } end,
        ["tecs.Pipeline.setClip"] = function() return { pipeline, 1, { 0, 0, 9, 9 } } end,
        ["tecs.Pipeline.setLayerEffect"] = function() return { pipeline, 1, gfx.Material(), {}, {} } end,
        ["tecs.World.addSnapshotHandler"] = function() return { world, { name = "more", load = callback } } end,
        ["tecs.World.addSystem"] = function()
            return { world, { phase = tecs.phases.Last, run = callback, runIf = callback, after = { "system" } } }
        end,
        ["tecs.World.batchSet"] = ofWorld(it.query, Note("b")),
        ["tecs.World.batchSpawn"] = function() return { world, 2, { Position, Note(), Label("b") }, callback } end,
        ["tecs.World.createState"] = function() return { world, fresh(), { onBlur = { call = callback } } } end,
        ["tecs.World.emit"] = ofWorld(0, ecs.OnDespawn, entity),
        ["tecs.World.getBundle"] = ofWorld("bundle"),
        ["tecs.World.loadSnapshot"] = ofWorld(it.snapshot),
        ["tecs.World.newBundle"] = function() return { world, "more", { required = { Note }, with = {} } } end,
        ["tecs.World.pushState"] = ofWorld("state"),
        ["tecs.World.query"] = function() return { world, { include = { Label }, changed = { Label } } } end,
        ["tecs.World.registerPhase"] = function()
            return { world, { name = fresh(), children = { { name = "c" } } } }
        end,
        ["tecs.World.removeSystem"] = ofWorld("system"),
        ["tecs.World.saveSnapshot"] = function() return { world, { filterQuery = { include = { Alive } } } } end,
        ["tecs.World.set"] = ofWorld(entity, Label, "b"),
        ["tecs.World.spawn"] = ofWorld(Position, Note(), ecs.ChildOf(entity)),
        ["tecs.World.spawnBundle"] = ofWorld("bundle"),
        ["tecs.collision.outlines"] = function() return { world, { 0, 0, 9, 9 } } end,
        ["tecs.ecs.TTL()"] = just(1),
        ["tecs.ecs.TTL.new"] = function() return { { remaining = 1 } } end,
        ["tecs.gfx.TileChunk()"] = just(image),
        ["tecs.gfx.TileChunk.new"] = function() return { { tileset = image, tiles = { 1 } } } end,
        ["tecs.gfx.fonts.grid"] = function() return { { image = image, cellWidth = 8, cellHeight = 8 } } end,
        ["tecs.gfx.fonts.load"] = just(FONT),
        ["tecs.gfx.fonts.stack"] = function() return { { 0, 0 } } end,
        ["tecs.gfx.images.loadAll"] = function() return { { HERO .. ".png" } } end,
        ["tecs.gfx.images.setMaterialMaps"] = function() return { image, {} } end,
        ["tecs.gfx.images.setOccluders"] = function() return { image, { 1 } } end,
        ["tecs.gfx.images.upload"] = function() return { { name = "key", width = 1, height = 1, pixels = "rgba" } } end,
        ["tecs.gfx.materials.create"] = just("material", GLSL),
        ["tecs.gfx.materials.load"] = just(ROOT .. "tests/lua/assets/plain.glsl"),
        ["tecs.gfx.meshes.create"] = function()
            local points, colors = { 0, 0, 9, 0, 0, 9 }, { { 1 }, { 1 }, { 1 } }
            return { { name = "mesh", points = points, uvs = points, colors = colors, indices = { 1, 2, 3 } } }
        end,
        ["tecs.gfx.newPipeline"] = function() return { render({ world = tecs.newWorld(), width = 9 }) } end,
        ["tecs.gfx.play"] = ofWorld(it.animated, "run"),
        ["tecs.gfx.text.selection"] = function() return { gfx.Text("ab"), 0, 1 } end,
        ["tecs.gfx.sheets.grid"] = function()
            return { { name = "more", image = image, frameWidth = 8, frameHeight = 8, tags = { { "run", 0, 1 } } } }
        end,
        ["tecs.gfx.sheets.load"] = just(HERO .. ".json"),
        ["tecs.physics.install"] = function() return { world, { gravityY = 1 } } end,
        ["tecs.navigation.findPath"] = function() return { world, it.root, 12, 4, 20, 4, { size = 1 } } end,
        ["tecs.navigation.flowAt"] = function() return { world, it.root, 12, 4, 20, 4, {} } end,
        ["tecs.navigation.isWalkable"] = function() return { world, it.root, 12, 4, {} } end,
        ["tecs.tiled.Tilemap()"] = function() return { { map = map } } end,
        ["tecs.tiled.Tilemap.new"] = function() return { { path = ROOM } } end,
        ["tecs.tiled.getTileData"] = function() return { map, { tileset = 1, id = 0 } } end,
        ["tecs.tiled.load"] = just(ROOM),
        ["tecs.tiled.setTile"] = function() return { map, "ground", 1, 1, { tileset = "blocks", id = 0 } } end,
        ["tecs.tiled.spawn"] = function() return { world, map, { filter = callback } } end,
        ["tecs.tween.by"] = function() return { world, entity, Position, { x = 1 }, { from = { x = 0 } } } end,
        ["tecs.tween.camera"] = function() return { world, { zoom = 2 }, {} } end,
        ["tecs.tween.repeatSequence"] = function() return { world, it.tween, 2 } end,
        ["tecs.tween.to"] = function() return { world, entity, Position, { x = 1 }, {} } end,
        ["tecs.ui.back"] = inBox(),
        ["tecs.ui.choice"] = function() return { world, "a", 1, { "b" }, {} } end,
        ["tecs.ui.finish"] = inBox(),
        ["tecs.ui.install"] = function() return { world, { accent = { 1 }, normal = {}, words = {} } } end,
        ["tecs.ui.label"] = function() return { world, "a", { color = { 1 }, region = { 1 } } } end,
        ["tecs.ui.scrollTo"] = inBox(1),
        ["tecs.ui.setSettings"] = function() return { world, {} } end,
        ["tecs2d.input.assignGamepad"] = just(1, false),
        ["tecs2d.input.setBindingsText"] = just("1 key key:c"),
        ["tecs2d.input.setTextInputArea"] = function() return { { 0, 0, 9, 9 } } end,
        ["tecs2d.run"] = function() return { { game = callback, render = render({}), hotReload = {} } } end,
    }
end

function specimens.inFactory(good, body)
    tiled.registerObject("Coin", body)
    tiled.spawn(good.world, good["tecs.Map"])
    tiled.registerObject("Coin", function() end)
end

-- Good values go by a parameter's type, or by its name and type.
function specimens.make(callback, host)
    callbackOfInit = function() end
    local isChecked = package.loaded["tecs.checked"] ~= nil
    strangers[isChecked] = strangers[isChecked] or strangeValues()
    local it, wrong = furnish(host.newWorld(), callback), {}
    for _, source in ipairs({ strangers[isChecked], wrongValues(), host.wrong or {} }) do
        for name, value in pairs(source) do
            wrong[name] = value
        end
    end
    local world, image = it.world, gfx.images.load(HERO .. ".png")
    local sheet = gfx.sheets.grid({ image = image, frameWidth = 8, frameHeight = 8, tags = { { "run", 0, 1 } } })
    it.animated, wrong["a dead entity"] = world:spawn(gfx.Animation(sheet), Position), world:spawn()
    world:despawn(wrong["a dead entity"])
    tecs2d.input.install(world)
    tecs2d.input.bindAction("key", "key:a")
    tecs.ui.install(world)
    callbackOfInit = callback
    local good = {
        world = world,
        query = it.query,
        arguments = argumentsOf(it, image, callback),
        any = callback,
        boolean = true,
        integer = 1,
        number = 1,
        string = "key",
        T = Position,
        ["tecs.Component"] = Position,
        ["tecs.Archetype"] = it.archetype,
        ["tecs.Bundle"] = it.bundle,
        ["tecs.Camera"] = it.camera,
        ["tecs.Map"] = it.map,
        ["tecs.Phase"] = tecs.phases.Update,
        ["tecs.Pipeline"] = it.pipeline,
        ["tecs.Query"] = it.query,
        ["tecs.World"] = world,
        ["tecs.WorldShader"] = it.worldShader,
        ["tecs2d.JoystickInput"] = tecs2d.input.getJoystick(shared),
        ["tecs.collision.Body2D"] = collision.Body2D(2, 2),
        ["tecs.collision.Hitbox2D"] = collision.Hitbox2D(2, 2),
        ["tecs.ecs.TTL"] = ecs.TTL(1),
        ["tecs.ecs.Transform2D"] = ecs.Transform2D(),
        ["tecs.gfx.Text"] = gfx.Text("a"),
        ["tecs.particles.ParticleEmitter2D"] = tecs.particles.Emitter(),
        ["tecs.particles.Emitter"] = tecs.particles.Emitter(),
        ["emitter integer"] = it.emitter,
        ["Relationship tecs.Component"] = ecs.ChildOf,
        ["Type any"] = Position,
        ["address string"] = "clamp",
        ["axis string"] = "leftx",
        ["bus string"] = "music",
        ["button string"] = "a",
        ["class string"] = "Coin",
        ["component any"] = Note("c"),
        ["control string"] = "key:b",
        ["controls string"] = "key:b",
        ["ease string"] = "inQuad",
        ["entity integer"] = it.entity,
        ["event any"] = tecs2d.KeyPressed("a", "a"),
        ["filter string"] = "linear",
        ["hitbox any"] = collision.Hitbox2D(9, 9),
        ["image integer"] = image,
        ["joystick any"] = shared,
        ["key string"] = "a",
        ["layer any"] = 1,
        ["material any"] = gfx.Material(gfx.materials.create("material", GLSL)),
        ["mode string"] = "z",
        ["nameOrId any"] = "start",
        ["path string"] = HERO .. ".png",
        ["root integer"] = it.entity,
        ["scancode string"] = "a",
        ["sheet integer"] = sheet,
        ["source integer"] = it.child,
        ["target integer"] = it.entity,
    }
    for name, value in pairs(host.good or {}) do
        good[name] = value
    end
    return good, wrong
end

return specimens

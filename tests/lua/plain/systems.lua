local harness = require("harness")
local tecs = require("tecs")
local test, equal, phases = harness.test, harness.equal, tecs.phases

-- A world, a way to add a system that logs a word, and a way to take the log.
local function logging(options)
    local world, log = tecs.newWorld(options), {}
    local function add(phase, word, more)
        more = more or {}
        more.phase = phase
        more.run = function() log[#log + 1] = word end
        return world:addSystem(more)
    end
    local function take()
        local words = table.concat(log, " ")
        log = {}
        return words
    end
    return world, add, take
end

test("phases run in their order, and the fixed ones once for each step", function()
    local world, add, take = logging({ timestep = 0.25 })
    local names = {}
    for name, phase in pairs(phases) do
        names[#names + 1] = not name:find("Group$") and add(phase, name) or nil
    end
    equal(#names, 22)
    world:startup()
    equal(take(), "PreStartup Startup PostStartup")
    world:update(0.625)
    local fixed = "FixedFirst FixedPreUpdate FixedUpdate FixedPostUpdate FixedLast "
    equal(
        take(),
        "First PreUpdate "
            .. fixed:rep(2)
            .. "Update PostUpdate RenderFirst PreRender Render Draw PostRender RenderLast Last"
    )
    equal({ world:getFixedTiming() }, { 0.25, 0.125, 0.5 })
    world:shutdown()
    equal(take(), "PreShutdown Shutdown PostShutdown")
end)

test("a disabled group's children run only when they are named", function()
    local world, add, take = logging()
    add(phases.Render, "render")
    add(phases.Update, "update")
    add(phases.FixedUpdate, "fixed")
    world:disablePhase(phases.RenderGroup)
    world:disablePhase(phases.FixedUpdateGroup)
    world:update(1)
    world:runPhase(phases.RenderGroup)
    equal({ take(), world:isPhaseEnabled(phases.Render) }, { "update", false })
    world:runPhase(phases.Render)
    equal(take(), "render")
    world:enablePhase(phases.RenderGroup)
    world:runPhase(phases.RenderGroup)
    equal(take(), "render")
end)

test("phases of the game's own, and the dt of runPhase", function()
    local world, add, take = logging()
    local Think, Seen = { name = "Think" }, { name = "Seen", after = phases.Update }
    local Turn, dts = { name = "Turn", children = { Think } }, {}
    world:registerPhase(Turn)
    world:registerPhase(Seen)
    add(Seen, "seen")
    add(phases.Update, "update")
    world:addSystem({ phase = Think, run = function(dt, given) dts[#dts + 1] = given == world and dt end })
    world:update(0)
    world:runPhase(Turn)
    world:runPhase(Think, 0.1)
    equal({ take(), dts }, { "update seen", { 0, 0.1 } })
end)

test("before, after, order and removal", function()
    local world, add, take = logging()
    add(phases.Update, "b", { name = "b" })
    add(phases.Update, "a", { before = { "b" } })
    local last = add(phases.Update, "z", { order = 5 })
    add(phases.Update, "c", { after = { "b", "unknown" } })
    world:update(0)
    world:removeSystem(last)
    world:update(0)
    equal(take(), "a b c z a b c")
end)

test("conditions", function()
    local world, add, take = logging()
    local runif, open = tecs.runif, false
    world:createState("Menu")
    add(phases.Update, "once", { runIf = runif.after(1) })
    add(phases.Update, "every", { runIf = runif.both(runif.every(1), function() return open end) })
    add(phases.Update, "game", { runIf = runif.negate(runif.inState("Menu")) })
    add(
        phases.Update,
        "named",
        { name = "n", runIf = function(dt, _, name) return open and dt == 0.5 and name == "n" end }
    )
    world:update(0.5)
    world:update(0.5)
    equal(take(), "game once game")
    open = true
    world:pushState("Menu")
    world:update(0.5)
    world:update(0.5)
    equal(take(), "named every named")
end)

test("the end of each system is a barrier", function()
    local world, counts = tecs.newWorld(), {}
    local all = world:query({ include = { tecs.ecs.Transform2D } })
    for _ = 1, 2 do
        world:addSystem({
            phase = phases.Update,
            run = function()
                world:spawn(tecs.ecs.Transform2D)
                counts[#counts + 1] = all:count()
            end,
        })
    end
    world:update(0)
    equal({ counts, all:count() }, { { 0, 1 }, 2 })
end)

test("an error in a system leaves the world usable", function()
    local world, add, take = logging()
    local broken, all = true, world:query({ include = { tecs.ecs.Transform2D } })
    world:spawn(tecs.ecs.Transform2D)
    world:addSystem({
        phase = phases.FixedUpdate,
        run = function()
            for _ in all:iter() do
                world:spawn(tecs.ecs.Transform2D)
                assert(not broken, "a fault")
            end
        end,
    })
    add(phases.Update, "later")
    local ok, message = pcall(world.update, world, 1 / 60)
    assert(not ok and message:find("systems.lua:%d+: a fault\nstack traceback"), message)
    equal({ take(), all:count(), world:getTiming().inFixedStep }, { "", 2, false })
    broken = false
    world:update(1 / 60)
    equal({ take(), all:count() }, { "later", 3 })
end)

test("events of tables and of structs, at the world and at entities", function()
    local world, seen = tecs.newWorld(), {}
    local Hit = tecs.newEvent({ init = function(event, by) event.by = by end })
    local Moved = tecs.newFFIEvent({}, { { "x", "float" }, { "word", "string" } })
    local entity = world:spawn()
    local function note(event) seen[#seen + 1] = event end
    world:observe(entity, Hit, note)
    world:observe(0, Moved, note, "mine")
    world:emit(0, Hit, "no one hears this")
    world:emit(entity, Hit, { "a", "table" })
    world:emit(0, Moved(2, "far"))
    world:emit(0, Moved, 3, "near")
    equal({ #seen, seen[1].by, seen[2].x, seen[2].word, seen[3].word }, { 3, { "a", "table" }, 2, "far", "near" })
    world:stopObserving(0, Moved, "mine")
    world:stopObserving(entity, Hit, note)
    equal({ world:hasObservers(0, Moved), world:hasObservers(entity, Hit) }, { false, false })
end)

test("observers nest, and an entity is readable as it goes", function()
    local world, log, Name = tecs.newWorld(), {}, tecs.builtins.Name
    local Count = tecs.newFFIEvent({}, { { "left", "int" } })
    world:observe(0, Count, function(event)
        if event.left > 0 then
            world:emit(0, Count, event.left - 1)
        end
        log[#log + 1] = event.left
    end)
    world:emit(0, Count, 2)
    equal(log, { 0, 1, 2 })
    world:emit(0, Count, 1000)
    equal(#log, 1004)
    world:observe(0, tecs.builtins.OnDespawn, function(event) log = world:get(event.entity, Name) end)
    world:spawn(Name("brief"), tecs.builtins.TTL(0.01))
    world:update(0.02)
    equal(log, "brief")
end)

test("states", function()
    local world, log = tecs.newWorld(), {}
    local Level = world:createState("Level", { onBlur = "pause", onFocus = "resume" })
    world:createState("Menu", { onEnter = function(given) log[1] = given:spawn() end })
    world:observe(0, tecs.builtins.StateBlur, function(event) log[2] = event.state .. " under " .. event.pushed end)
    world:pushState("Level")
    local hero = world:spawn(tecs.builtins.Key("hero"))
    world:pushState("Menu")
    equal({ world:peekState(), world:has(hero, Level), world:has(hero, tecs.builtins.Paused) }, { "Menu", true, true })
    world:popState()
    equal(
        { world:isAlive(log[1]), log[2], world:has(hero, tecs.builtins.Paused) },
        { false, "Level under Menu", false }
    )
    equal(world:requireKey("hero"), hero)
    world:popState()
    equal({ world:peekState(), world:byKey("hero") }, {})
end)

test("resources, and profiling", function()
    local world, add = logging()
    assert(tecs.newKey("score") == tecs.newKey("score") and tecs.newKey() ~= tecs.newKey())
    add(phases.Last, "x", { name = "mine" })
    world:setProfiling(true)
    world:update(0)
    local systems = world:getSystems()
    equal({ systems[#systems].name, systems[#systems].phase, systems[#systems].runs }, { "mine", "Last", 1 })
    world:addSystem({ phase = phases.Last, run = function() end })
    systems = world:getSystems()
    assert(systems[#systems - 1].label == "mine" and systems[#systems].label:find("systems.lua:%d+$"))
end)

test("an observer that yields is left behind, and the world goes on", function()
    local world, Ping, calls = tecs.newWorld(), tecs.newEvent({}), 0
    world:observe(0, Ping, coroutine.yield)
    world:observe(0, Ping, function() calls = calls + 1 end)
    local scene = coroutine.create(function() world:emit(0, Ping) end)
    world:addPlugin(function() assert(coroutine.resume(scene)) end)
    local resumed, failure = coroutine.resume(scene)
    assert(not resumed and failure:find("cannot yield"), failure)
    equal({ calls, world:query({}):count(), world:spawn() > 0, world:query({}):count() }, { 1, 0, true, 1 })
    world:destroy()
end)

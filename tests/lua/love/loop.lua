-- The game's life in LÖVE: callbacks, phases, events, input and quitting.
local harness = require("harness")
local play = require("play")
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local input = require("tecs2d.input")
local equal = harness.equal

local log = {}
local function logs(word)
    return function() log[#log + 1] = word end
end
local function take()
    local words = table.concat(log, " ")
    log = {}
    return words
end

love.load, love.update, love.draw, love.quit = logs("load"), logs("update"), logs("draw"), logs("quit")
play("LÖVE's callbacks run in their phases", {
    game = function(world)
        logs("plugin")()
        for name in ("Startup PreUpdate PostUpdate PreRender Draw PostRender Shutdown"):gmatch("%a+") do
            world:addSystem({ phase = tecs.phases[name], run = logs(name) })
        end
    end,
}, function(game)
    equal(take(), "load plugin Startup")
    game:frame()
    equal(take(), "PreUpdate update PostUpdate PreRender Draw draw PostRender")
    love.event.quit(4)
    equal({ game:frame(), take() }, { 4, "quit Shutdown" })
end)

play("tecs2d.quit waits for the end of the frame, and love.quit may refuse", {}, function(game, world)
    local refuses = true
    love.quit = function() return refuses end
    world:observe(0, tecs2d.Quit, function(event) logs("Quit" .. event.exitstatus)() end)
    game:on("Update", function() tecs2d.quit(7) end)
    game:on("Last", logs("Last"))
    equal({ game:frame(), take() }, { nil, "Last" })
    refuses = false
    equal({ game:frame(), take() }, { 7, "Last Quit7" })
end)

play("a restart that the game asks for", {}, function(game)
    love.event.quit("restart")
    equal(game:frame(), "restart")
end)

play("fps is the rate of the fixed step", { fps = 50 }, function(game, world)
    local steps = {}
    game:on("FixedUpdate", function(dt) steps[#steps + 1] = dt end)
    repeat
        game:frame()
    until steps[1]
    equal({ steps[1], (world:getFixedTiming()) }, { 0.02, 0.02 }, 1e-9)
end)

play("a save goes to the save folder, and to folders within it", {}, function(_, world)
    local entity, path = world:spawn(tecs.ecs.Name("kept")), "slots é/1.save"
    local bytes = world:saveSnapshot({ path = path }).buffer:tostring()
    equal(love.filesystem.read(path), bytes)
    world:clearEntities()
    world:loadSnapshot({ path = path })
    equal(world:get(entity, tecs.ecs.Name), "kept")
    assert(love.filesystem.remove(path) and love.filesystem.remove("slots é"))
end)

play("every event of LÖVE's reaches observers, and then its callback", {}, function(game, world)
    local pad, file = love.data.newByteData(1), love.filesystem.newFile("conf.lua")
    local touch, thread = pad:getPointer(), love.thread.newThread("\n")
    local samples = {
        KeyPressed = { "a", "q", true },
        KeyReleased = { "a", "q" },
        TextInput = { "é" },
        TextEdited = { "ka", 1, 2 },
        MousePressed = { 3, 4, 2, false, 1 },
        MouseReleased = { 3, 4, 2, true, 2 },
        MouseMoved = { 5, 6, -1, 0.5, false },
        WheelMoved = { 0, -2 },
        TouchPressed = { touch, 1, 2, 0, 0, 1 },
        TouchMoved = { touch, 2, 3, 1, 1, 0.5 },
        TouchReleased = { touch, 2, 3, 0, 0, 0 },
        JoystickAdded = { pad },
        JoystickRemoved = { pad },
        JoystickPressed = { pad, 3 },
        JoystickReleased = { pad, 3 },
        JoystickAxis = { pad, 1, -0.5 },
        JoystickHat = { pad, 1, "lu" },
        GamepadPressed = { pad, "a" },
        GamepadReleased = { pad, "a" },
        GamepadAxis = { pad, "leftx", 0.25 },
        Focus = { false },
        MouseFocus = { true },
        Visible = { false },
        Resize = { 128, 96 },
        FileDropped = { file },
        DirectoryDropped = { "some/folder" },
        DisplayRotated = { 1, "portrait" },
        ThreadError = { thread, "a fault" },
        LowMemory = {},
    }
    samples.DisplayRotated = rawget(love.handlers, "displayrotated") and samples.DisplayRotated -- since 11.3
    game:frame()
    local covered = { quit = true }
    for name, arguments in pairs(samples) do
        local callback, seen, called = name:lower(), nil, false
        local original = love[callback]
        world:observe(0, tecs2d[name], function(event) seen = event end)
        love[callback] = function(...) called = seen and { ... } end
        love.event.push(callback, unpack(arguments))
        game:frame()
        love[callback], covered[callback] = original, true
        equal(called, arguments)
        for field, value in pairs(tecs2d[name](unpack(arguments))) do
            assert(seen[field] == value, name .. "." .. field)
        end
    end
    for name in pairs(love.handlers) do
        assert(covered[name], name)
    end
end)

play("text input is on only for a game that uses it", {}, function(game)
    game:frame()
    equal(love.keyboard.hasTextInput(), false)
    love.textinput = function() end
    game:frame()
    equal(love.keyboard.hasTextInput(), true)
    tecs2d.input.setTextInput(false)
    game:frame()
    love.textinput = nil
    equal(love.keyboard.hasTextInput(), false)
end)

play("a letter key without a name has its scancode's", {}, function(game)
    love.event.push("keypressed", "unknown", "e", false)
    game:frame()
    equal(tecs2d.input.isKeyDown("e"), true)
end)

play("the clipboard and the icon are the system's, and a freeze stops time", {}, function(game, world)
    love.system.setClipboardText("pasted é")
    equal(tecs2d.input.getClipboard(), "pasted é")
    tecs2d.input.setClipboard("copied")
    equal(love.system.getClipboardText(), "copied")

    local image = tecs.gfx.images.load(os.getenv("TECS_SOURCE_DIR") .. "/examples/demo/assets/hero.png")
    tecs2d.input.setWindowIcon(image)
    tecs2d.input.setCursor({ shape = "hand" })
    tecs2d.freeze(1000)
    local passed
    world:addSystem({ phase = tecs.phases.Update, run = function(dt) passed = dt end })
    game:frame(2)
    assert(love.window.getIcon():getWidth() > 0 and passed == 0 and tecs2d.getUnscaledDt() > 0)
    assert(math.abs(tecs2d.getFreezeLeft() + tecs2d.getUnscaledTime() - 1000) < 1e-6)
end)

play("an event of the game's own goes to love.handlers", {}, function(game)
    love.handlers.mine = function(word) logs(word)() end
    love.event.push("mine", "hello")
    game:frame()
    love.handlers.mine = nil
    equal(take(), "hello")
end)

play("mouse and joysticks", {}, function(game)
    local pad = love.data.newByteData(1)
    love.event.push("joystickadded", pad)
    love.event.push("gamepadpressed", pad, "a")
    love.event.push("gamepadaxis", pad, "lefty", -1)
    love.event.push("mousepressed", 30, 40, 1, false, 1)
    game:frame()
    local joystick, state = next(input.joysticks)
    equal({ joystick == pad, state:isGamepadButtonDown("a"), state:isGamepadButtonDown("b") }, { true, true, false })
    equal({ state.gamepadAxis.lefty, input.mouseX, input.mouseY, input.isMousePressed(1) }, { -1, 30, 40, true })
    love.event.push("joystickremoved", pad)
    game:frame()
    equal({ next(input.joysticks), state:isGamepadButtonDown("a"), input.isMousePressed(1) }, { nil, false, false })
end)

play("after an error, the next frame is as any other", {}, function(game, world)
    for _, phase in ipairs({ "Update", "Draw", "Render" }) do
        local name = game:on(phase, function()
            love.graphics.push()
            love.graphics.translate(500, 0)
            error("a fault")
        end)
        assert(select(2, pcall(game.frame, game)):find("a fault"))
        world:removeSystem(name)
        love.draw = function() love.graphics.rectangle("fill", 0, 0, 4, 4) end
        equal(game:picture()(1, 1), { 255, 255, 255 })
    end
end)

local folder = love.filesystem.getSaveDirectory()
love.filesystem.write("stamp", "1")
love.filesystem.remove("snapshot")
local Score = tecs.newComponent({ name = "Score", fields = { "history" } })
local function reloading()
    return {
        hotReload = { enabled = true, stampPath = folder .. "/stamp", snapshotPath = folder .. "/snapshot" },
        game = function(world)
            for _, name in ipairs({ "Startup", "PostStartup" }) do
                local function run()
                    local entity = world:byKey("score") or world:spawn(tecs.builtins.Key("score"), Score({}))
                    table.insert(world:get(entity, Score).history, name)
                end
                world:addSystem({ phase = tecs.phases[name], run = run })
            end
        end,
    }
end

play("a changed stamp file saves the world and asks for a restart", reloading(), function(game)
    game:frame()
    assert(love.filesystem.write("stamp", "22"))
    for _ = 1, 2000 do
        if game:frame() then
            break
        end
    end
    equal(game.status, "restart")
end)

play("the world is then restored between Startup and PostStartup", reloading(), function(game, world)
    equal(world:get(world:byKey("score"), Score).history, { "Startup", "PostStartup", "PostStartup" })
    game:frame()
    equal(love.filesystem.getInfo("snapshot"), nil)
end)

love.filesystem.write("snapshot", "not a snapshot")
play("a corrupt snapshot is set aside", reloading(), function(_, world)
    equal(world:get(world:byKey("score"), Score).history, { "Startup", "PostStartup" })
    equal(love.filesystem.getInfo("snapshot"), nil)
end)

play("a map's boundaries as love.physics chains", {}, function(game, world)
    local map = tecs.tiled.load("../assets/room.tmx")
    local physics, made = love.physics.newWorld(0, 400), 0
    tecs.tiled.spawn(world, map, { collision = true })
    local ground = tecs2d.physics.keepChains(world, physics, { onFixture = function() made = made + 1 end })
    local ball = love.physics.newBody(physics, 12, 4, "dynamic")
    love.physics.newFixture(ball, love.physics.newCircleShape(3))
    local function settle()
        game:frame()
        ball:setAwake(true)
        for _ = 1, 90 do
            physics:update(1 / 60)
        end
        return ball:getY()
    end
    equal({ settle(), #ground:getFixtures(), ground:getFixtures()[1]:getUserData().kind }, { 21, 2, "solid" }, 0.6)
    tecs.tiled.setTile(map, "ground", 1, 3, nil)
    assert(settle() > 40)
    equal({ #ground:getFixtures(), made }, { 3, 4 })
end)

play("a gamepad that is unplugged lets go of its buttons and axes", {}, function(game, world)
    local ffi = require("ffi")
    ffi.cdef([[
        int SDL_JoystickAttachVirtual(int type, int axes, int buttons, int hats);
        int SDL_JoystickDetachVirtual(int index);
        int SDL_SetHint(const char *name, const char *value);
        void *SDL_JoystickOpen(int index);
        void SDL_JoystickClose(void *joystick);
        int SDL_JoystickSetVirtualButton(void *joystick, int button, uint8_t value);
        int SDL_JoystickSetVirtualAxis(void *joystick, int axis, int16_t value);
    ]])
    ffi.C.SDL_SetHint("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    local GAMEPAD, pad, releases = 1, nil, 0
    input.bindAction("jump", "gamepad:a")
    world:observe(0, tecs2d.JoystickAdded, function(event) pad = event.joystick end)
    game:on("Update", function() releases = releases + (input.isActionReleased("jump") and 1 or 0) end)
    for round = 1, 2 do
        local index = ffi.C.SDL_JoystickAttachVirtual(GAMEPAD, 6, 15, 0)
        local device = ffi.C.SDL_JoystickOpen(index)
        game:frame(2)
        ffi.C.SDL_JoystickSetVirtualButton(device, 0, 1)
        ffi.C.SDL_JoystickSetVirtualAxis(device, 0, -32768)
        game:frame(2)
        local state = input.joysticks[pad]
        equal({ state:isGamepadButtonDown("a"), state.gamepadAxis.leftx }, { true, -1 })
        ffi.C.SDL_JoystickClose(device)
        ffi.C.SDL_JoystickDetachVirtual(index)
        game:frame(2)
        equal({ state:isGamepadButtonDown("a"), state.gamepadAxis.leftx, releases }, { false, 0, round })
        equal({ input.joysticks[pad], input.isActionDown("jump") }, { nil, false })
    end
end)

play("a game that has ended says so", {}, function(game, world)
    tecs2d.quit()
    game:frame()
    harness.raises("the game has ended", function() game.step() end)
    harness.raises("the world has been destroyed", function() game.pipeline:getCamera():setZoom(2) end)
    harness.raises("the world has been destroyed", function() world:spawn() end)
end)

play("a frame in which nothing happens makes no garbage, even in the interpreter", {}, function(game, world)
    local query = world:query({ include = { tecs.ecs.Transform2D } })
    world:spawn(tecs.gfx.Circle(4))
    game:on("Update", function()
        for archetype in query:iter() do
            archetype:get(tecs.ecs.Transform2D)
        end
    end)
    jit.off()
    jit.flush()
    game:frame(10)
    collectgarbage("stop")
    local before = collectgarbage("count")
    game:frame(50)
    local bytes = (collectgarbage("count") - before) * 1024
    collectgarbage("restart")
    jit.on()
    assert(bytes < 50 * 16, bytes) -- the stack may grow; the smallest object in each frame would be more
end)

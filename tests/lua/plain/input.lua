-- A game's logic, tested without a window.
local harness = require("harness")
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local input = require("tecs2d.input")
local test, equal = harness.test, harness.equal

-- Gives a function that runs a frame with events, and tells which phases saw the space bar pressed.
local function watching()
    local world, seen = tecs.newWorld({ timestep = 1 }), {}
    input.install(world)
    for _, name in ipairs({ "FixedUpdate", "FixedLast", "Update" }) do
        local function run() seen[#seen + 1] = input.isKeyPressed("space") and name or nil end
        world:addSystem({ phase = tecs.phases[name], run = run })
    end
    return world,
        function(dt, ...)
            seen = {}
            input.beginFrame()
            for _, event in ipairs({ ... }) do
                input.feed(event)
            end
            world:update(dt)
            return table.concat(seen, " ")
        end
end

local DOWN, UP = tecs2d.KeyPressed("space", "space"), tecs2d.KeyReleased("space", "space")

test("each kind of phase sees a press once", function()
    local _, frame = watching()
    equal(frame(0.5, DOWN, UP), "Update")
    equal({ frame(2.5), frame(1), input.isKeyDown("space") }, { "FixedUpdate FixedLast", "", false })
end)

test("presses do not pile up while the fixed group is disabled", function()
    local world, frame = watching()
    world:disablePhase(tecs.phases.FixedUpdateGroup)
    frame(1, DOWN)
    world:enablePhase(tecs.phases.FixedUpdateGroup)
    equal({ frame(1), input.isKeyDown("space") }, { "", true })
end)

test("losing focus releases the keys", function()
    local _, frame = watching()
    frame(1, DOWN)
    frame(1, tecs2d.Focus(false))
    equal({ input.isKeyDown("space"), input.isKeyReleased("space") }, { false, true })
end)

test("text, the wheel and a misspelt key", function()
    local _, frame = watching()
    frame(0, tecs2d.TextInput("h"), tecs2d.TextInput("é"), tecs2d.WheelMoved(0, 1), tecs2d.WheelMoved(0, 2))
    equal({ input.textInput, input.mouseWheelMoved }, { "hé", { 0, 3 } })
    harness.raises("spacebar", function() input.isKeyDown("spacebar") end)
end)

test("actions", function()
    local _, frame = watching()
    input.bindAction("jump", "key:space gamepad:a")
    input.rebindAction("jump", "key:j")
    frame(0, DOWN)
    equal({ input.isActionPressed("jump"), input.getActionControls("jump") }, { false, "key:j" })
    input.rebindAction("jump", nil)
    equal({ input.isActionDown("jump"), input.getActionValue("jump") }, { true, 1 })
end)

test("players join, rebind and are labelled", function()
    local world, frame = watching()
    local first, second, joined = {}, { getName = function() return "PS4 Controller" end }, {}
    world:observe(0, tecs2d.GamepadAssigned, function(event) joined[event.player] = event.joystick end)
    input.bindAction("jump", "key:space gamepad:a")
    frame(0, tecs2d.JoystickAdded(second), tecs2d.GamepadPressed(first, "x"), tecs2d.GamepadPressed(second, "a"))
    assert(joined[1] == first and joined[2] == second and input.getPlayerGamepad(2) == second)
    equal({ input.isPlayerActionPressed(1, "jump"), input.isPlayerActionPressed(2, "jump") }, { false, true })
    equal({ input.getActionLabel(2, "jump"), input.getPlayerGamepad(3) }, { "Cross" })

    world:observe(0, tecs2d.ControlChosen, function(event)
        input.rebindPlayerAction(event.player, "jump", event.control)
    end)
    input.listenForControl(2)
    frame(0, tecs2d.GamepadPressed(first, "b"), tecs2d.GamepadPressed(second, "y"))
    equal({ input.getBindingsText(), input.isPlayerActionDown(2, "jump") }, { "2 jump gamepad:y\n", false })
    harness.raises("line 1", function() input.setBindingsText("jump") end)

    frame(0, DOWN)
    input.consumeControls("key:space")
    equal({ input.isActionPressed("jump"), input.isControlConsumed("key:space") }, { false, true })
end)

test("the camera's fields are read and written", function()
    local world = tecs.newWorld()
    local camera = tecs.gfx.newPipeline({ world = world, width = 200, height = 100 }):getCamera()
    camera:move(50, 50)
    camera.x, camera.y, camera.zoom = 640, 8, 2
    world:update(1)
    camera.x = camera.x + 1
    equal({ { camera:toWorld(102, 50) }, { camera.x, camera.y, camera.zoom } }, { { 642, 8 }, { 641, 8, 2 } })
    camera.rotation = 0.5
    equal({ camera:getRotation(), camera.rotation }, { 0.5, 0.5 })
    harness.raises("camera.x must be a number", function() camera.x = "left" end)
    harness.raises("above 0", function() camera.zoom = 0 end)
    harness.raises("camera.position cannot be set", function() camera.position = { 1, 2 } end)
end)

test("the camera and the pipeline need no window", function()
    local render =
        { world = tecs.newWorld(), width = 200, height = 100, virtualHeight = 50, ambientLight = { 0, 0, 0 } }
    render.layers = { [3] = { name = "sky", parallaxX = 0, visible = false } }
    local pipeline = tecs.gfx.newPipeline(render)
    local camera = pipeline:getCamera()
    camera:setPosition(10, 20)
    equal({ { camera:toWorld(100, 50) }, { camera:toScreen(11, 20) } }, { { 10, 20 }, { 102, 50 } })
    camera:setZoom(2)
    equal({ { camera:getVisibleCorners() }, camera:isVisible(36, 0, 1, 99) }, { { -15, 7.5, 35, 32.5 }, false })
    equal({ { pipeline:getAmbientLight() }, { pipeline:getLayerParallax("sky") } }, { { 0, 0, 0 }, { 0, 1 } })
    pipeline:configureLayer("sky", { sortMode = "z" })
    pipeline:setBloom({ enabled = true })
    equal(
        { pipeline:isLayerVisible(3), pipeline:getLayerSortMode(3), pipeline:getBloom().intensity },
        { false, "z", 0.5 }
    )
    harness.raises("no layer is called 'sea'", function() pipeline:setLayerUnlit("sea", true) end)
    harness.raises("with a colon", function() camera.setZoom(2) end)
end)

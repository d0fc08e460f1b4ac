-- The objects of LÖVE that a top level makes: quads, canvases, particles, bodies and sounds.
local suite = require("suite")
local case, lacks = suite.case, suite.lacks

local game = suite.play({
    ["main.lua"] = "require('love.sound'); require('love.audio'); lg, lp = love.graphics, love.physics",
})

case("an object takes the edits to the settings that the game has not changed", function()
    game:add("sparks", [[
        local sparks, quad = lg.newParticleSystem(lg.newCanvas(2, 2), 100), lg.newQuad(16, 0, 8, 8, 64, 64)
        sparks:setEmissionRate(80)
        sparks:setParticleLifetime(99)
        sparks:setSpread(1)
        sparks:setColors(1, 0, 0, 1, 0, 0, 1, 1)
        return { get = function() return sparks, quad end }]])
    game:check("held, quad = sparks.get(); held:emit(7); held:setSpread(2)", "")
    game:change("sparks", "(16,", "(24,")
    game:change("sparks", "(80)", "(5)")
    game:change("sparks", "(1, 0, 0,", "(0.5, 0, 0,")
    game:check("held == sparks.get(), held:getCount(), held:getEmissionRate(), held:getColors()[1]", "true 7 5 0.5")
    game:check("(quad:getViewport())", "24")
    lacks(game.log, "does not show")
    game:change("sparks", "Spread(1)", "Spread(3)")
    game:expect("the game has changed the Spread of sparks")
    game:check("held:getSpread()", "2")
end)

case("C arrays and structs take the edits to the numbers that the game has not changed", function()
    game:add("tuning", [[
        local ffi = require("ffi")
        ffi.cdef("struct tuning { float speed; int lives; double *gains; const char *title; };")
        local gains = ffi.new("double[?]", 3, { 10, 20, 30 })
        local M = { hero = ffi.new("struct tuning", 1.5, 3, gains, "Ann"), Type = ffi.typeof("struct tuning") }
        function M.gains() return gains end
        return M]])
    game:check("held = tuning.gains(); held[1] = 25; tuning.hero.lives = 2", "")
    game:comment("tuning")
    game:change("tuning", "{ 10,", "{ 11,")
    game:change("tuning", "{ 11,", "{ 12,")
    game:change("tuning", "1.5", "2.5")
    game:check("held[0], held[1], held[2], tuning.hero.speed, tuning.hero.lives", "12 25 30 2.5 2")
    game:check("tuning.gains() == held, tuning.hero.gains == held", "true true")
    lacks(game.log, "C data")
    game:change("tuning", " 20,", " 21,")
    game:expect("the game has changed gains")
    game:change("tuning", "Ann", "Bob")
    suite.holds(game.log, "hero is C data that cannot take this edit")
end)

case("an edit to what cannot be set replaces the object wherever it is held", function()
    game:add("parts", [[
        local canvas, font = lg.newCanvas(32, 32), lg.newFont(10)
        local batch = lg.newSpriteBatch(canvas)
        batch:add(0, 0)
        local mesh = lg.newMesh(3)
        mesh:setVertex(1, 5, 5)
        return { get = function() return canvas, font, batch, mesh end }]])
    game:check("canvas, font, batch, mesh = parts.get(); height = font:getHeight(); canvas:setFilter('nearest')", "")
    game:check("names = tostring(canvas) .. tostring(font) .. tostring(batch) .. tostring(mesh)", "")
    game:comment("parts")
    game:check("names == tostring(canvas) .. tostring(font) .. tostring(batch) .. tostring(mesh)", "true")
    for old, new in pairs({ ["32, 32"] = "48, 48", ["(10)"] = "(30)", ["1, 5"] = "1, 6" }) do
        game:change("parts", old, new)
    end
    game:change("parts", "batch:add(0, 0)", "batch:add(0, 0); batch:add(1, 1)")
    game:check("canvas == parts.get(), canvas:getWidth(), canvas:getFilter(), font:getHeight() > height",
        "true 48 nearest true")
    game:check("batch:getCount(), batch:getTexture() == canvas, (mesh:getVertex(1))", "2 true 6")
end)

case("pixels that a top level makes take the edit, unless the game has painted over them", function()
    game:add("paint", [[
        local data = love.image.newImageData(1, 1)
        data:setPixel(0, 0, 1, 0, 0, 1)
        local image, canvas = lg.newImage(data), lg.newCanvas(1, 1)
        canvas:renderTo(function() lg.draw(image) end)
        return { canvas = canvas, get = function() return canvas:newImageData():getPixel(0, 0) end }]])
    game:change("paint", "1, 0, 0, 1", "0, 1, 0, 1")
    game:check("paint.get()", "0 1 0 1")
    game:check("paint.canvas:renderTo(function() lg.clear(1, 1, 1, 1) end)", "")
    game:change("paint", "0, 1, 0, 1", "0, 0, 1, 1")
    game:expect("the game has changed canvas,")
    game:check("paint.get()", "1 1 1 1")
end)

case("a shader keeps what the game has sent it", function()
    game:add("tint", [=[
        local shader = lg.newShader([[uniform float red, green;
            vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return vec4(red, green, 0.0, 1.0); }]])
        shader:send("red", 0); shader:send("green", 0)
        return { shader = shader }]=])
    game:check("shader = tint.shader; shader:send('red', 1)", "")
    game:change("tint", '"green", 0', '"green", 1')
    game:check([[
        local canvas = lg.newCanvas(1, 1)
        canvas:renderTo(function() lg.setShader(shader); lg.rectangle("fill", 0, 0, 1, 1); lg.setShader() end)
        return shader == tint.shader, canvas:newImageData():getPixel(0, 0)]], "true 1 1 0 1")
end)

local stage = [[
    local world = lp.newWorld(0, 100)
    world:setCallbacks(function() Touched = "a" end)
    lp.newFixture(lp.newBody(world, 0, 500), lp.newRectangleShape(900, 10))
    local ball = lp.newBody(world, 0, 0, "dynamic")
    ball:setLinearDamping(0.5)
    local skin = lp.newFixture(ball, lp.newCircleShape(4))
    -- more
    return { get = function() return world, ball, skin, extra end }]]

case("bodies go on in the one world, and take edits, additions and removals", function()
    game:add("stage", stage)
    game:check("world, ball, skin = stage.get(); ball:setPosition(30, 40); skin:setFriction(0.75)", "")
    game:comment("stage")
    game:check("world:getBodyCount(), ball == select(2, stage.get()), ball:getX(), #ball:getFixtures()", "2 true 30 1")

    game:change("stage", "(0, 100)", "(0, 50)")
    game:change("stage", "(0.5)", "(0.25)")
    game:change("stage", "Shape(4)", "Shape(15)")
    game:check("math.floor(select(2, world:getGravity()) + 0.5), ball:getLinearDamping(), ball:getX()", "50 0.25 30")
    game:check("#ball:getFixtures(), skin:getBody() == ball, skin:getShape():getRadius(), skin:getFriction()",
        "1 true 15 0.75")

    local more = "local extra = lp.newBody(world, 60, 0, 'dynamic'); lp.newDistanceJoint(ball, extra, 0, 0, 60, 0)"
    game:change("stage", "-- more", more)
    game:comment("stage")
    game:check("world:getBodyCount(), #ball:getJoints(), ball:getJoints()[1]:getLength(), ball:getX()", "3 1 60 30")
    game:check("select(4, stage.get()):getWorld() == world", "true")
    game:change("stage", more, "")
    game:check("world:getBodyCount(), world:getJointCount()", "2 0")

    game:change("stage", "0, 500", "0, 60")
    game:change("stage", '"a"', '"b"')
    game:check("for _ = 1, 120 do world:update(1 / 60) end; return Touched", "b")
    game:change("stage", "lp.newFixture(lp.newBody(world, 0, 60), lp.newRectangleShape(900, 10))", "")
    game:check("world:getBodyCount()", "1")
end)

case("a body that the game has destroyed stays away, and a failed reload leaves none", function()
    game:add("yard", stage)
    game:check("world, ball = yard.get(); ball:destroy(); world:setGravity(30, 0)", "")
    game:edit("yard.lua", "-- more", "error('x')")
    game:expect("not reloaded")
    game:check("world:getBodyCount(), world:getGravity()", "1 30 0")
    game:change("yard", "error('x')", "")
    game:check("world:getBodyCount(), world:getGravity()", "1 30 0")
end)

case("music that a top level starts plays once, and takes its edits", function()
    game:add("band", [[
        local music = love.audio.newSource(love.sound.newSoundData(44100))
        music:setLooping(true)
        music:setVolume(0.5)
        music:play()
        return {}]])
    game:comment("band")
    game:change("band", "0.5", "0.25")
    game:check("local all = love.audio.pause(); love.audio.play(all); return #all, all[1]:getVolume()", "1 0.25")
    game:reload("band", "return {}")
    game:check("love.audio.getActiveSourceCount()", "0")
end)

case("a thread is not started twice", function()
    game:add("worker", [=[
        local thread = love.thread.newThread([[love.thread.getChannel("born"):push(1)
            love.thread.getChannel("end"):demand()]])
        thread:start()
        return { thread = thread }]=])
    game:comment("worker")
    game:check("for _ = 1, 2 do love.thread.getChannel('end'):push(1) end; worker.thread:wait()", "")
    game:check("love.thread.getChannel('born'):getCount()", "1")
end)

suite.finish()

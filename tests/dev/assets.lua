-- Shaders, images, fonts and sounds in a plain LÖVE game.
local driver = require("driver")
local suite = require("suite")
local case, equal, lacks = suite.case, suite.equal, suite.lacks

local function shader(colour)
    return "uniform float blue;\nvec4 effect(vec4 c, Image t, vec2 u, vec2 p)\n{ return vec4(" .. colour
        .. ", blue, 1.0); }\n"
end

-- A TGA file of one row.
local function picture(width, blueGreenRed)
    local count = width * #blueGreenRed / 3
    return "\0\0\2" .. ("\0"):rep(9) .. string.char(count, 0, 1, 0, 24, 0) .. blueGreenRed:rep(width)
end

-- A silent WAV file of 8000 samples a second.
local function sound(seconds)
    local function word(number)
        return string.char(number % 256, math.floor(number / 256) % 256, math.floor(number / 65536), 0)
    end
    local size = seconds * 8000
    return "RIFF" .. word(36 + size) .. "WAVEfmt " .. word(16) .. "\1\0\1\0" .. word(8000) .. word(8000) .. "\1\0\8\0"
        .. "data" .. word(size) .. ("\128"):rep(size)
end

-- The colour that a shader or an image draws.
local main = [[
function drawn(shader, image)
    local canvas = love.graphics.newCanvas(1, 1)
    canvas:renderTo(function()
        love.graphics.setShader(shader)
        if image then love.graphics.draw(image) else love.graphics.rectangle("fill", 0, 0, 1, 1) end
        love.graphics.setShader()
    end)
    return ("%.0f %.0f %.0f"):format(canvas:newImageData():getPixel(0, 0))
end
]]

case("a shader's modules reload with it, and it keeps its uniforms", function()
    local game = suite.play({
        ["main.lua"] = main .. "glow, other = require('glow'), require('other')",
        ["glow.lua"] = "return { shader = love.graphics.newShader('fx/' .. 'glow.glsl'), score = 0 }",
        ["other.lua"] = "local shader = love.graphics.newShader('fx/glow.glsl')\n"
            .. "return { drawn = function() return drawn(shader) end }",
        ["fx/glow.glsl"] = shader("1.0, 0.0"),
    })
    game:ask("glow.score, cached = 5, glow.shader; glow.shader:send('blue', 1)")
    game:save("fx/glow.glsl", shader("0.0, 1.0"))
    game:expect("reloaded glow\n[tecs dev] reloaded other\n")
    equal(game:ask("drawn(glow.shader), other.drawn(), drawn(cached), glow.score"), "0 1 1 0 1 0 1 0 1 5")

    game:save("fx/glow.glsl", shader("oops"))
    game:expect("not reloaded:\nfx/glow.glsl:3: ")
    equal(game:ask("corner"), "red")
    game:edit("other.lua", "return {", "return { edited = true,")
    game:expect("not reloaded:\nfx/glow.glsl:3: ")
    equal(game:ask("drawn(glow.shader), other.edited"), "0 1 1 nil")
    game:save("fx/glow.glsl", shader("1.0, 1.0"))
    game:expect("reloaded other\n")
    equal(game:ask("drawn(glow.shader), other.edited"), "1 1 1 true")
    equal(game:ask("corner"), "0.0 0.0 0.0")
end)

case("a shader that is loaded later, or from text, is replaced where it is held", function()
    local game = suite.play({
        ["main.lua"] = main .. "fx = require('fx'); function love.load() fx.load() end",
        ["fx.lua"] = [[
            local plain, built
            return { drawn = function() return drawn(plain), drawn(built) end, load = function()
                plain = love.graphics.newShader("a.glsl")
                built = love.graphics.newShader("#define ONE 1.0\n" .. love.filesystem.read("b.glsl"))
                built:send("blue", 1)
            end }]],
        ["a.glsl"] = shader("0.0, 0.0"),
        ["b.glsl"] = shader("ONE, 0.0"),
    })
    for _, colour in ipairs({ "1.0, 0.0", "0.0, 1.0" }) do
        game:save("a.glsl", shader(colour))
        game:expect("reloaded a.glsl")
    end
    game:save("b.glsl", shader("TWO, ONE"))
    game:expect("not reloaded:\nb.glsl:3: ")
    game:save("b.glsl", shader("ONE, ONE"))
    game:expect("reloaded b.glsl")
    equal(game:ask("fx.drawn()"), "0 1 0 1 1 1")
    lacks(game.log, "restarting")
end)

case("a shader of main's restarts the game only once it is valid", function()
    local game = suite.play({
        ["main.lua"] = main .. "a = love.graphics.newShader('a.glsl')\n"
            .. "function love.load() b = love.graphics.newShader('b.glsl') end",
        ["a.glsl"] = shader("0.0, 0.0"),
        ["b.glsl"] = shader("0.0, 0.0"),
    })
    for _, name in ipairs({ "a", "b" }) do
        local pid = game:ask("pid()")
        game:save(name .. ".glsl", "oops")
        game:expect("not reloaded:\n" .. name .. ".glsl:1: ")
        equal(game:ask("pid()"), pid)
        game:save(name .. ".glsl", shader("1.0, 0.0"))
        game:expect("dev: restarting the game: " .. name .. ".glsl changed")
        equal(game:ask("drawn(" .. name .. ")"), "1 0 0")
    end
end)

case("an image changes in place, and a broken one stays as it was", function()
    local game = suite.play({
        ["main.lua"] = main .. "image = love.graphics.newImage('art/a.tga'); image:setFilter('nearest')\n"
            .. "batch = love.graphics.newSpriteBatch(image); batch:add()",
        ["art/a.tga"] = picture(1, "\0\0\255"),
    })
    game:save("art/a.tga", picture(1, "\0\255\0"))
    game:expect("reloaded art/a.tga")
    equal(game:ask("drawn(nil, image), drawn(nil, batch)"), "0 1 0 0 1 0")
    game:save("art/a.tga", "half")
    game:expect("not reloaded:\nart/a.tga: ")
    equal(game:ask("drawn(nil, image)"), "0 1 0")
    equal(game:ask("corner"), "red")
    game:save("art/a.tga", picture(2, "\255\0\0"))
    game:expect("reloaded art/a.tga")
    equal(game:ask("drawn(nil, image), drawn(nil, batch), image:getWidth(), (image:getFilter())"),
        "0 0 1 0 0 1 2 nearest")
    driver.await(function() return game:ask("corner") ~= "red" end, "the red bar to go")
end)

case("images that go through ImageData, and image fonts, follow their files", function()
    local separator, ink = "\255\0\255", "\255\255\255"
    local game = suite.play({
        ["main.lua"] = main .. [[
            function love.load()
                local data = love.image.newImageData("a.tga")
                data:mapPixel(function(_, _, r, g, _, a) return r, g, 1, a end)
                keyed = love.graphics.newImage(data)
                local page = love.image.newImageData(1, 1)
                page:paste(love.image.newImageData(love.filesystem.newFileData("a.tga")), 0, 0, 0, 0, 1, 1)
                atlas = love.graphics.newImage(page)
                love.graphics.setFont(love.graphics.newImageFont("font.tga", "a"))
                label = love.graphics.newText(love.graphics.getFont(), "aa")
            end]],
        ["a.tga"] = picture(1, "\0\0\255"),
        ["font.tga"] = picture(1, separator .. ink .. separator),
    })
    for _, step in ipairs({ { 1, "\0\255\0", "0 1 1 0 1 0 1" }, { 2, "\0\0\0", "0 0 1 0 0 0 2" } }) do
        game:save("a.tga", picture(step[1], step[2]))
        game:expect("reloaded a.tga")
        game:check("drawn(nil, keyed), drawn(nil, atlas), keyed:getWidth()", step[3])
    end
    game:check("collectgarbage(); collectgarbage()", "") -- only LÖVE refers to the font
    game:save("font.tga", picture(1, separator .. ink:rep(3) .. separator))
    game:expect("reloaded font.tga")
    game:check("love.graphics.getFont():getWidth('a'), label:getWidth()", "3 6")
    lacks(game.log, "restarting")
end)

case("a level that is read from a picture follows it", function()
    local read = "love.image.newImageData('%s.tga'):getWidth()"
    local game = suite.play({
        ["main.lua"] = "cave = require('cave'); function love.load() town = " .. read:format("town") .. " end",
        ["cave.lua"] = "return { width = " .. read:format("cave") .. " }",
        ["cave.tga"] = picture(1, "\0\0\0"),
        ["town.tga"] = picture(1, "\0\0\0"),
    })
    game:save("cave.tga", picture(2, "\0\0\0"))
    game:expect("reloaded cave\n")
    game:check("cave.width", "2")
    game:save("town.tga", picture(3, "\0\0\0"))
    game:expect("dev: restarting the game: town.tga changed")
    game:check("town", "3")
end)

case("sounds are replaced, and music plays on from where it was", function()
    local game = suite.play({
        ["conf.lua"] = suite.conf:gsub("false", "true") .. "",
        ["main.lua"] = [[
            function love.load()
                shot = love.audio.newSource(love.sound.newSoundData("shot.wav"))
                echo = shot:clone()
                echo:setVolume(0.5)
                local music = love.audio.newSource("theme.wav", "stream")
                music:setLooping(true)
                music:seek(20)
                music:play()
            end
            function playing() local all = love.audio.pause(); love.audio.play(all); return all[1], #all end]],
        ["shot.wav"] = sound(1),
        ["theme.wav"] = sound(400),
    })
    game:save("shot.wav", "half")
    game:expect("not reloaded:\nshot.wav: ")
    game:save("shot.wav", sound(2))
    game:expect("reloaded shot.wav")
    game:check("collectgarbage(); return shot:getDuration(), echo:getDuration(), echo:getVolume()", "2 2 0.5")
    game:save("theme.wav", sound(500))
    game:expect("reloaded theme.wav")
    game:check("local song, count = playing(); return count, song:getDuration(), song:isLooping(), song:tell() > 19",
        "1 500 true true")
end)

case("a file that love.load has read restarts the game, unless only its comments have changed", function()
    local game = suite.play({
        ["main.lua"] = "function love.load() level = love.filesystem.load('level.lua')() end",
        ["level.lua"] = "return 1",
    })
    game:save("level.lua", "return 1 -- with a comment")
    game:expect("level.lua takes effect")
    game:save("level.lua", "return 2")
    game:expect("dev: restarting the game: level.lua changed")
    equal(game:ask("level"), "2")
end)

suite.finish()

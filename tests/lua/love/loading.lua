-- Loading in the background, with sounds that LÖVE decodes.
local play = require("play")
local tecs2d = require("tecs2d")
local loading = tecs2d.loading

-- Half a second at 22,050 Hz.
local WAV = "RIFF\70\86\0\0WAVEfmt \16\0\0\0\1\0\1\0\34\86\0\0\68\172\0\0\2\0\16\0data\34\86\0\0" .. ("\0"):rep(22050)

play("files and sounds are preloaded, and failures are named", {}, function(game)
    local image = love.filesystem.getSaveDirectory() .. "/preloaded.png"
    love.image.newImageData(5, 3):encode("png", "preloaded.png")
    love.filesystem.write("preloaded.wav", WAV)
    loading.preload({ image, "preloaded.wav", "gone.ogg" })
    loading.preload("gone.tmx")
    assert(not loading.progress().done)
    repeat
        game:frame()
    until loading.progress().done

    local progress = loading.progress()
    assert(progress.share == 1 and progress.requested == 4 and progress.loaded == 2 and progress.failed == 2)
    assert(progress.errors:find("gone.ogg: ") and progress.errors:find("gone.tmx: No such file"), progress.errors)
    assert(love.filesystem.remove("preloaded.png") and love.filesystem.remove("preloaded.wav"))
    assert(tecs2d.gfx.images.sizeOf(tecs2d.gfx.images.load(image)) == 5)
    assert(loading.takeSound("preloaded.wav"):getDuration() == 0.5)
    assert(not pcall(loading.takeSound, "preloaded.wav"))
end)

play("loading can be cancelled, or left when the game ends", {}, function(game)
    love.filesystem.write("preloaded.wav", WAV)
    loading.preload("preloaded.wav")
    game:frame()
    loading.cancel()
    assert(loading.progress().done)
    loading.preload({ "preloaded.wav", "gone.png" })
    game:frame()
end)

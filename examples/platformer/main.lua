-- Acorn Hill: bring a squirrel home, with as many acorns as you can. The level is assets/hill.tmx.
local tecs2d = require("tecs2d")

love.run = tecs2d.run({
    game = require("game"),
    render = {
        virtualHeight = 180,
        pixelMode = true,
        layers = { { name = "level", sortMode = "z" } },
    },
})

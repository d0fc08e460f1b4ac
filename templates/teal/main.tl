local tecs2d = require("tecs2d")

love.run = tecs2d.run({
    fps = 60,
    game = require("game"),
    render = { virtualHeight = 180, worldBounds = { 0, 0, 480, 288 } },
})

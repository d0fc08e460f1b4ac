-- LÖVE's side of a case: love FOLDER NAME SIZE. ../duel.c says what goes in and out.
local bench = require("bench")

---A case sets its scene up, and returns a function that draws a frame and gives the seconds that count.
---@type table<string, fun(size: integer): fun(frame: integer): number>
local cases = {
    ["tiles.near"] = require("tiles").near,
    ["tiles.far"] = require("tiles").far,
    ["tiles.edit"] = require("tiles").edit,
    ["tiles.load"] = require("tiles").load,
    ["draw.sprites_moving"] = require("sprites").moving,
    ["draw.sprites_cpu"] = require("sprites").cpu,
    ["draw.sprites_world"] = require("sprites").world,
    ["draw.lights"] = require("lights"),
}

local function answer(line)
    io.write(line, "\n")
    io.flush()
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

function love.run()
    local name, size = unpack(love.arg.parseGameArguments(arg))
    love.graphics.setDefaultFilter("nearest")
    local frame = cases[name](tonumber(size) --[[@as integer]])
    answer("ready")
    for line in io.lines() do
        answer(frame(tonumber(line) --[[@as integer]]))
    end
    io.write(bench.screen:newImageData():getString())
    io.flush()
    return function()
        return 0
    end
end

-- LÖVE's side of a case: love FOLDER NAME SIZE_NAME SIZE METHOD. ../duel.c says what goes in and out.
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
    ["draw.scene_c"] = require("scenes"),
    ["draw.scene_lua"] = require(bench.method == "tecs" and "scenes_tecs" or "scenes"),
    ["play.particles"] = require("particles"),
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
    love.graphics.setDefaultFilter("nearest")
    local frame = cases[bench.case](tonumber(bench.size) --[[@as integer]])
    answer("ready")
    for line in io.lines() do
        answer(frame(tonumber(line) --[[@as integer]]))
    end
    io.write(bench.picture())
    io.flush()
    return function()
        return 0
    end
end

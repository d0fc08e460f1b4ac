-- The score, and a menu for each state that covers the level.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local squirrel = require("squirrel")

local input, ui = tecs2d.input, tecs.ui

local menus = {}

local BARK, CREAM, GOLD = { 0.23, 0.13, 0.19 }, { 1, 0.95, 0.82 }, { 0.93, 0.66, 0.22 }
local SCORE = { anchor = "top", y = 16, fontSize = 28, color = BARK }
local BESIDE_THE_OAK = { anchor = "left", x = 160 }

menus.theme = {
    accent = GOLD,
    panel = { color = { 0.23, 0.13, 0.19, 0.92 }, outline = GOLD, text = CREAM },
    normal = { color = { 0.49, 0.31, 0.22 }, text = CREAM },
    pressed = { sound = "assets/stomp.wav" },
}

local inOptions = false

---@param world tecs.World
---@param acornsLeft tecs.Query
---@return string
function menus.describeScore(world, acornsLeft)
    local self = world:get(world:requireKey("squirrel"), squirrel.Squirrel)
    return ("%d of %d acorns in %.1f s"):format(self.acorns, self.acorns + acornsLeft:count(), self.seconds)
end

---@param world tecs.World
local function restart(world)
    world:popState()
    world:popState()
    world:pushState("Playing")
end

---Every menu ends in these.
---@param world tecs.World
local function finishMenu(world)
    inOptions = ui.button(world, "Options") or inOptions
    if ui.button(world, "Quit") then
        tecs2d.quit()
    end
    ui.finish(world)
    inOptions = inOptions and not ui.options(world)
end

---By the state's name.
---@type table<string, fun(world: tecs.World, score: string)>
local screens = {}

function screens.Playing(world, score)
    ui.label(world, score, SCORE)
    if input.isActionPressed("pause") then
        world:pushState("Resting")
    end
end

function screens.Title(world)
    ui.menu(world, "Acorn Hill")
    local jump, down = input.getActionLabel(0, "jump"), input.getActionLabel(0, "down")
    ui.label(world, ("%s jumps, and %s drops through a bridge."):format(jump, down))
    if ui.button(world, "Play") then
        world:popState()
    end
    finishMenu(world)
end

function screens.Resting(world, score)
    ui.modal(world, "Paused")
    ui.label(world, score)
    if ui.button(world, "Resume") or ui.back(world) or (input.isActionPressed("pause") and not inOptions) then
        world:popState()
    end
    if ui.button(world, "Start again") then
        restart(world)
    end
    finishMenu(world)
end

function screens.Won(world, score)
    ui.menu(world, "Home!", BESIDE_THE_OAK)
    ui.label(world, score)
    if ui.button(world, "Play again") then
        restart(world)
    end
    finishMenu(world)
end

---@param world tecs.World
---@param acornsLeft tecs.Query
function menus.declare(world, acornsLeft)
    screens[world:peekState()](world, menus.describeScore(world, acornsLeft))
end

return menus

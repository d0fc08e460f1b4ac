-- The plugin. The level is the state "Playing", which "Title" and "Won" cover.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local sounds = require("sounds")
local squirrel = require("squirrel")
local things = require("things")

local gfx, input, phases, runif, tiled = tecs.gfx, tecs2d.input, tecs.phases, tecs.runif, tecs.tiled
local Transform2D = tecs.ecs.Transform2D

---@param world tecs.World
local function spawnLevel(world)
    local map = tiled.load("assets/hill.tmx")
    tiled.spawn(world, map, { collision = true })
    world.resources[gfx.PIPELINE]:getCamera():setWorldBounds(tiled.getBounds(map))
end

---@param world tecs.World
---@param acornsLeft tecs.Query
---@return string
local function describeScore(world, acornsLeft)
    local self = world:get(world:requireKey("squirrel"), squirrel.Squirrel)
    return ("%d of %d acorns in %.1f s"):format(self.acorns, self.acorns + acornsLeft:count(), self.seconds)
end

---@param world tecs.World
---@param score string
local function drawText(world, score)
    local pipeline = world.resources[gfx.PIPELINE]
    local middle = love.graphics.getWidth() * (world:peekState() == "Won" and 0.35 or 0.5) -- beside the oak
    local function line(y, size, text)
        local words = gfx.Text({ text = text, size = size, align = "center" })
        pipeline:draw(Transform2D(middle, y), gfx.Pivot(0.5, 0), gfx.Tint(0.23, 0.13, 0.19), words)
    end
    if world:peekState() == "Title" then
        line(90, 96, "Acorn Hill")
        line(220, 28, "Arrows run, Space jumps, Down drops through a bridge.\nJump to begin.")
    elseif world:peekState() == "Won" then
        line(90, 96, "Home!")
        line(220, 28, score .. "\nJump to play again.")
    else
        line(16, 28, score)
    end
end

---@param world tecs.World
local function followMenus(_, world)
    if input.isKeyPressed("escape") then
        tecs2d.quit()
    elseif input.isActionReleased("jump") and world:peekState() == "Title" then
        world:popState()
    elseif input.isActionPressed("jump") and world:peekState() == "Won" then
        world:popState()
        world:popState()
        world:pushState("Playing")
    end
end

---@param world tecs.World
return function(world)
    local acorns = world:query({ include = { things.Acorn } })
    local beetles = world:query({ include = { things.Beetle } })
    local playing = runif.inState("Playing")

    input.bindAction("left", "key:left scancode:a gamepad:dpleft axis:leftx-")
    input.bindAction("right", "key:right scancode:d gamepad:dpright axis:leftx+")
    input.bindAction("down", "key:down scancode:s gamepad:dpdown axis:lefty+")
    input.bindAction("jump", "key:space key:up scancode:w gamepad:a")

    world:createState("Playing", { onEnter = spawnLevel, onBlur = "pause", onFocus = "resume" })
    world:createState("Title")
    world:createState("Won", {
        onEnter = function()
            sounds.play("home")
            print("Home with " .. describeScore(world, acorns))
        end,
    })

    world:addSystem({
        phase = phases.Startup,
        run = function()
            world:pushState("Playing")
            world:pushState("Title")
        end,
    })
    world:addSystem({ phase = phases.FixedUpdate, runIf = playing, run = squirrel.move })
    world:addSystem({
        phase = phases.FixedUpdate,
        runIf = playing,
        run = function(dt)
            things.crawl(world, beetles, dt)
        end,
    })
    world:addSystem({ phase = phases.Update, runIf = playing, run = squirrel.animate })
    world:addSystem({ phase = phases.Update, run = followMenus })
    world:addSystem({
        phase = phases.PostRender,
        run = function()
            drawText(world, describeScore(world, acorns))
        end,
    })
    world:observe(0, tecs.collision.OverlapEnter, function(met)
        things.touch(world, met.trigger, met.other)
    end)
end

-- The plugin. The level is the state "Playing", which "Title", "Resting" and "Won" cover.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local effects = require("effects")
local menus = require("menus")
local sounds = require("sounds")
local squirrel = require("squirrel")
local things = require("things")

local gfx, input, phases, runif, tiled = tecs.gfx, tecs2d.input, tecs.phases, tecs.runif, tecs.tiled

---@param world tecs.World
local function spawnLevel(world)
    local map = tiled.load("assets/hill.tmx")
    tiled.spawn(world, map, { collision = true })
    world.resources[gfx.PIPELINE]:getCamera():setWorldBounds(tiled.getBounds(map))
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
    input.bindAction("pause", "key:escape gamepad:start")
    tecs.ui.install(world, menus.theme)
    effects.define(world)

    world:createState("Playing", { onEnter = spawnLevel, onBlur = "pause", onFocus = "resume" })
    world:createState("Title")
    world:createState("Resting")
    world:createState("Won", {
        onEnter = function()
            sounds.play(world, "home")
            print("Home with " .. menus.describeScore(world, acorns))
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
    world:addSystem({
        phase = phases.Update,
        run = function()
            menus.declare(world, acorns)
        end,
    })
    world:observe(0, tecs.collision.OverlapEnter, function(met)
        things.touch(world, met.trigger, met.other)
    end)
end

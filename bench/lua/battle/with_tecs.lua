-- The Lua battle as the manual would have a game write it.
local game = require("game")
local rules = require("battle.rules")
local tecs = require("tecs")
local timing = require("timing")
local Sprite, Transform2D = tecs.gfx.Sprite, tecs.ecs.Transform2D

local Velocity = tecs.newFFIComponent({ name = "Velocity", fields = { { "x", "float" }, { "y", "float" } } })
local Life = tecs.newFFIComponent({ name = "Life", fields = { { "seat", "int" }, { "frames", "int" } } })
local Aim = tecs.newFFIComponent({ name = "Aim", fields = { { "target", "entity" } } })
local Health = tecs.newFFIComponent({ name = "Health", fields = { { "points", "int" } } })
local Weapon = tecs.newFFIComponent({ name = "Weapon", fields = { { "wait", "int" } } })
local Burning = tecs.newFFIComponent({ name = "Burning", fields = { { "frames", "int" } } })

local world = game.world
local art = tecs.gfx.images.upload({ name = "units", width = 8, height = 8, pixels = ("\255"):rep(8 * 8 * 4) })
local units = world:query({ include = { Transform2D, Velocity, Life } })
local armed = world:query({ include = { Weapon, Aim, Life } })
local burning = world:query({ include = { Burning, Health } })
local roster, vacant, frame = {}, {}, 0

local function spawnUnit(seat)
    local x, y, frames, wait = rules.recruit(seat, frame)
    if rules.isSoldier(seat) then
        roster[seat] = world:spawn(Transform2D(x, y), Sprite(art), Velocity(0, 0), Life(seat, frames), Aim(0),
            Health(rules.FULL_HEALTH), Weapon(wait))
    else
        roster[seat] = world:spawn(Transform2D(x, y), Sprite(art), Velocity(0, 0), Life(seat, frames), Aim(0))
    end
end

local function seek()
    for archetype, count in units:iter() do
        local aims, velocities = archetype:get(Aim), archetype:get(Velocity)
        local places, lives = archetype:read(Transform2D), archetype:read(Life)
        for row = 1, count do
            local target = world:get(aims[row].target, Transform2D)
            if not target then
                aims[row].target = roster[rules.target(lives[row].seat, frame)]
                target = world:get(aims[row].target, Transform2D)
            end
            velocities[row].x = rules.speed(target.x - places[row].x)
            velocities[row].y = rules.speed(target.y - places[row].y)
        end
    end
end

local function move()
    for archetype, count in units:iter() do
        local places, velocities = archetype:get(Transform2D), archetype:read(Velocity)
        for row = 1, count do
            places[row].x, places[row].y = places[row].x + velocities[row].x, places[row].y + velocities[row].y
        end
    end
end

local function attack()
    for archetype, count in armed:iter() do
        local weapons, aims, lives = archetype:get(Weapon), archetype:read(Aim), archetype:read(Life)
        for row = 1, count do
            weapons[row].wait = weapons[row].wait - 1
            if weapons[row].wait == 0 then
                weapons[row].wait = rules.RELOAD_FRAMES
                local health = world:getMut(aims[row].target, Health)
                health.points = health.points - 10
                if rules.ignites(lives[row].seat) then
                    world:set(aims[row].target, Burning(rules.BURN_FRAMES))
                end
            end
        end
    end
end

local function burn()
    for archetype, count, entities in burning:iter() do
        local fires, healths = archetype:get(Burning), archetype:get(Health)
        for row = 1, count do
            healths[row].points, fires[row].frames = healths[row].points - 1, fires[row].frames - 1
            if fires[row].frames == 0 then
                world:remove(entities[row], Burning)
            end
        end
    end
end

local function age()
    for archetype, count, entities in units:iter() do
        local lives = archetype:get(Life)
        for row = 1, count do
            lives[row].frames = lives[row].frames - 1
            if lives[row].frames == 0 then
                vacant[#vacant + 1] = lives[row].seat
                world:despawn(entities[row])
            end
        end
    end
end

local function reinforce()
    frame = frame + 1
    for index = #vacant, 1, -1 do
        spawnUnit(vacant[index])
        vacant[index] = nil
    end
end

local function digest()
    local sum = 0
    for archetype, count in units:iter() do
        local places, velocities, lives = archetype:read(Transform2D), archetype:read(Velocity), archetype:read(Life)
        local healths = archetype:read(Health)
        for row = 1, count do
            local state = places[row].x + 3 * places[row].y + 5 * velocities[row].x + 7 * lives[row].frames
            sum = sum + lives[row].seat * (state + (healths and 11 * healths[row].points or 0))
        end
    end
    return sum
end

-- Frames stay whole, and only the battle's systems are timed.
for _, run in ipairs({ timing.start, seek, move, attack, burn, age, reinforce, timing.stop }) do
    world:addSystem({ phase = tecs.phases.FixedUpdate, run = run })
end

local function fillVolley(archetype, first, last)
    local places, lives = archetype:get(Transform2D), archetype:get(Life)
    for row = first, last do
        places[row].x, lives[row].seat = 10000 + row, row - first + 1
    end
end

local function spawnVolley(count)
    world:batchSpawn(count, { Transform2D(0, 10000), Sprite(art), Velocity(2, 1), Life(0, 50), Aim }, fillVolley)
end

local function digestAndClear()
    local sum = digest()
    world:disablePhase(tecs.phases.FixedUpdate)
    game.frame() -- so that the renderer has seen them
    world:batchDespawn(units)
    return sum
end

return {
    lua_frame = { before = rules.starter(spawnUnit, game.frame), run = game.frame, after = digest },
    lua_batch = { run = game.inSystems(spawnVolley), after = digestAndClear },
}

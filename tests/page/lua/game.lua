-- The game that the inspector's page is tested with. ../c has the same in C.
local tecs = require("tecs")
local input = require("tecs2d.input")

local ecs, gfx, phases = tecs.ecs, tecs.gfx, tecs.phases

local Walker = tecs.newFFIComponent({
    name = "Walker",
    fields = { { "distance", "int" }, { "speed", "int" }, { "jumps", "int" } },
    defaults = { 0, 1, 0 },
})
local Pack = tecs.newComponent({ name = "Pack", fields = { "open", "label", "strap", "slots" } })
local Extra = tecs.newFFIComponent({ name = "Extra", fields = { { "number", "int" } } })
local Sleepy = tecs.newTagComponent({ name = "Sleepy" })
local CROWD = tecs.newKey("Crowd", { persistent = true })

local MARKUP = "<img src=x onerror=alert(1)><b id=planted>é&amp;</b>"

---@param world tecs.World
local function gather(_, world)
    local crowd = world.resources[CROWD]
    for _ = crowd.spawned + 1, crowd.wanted do
        world:spawn(Extra)
    end
    crowd.spawned = crowd.wanted
end

---@param world tecs.World
local function start(_, world)
    local red = gfx.Tint(1, 0, 0)
    local hero = world:spawn(ecs.Name("Hero"), Walker, ecs.Transform2D(-80, 0), gfx.Rectangle(60, 60), red)
    local image = gfx.images.load("assets/hero.png")
    world:spawn(ecs.Name("Lantern"), ecs.ChildOf(hero), ecs.RelativeTransform(160, 0), gfx.Sprite(image))
    local slots = {}
    for i = 1, 20 do
        slots[i] = 0
    end
    world:spawn(ecs.Name(MARKUP), Pack(false, MARKUP, { x = 0, y = 0 }, slots))
    print(MARKUP)
end

---@param world tecs.World
return function(world)
    local walkers = world:query({ include = { Walker }, exclude = { Sleepy } })
    local function walk()
        for archetype in walkers:iter() do
            local walker = archetype:get(Walker)[1]
            walker.distance = walker.distance + walker.speed * 1
            walker.jumps = walker.jumps + (input.isKeyPressed("j") and 1 or 0)
        end
    end

    world.resources[CROWD] = { wanted = 0, spawned = 0 }
    world:addSystem({ phase = phases.Startup, run = start })
    world:addSystem({ phase = phases.Update, name = "walk", run = walk })
    world:addSystem({ phase = phases.Update, name = MARKUP, run = gather })
end

-- What the squirrel meets. Each is a class of object in the map.
local tecs = require("tecs")
local effects = require("effects")
local sounds = require("sounds")
local squirrel = require("squirrel")

local collision, gfx, tiled, tween = tecs.collision, tecs.gfx, tecs.tiled, tecs.tween
local Body2D, Hitbox2D, Transform2D = collision.Body2D, collision.Hitbox2D, tecs.ecs.Transform2D

local Acorn = tecs.newTagComponent({ name = "Acorn" })
local Thorns = tecs.newTagComponent({ name = "Thorns" })
local Signpost = tecs.newTagComponent({ name = "Signpost" })
local Home = tecs.newTagComponent({ name = "Home" })
local Beetle = tecs.newFFIComponent({ name = "Beetle", fields = { { "dx", "float" } }, defaults = { -22 } })

local things = { Acorn = Acorn, Beetle = Beetle }

---For a tile object, which keeps the look that it has in Tiled.
---@param class string
---@param Tag tecs.Component
---@param hitbox table
local function register(class, Tag, hitbox)
    tiled.registerObject(class, function(world)
        local entity = world:spawn(Tag, Hitbox2D(hitbox))
        tiled.dress(world, entity)
        return entity
    end)
end

register("Acorn", Acorn, { radius = 6 })
register("Thorns", Thorns, { width = 12, height = 4, offsetY = 6 })
register("Signpost", Signpost, { width = 16, height = 160 })

tiled.registerObject("Home", function(world)
    local leaves = tecs.particles.Emitter({ preset = "leaves" })
    local oak = world:spawn(Home, Hitbox2D({ width = 4, height = 16, offsetY = 40 }), leaves)
    tiled.dress(world, oak)
    return oak
end)

-- A piece of bridge that goes to and fro, as far and as slowly as its properties say. It carries whoever stands on it.
tiled.registerObject("Ferry", function(world, object)
    local ferry = world:spawn(
        gfx.Sprite({ image = gfx.images.load("assets/tiles.png"), x = 48, y = 16, width = 16, height = 6 }),
        gfx.RepeatedSprite({ width = object.width }),
        collision.Solid2D({ width = object.width, height = object.height, oneWay = true })
    )
    tween.by(world, ferry, Transform2D, { x = object.properties.distance },
        { seconds = object.properties.seconds, ease = "inOutSine", yoyo = true, loops = tween.FOREVER, fixed = true })
    return ferry
end)

tiled.registerObject("Beetle", function(world)
    local image = gfx.images.load("assets/beetle.png")
    return world:spawn(
        Beetle,
        gfx.Animation(gfx.sheets.grid({ image = image, frameWidth = 16, frameHeight = 16, frameSeconds = 0.2 })),
        Body2D({ width = 12, height = 8, offsetY = 4, platformer = true }),
        Hitbox2D({ width = 12, height = 8, offsetY = 4 })
    )
end)

---Beetles turn at a wall, and where the ground ahead is not level.
---@param world tecs.World
---@param beetles tecs.Query
---@param dt number
function things.crawl(world, beetles, dt)
    for archetype, count in beetles:iter() do
        local beetle, at = archetype:get(Beetle), archetype:get(Transform2D)
        local body, sprite = archetype:get(Body2D), archetype:get(gfx.Sprite)
        for i = 1, count do
            collision.moveAndSlide(world, at[i], body[i], beetle[i].dx * dt, 100 * dt)
            local ahead = at[i].x + (beetle[i].dx < 0 and -8 or 8)
            local ground = collision.raycast(world, ahead, at[i].y, ahead, at[i].y + 10)
            if body[i].onWall or not ground or ground.normalX ~= 0 then
                beetle[i].dx = -beetle[i].dx
            end
            sprite[i].flipX = beetle[i].dx < 0
        end
    end
end

---@param world tecs.World
---@param entity integer the squirrel
---@param thing integer
function things.touch(world, entity, thing)
    local self = world:getMut(entity, squirrel.Squirrel)
    if world:has(thing, Acorn) then
        effects.burst(world, "sparkle", thing)
        effects.floatAway(world, thing)
        world:despawn(thing)
        self.acorns = self.acorns + 1
        sounds.play(world, "acorn")
    elseif world:has(thing, Beetle) and self.dy > 0 then
        effects.burst(world, "shell", thing, 4)
        world:despawn(thing)
        self.dy = -squirrel.bounce
        sounds.play(world, "stomp")
    elseif world:has(thing, Beetle) or world:has(thing, Thorns) then
        squirrel.hurt(world)
    elseif world:has(thing, Signpost) then
        local at = world:get(thing, Transform2D)
        self.startX, self.startY = at.x, at.y
        world:remove(thing, Hitbox2D)
        effects.wobble(world, thing)
        sounds.play(world, "signpost")
    elseif world:has(thing, Home) then
        world:pushState("Won")
    end
end

return things

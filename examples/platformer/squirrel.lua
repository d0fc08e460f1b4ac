-- The player: running, jumping, and starting again from the last signpost.
local tecs = require("tecs")
local input = require("tecs2d.input")
local effects = require("effects")
local sounds = require("sounds")

local collision, gfx = tecs.collision, tecs.gfx
local Body2D, Transform2D = collision.Body2D, tecs.ecs.Transform2D

-- In pixels and seconds. Tune them while you play under `tecs dev`.
local squirrel = {
    speed = 95,
    grip = 900,
    gravity = 800,
    jump = 275,
    hop = 110, -- what is left of a jump once the button is let go
    bounce = 200,
    grace = 0.1, -- a jump may come this long before landing, or after leaving a ledge
    thud = 150, -- a landing at this speed raises dust
    abyss = 270, -- below the map
}

local Squirrel = tecs.newComponent({
    name = "Squirrel",
    fields = { "startX", "startY", "dx", "dy", "mayJump", "wantsJump", "rising", "acorns", "seconds" },
    defaults = { 0, 0, 0, 0, 0, 0, false, 0, 0 },
})
squirrel.Squirrel = Squirrel

tecs.tiled.registerObject("Squirrel", function(world, object)
    local sheet = gfx.sheets.grid({
        image = gfx.images.load("assets/squirrel.png"),
        frameWidth = 16,
        frameHeight = 16,
        frameSeconds = 0.09,
        tags = { { "stand", 0, 2 }, { "run", 2, 4 }, { "jump", 6, 1 }, { "fall", 7, 1 } },
    })
    return world:spawn(
        tecs.ecs.Key("squirrel"),
        Squirrel(object.x, object.y),
        gfx.Animation(sheet, "stand"),
        gfx.CameraTarget({ deadZoneH = 24, lookAheadX = 24 }),
        Body2D({ width = 8, height = 12, offsetY = 2, platformer = true }),
        collision.Hitbox2D({ width = 8, height = 12, offsetY = 2, senses = 1 })
    )
end)

---@param world tecs.World
function squirrel.hurt(world)
    local entity, pipeline = world:requireKey("squirrel"), world.resources[gfx.PIPELINE]
    local self, at = world:getMut(entity, Squirrel), world:getMut(entity, Transform2D)
    at.x, at.y, self.dx, self.dy = self.startX, self.startY, 0, 0
    pipeline:skipInterpolation(entity)
    pipeline:getCamera():shake(0.6)
    sounds.play(world, "hurt")
end

---@param world tecs.World
---@param self table
---@param onFloor boolean
---@param dt number
local function jump(world, self, onFloor, dt)
    self.mayJump = onFloor and squirrel.grace or self.mayJump - dt
    self.wantsJump = input.isActionPressed("jump") and squirrel.grace or self.wantsJump - dt
    if self.mayJump > 0 and self.wantsJump > 0 then
        self.dy, self.mayJump, self.wantsJump, self.rising = -squirrel.jump, 0, 0, true
        sounds.play(world, "jump")
    elseif self.rising and not input.isActionDown("jump") then
        self.dy, self.rising = math.max(self.dy, -squirrel.hop), false
    end
end

---@param dt number
---@param world tecs.World
function squirrel.move(dt, world)
    local entity = world:requireKey("squirrel")
    local self, at = world:getMut(entity, Squirrel), world:getMut(entity, Transform2D)
    local body = world:getMut(entity, Body2D)

    local wanted = (input.getActionValue("right") - input.getActionValue("left")) * squirrel.speed
    self.dx = self.dx + math.max(-squirrel.grip * dt, math.min(wanted - self.dx, squirrel.grip * dt))
    self.dy = self.dy + squirrel.gravity * dt
    jump(world, self, body.onFloor, dt)
    body.drop = input.isActionDown("down")
    collision.moveAndSlide(world, at, body, self.dx * dt, self.dy * dt)

    if body.onFloor and self.dy > squirrel.thud then
        effects.burst(world, "dust", entity, 8)
    end
    self.dy = (body.onFloor or body.onCeiling) and 0 or self.dy
    self.seconds = self.seconds + dt
    if at.y > squirrel.abyss then
        squirrel.hurt(world)
    end
end

---@param world tecs.World
function squirrel.animate(_, world)
    local entity = world:requireKey("squirrel")
    local self, tag = world:get(entity, Squirrel), "stand"
    if not world:get(entity, Body2D).onFloor then
        tag = self.dy < 0 and "jump" or "fall"
    elseif self.dx ~= 0 then
        tag = "run"
    end
    gfx.play(world, entity, tag)
    world:getMut(entity, gfx.Animation).speed = tag == "stand" and 0.2 or 1
    if self.dx ~= 0 then
        world:getMut(entity, gfx.Sprite).flipX = self.dx < 0
    end
end

return squirrel

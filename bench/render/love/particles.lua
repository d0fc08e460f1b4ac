-- The twin of ../particles.c.
local bench = require("bench")

local STEP = 1 / 60

return function(count)
    local image = love.graphics.newImage(bench.readImage("sprite8_0.png"))
    local system, alpha = love.graphics.newParticleSystem(image, count * 1.1), count > 100000 and 0.15 or 0.6
    system:setEmissionRate(count / 2)
    system:setParticleLifetime(1.5, 2.5)
    system:setEmissionArea("uniform", bench.WIDTH / 2, bench.HEIGHT / 2)
    system:setSpread(2 * math.pi)
    system:setSpeed(10, 30)
    system:setLinearAcceleration(0, 20)
    system:setLinearDamping(0.5)
    system:setSizes(1.25, 0.75)
    system:setColors(1, 1, 0.5, alpha, 1, 0.5, 1, 0)
    for _ = 1, 3 / STEP do
        system:update(STEP)
    end

    return function()
        local started = bench.now()
        system:update(STEP)
        bench.beginFrame(bench.screen, 0, 0, 1)
        love.graphics.setBlendMode("add")
        love.graphics.draw(system)
        local seconds = bench.finishFrame(started)
        assert(math.abs(system:getCount() - count) < count / 50, "the count of particles is off")
        return seconds
    end
end

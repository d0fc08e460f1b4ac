-- 2,000 stacked boxes that never sleep. Each side steps with its default settings, and leaves every position and angle
-- where a game would draw from.
-- usage: love FOLDER towers|pyramids, in the environment that bodies.run sets
local ffi = require("ffi")
local tecs = require("tecs")
local timing = require("timing")

local scene = love.arg.parseGameArguments(arg)[1]
local COUNT, SIDE, GRAVITY, FRICTION, FLOOR_WIDTH = 2000, 16, 300, 0.6, 12000

---@return number[][] # x and y of each box, in heaps that are five high or have ten at the bottom
local function layOut()
    local places, left = {}, 0
    while #places < COUNT do
        local rows = scene == "towers" and 5 or 10
        for row = 0, rows - 1 do
            for column = 0, scene == "towers" and 0 or rows - row - 1 do
                local shift = scene == "towers" and 0 or column + row / 2
                places[#places + 1] = #places < COUNT and { left + shift * (SIDE + 1), -SIDE * (row + 0.5) } or nil
            end
        end
        left = left + (scene == "towers" and 1.5 or 12) * SIDE
    end
    return places
end

local places = layOut()

---@param heightOf fun(index: integer): number
---@return integer # how many boxes are still in their rows
local function countStanding(heightOf)
    local standing = 0
    for index, place in ipairs(places) do
        standing = standing + (math.abs(heightOf(index) - place[2]) < SIDE / 2 and 1 or 0)
    end
    return standing
end

---@return Case
local function withTecs()
    local world = require("game").world
    local physics, Transform2D, boxes = tecs.physics, tecs.ecs.Transform2D, {}
    physics.install(world, { gravityY = GRAVITY })
    world:spawn(Transform2D(FLOOR_WIDTH / 2 - 100, SIDE / 2), physics.Collider2D(FLOOR_WIDTH, SIDE))
    for index, place in ipairs(places) do
        boxes[index] = world:spawn(Transform2D(place[1], place[2]), physics.RigidBody2D({ neverSleeps = true }),
            physics.Collider2D({ width = SIDE, height = SIDE, friction = FRICTION }))
    end
    return {
        run = function() world:runPhase(tecs.phases.FixedUpdateGroup, 1 / 60) end,
        after = function()
            return countStanding(function(index) return world:get(boxes[index], Transform2D).y end)
        end,
    }
end

---@return Case
local function withLove()
    local world, bodies = love.physics.newWorld(0, GRAVITY, false), {}
    local poses = ffi.new("struct { float x, y, angle; }[?]", COUNT + 1)
    local floor = love.physics.newBody(world, FLOOR_WIDTH / 2 - 100, SIDE / 2)
    love.physics.newFixture(floor, love.physics.newRectangleShape(FLOOR_WIDTH, SIDE)):setFriction(FRICTION)
    for index, place in ipairs(places) do
        bodies[index] = love.physics.newBody(world, place[1], place[2], "dynamic")
        love.physics.newFixture(bodies[index], love.physics.newRectangleShape(SIDE, SIDE)):setFriction(FRICTION)
    end
    return {
        run = function()
            world:update(1 / 60)
            for index = 1, COUNT do
                local pose = poses[index]
                pose.x, pose.y, pose.angle = bodies[index]:getTransform()
            end
        end,
        after = function()
            return countStanding(function(index) return poses[index].y end)
        end,
    }
end

function love.run()
    local sides = { withTecs(), withLove() }
    for _ = 1, 120 do -- until the heaps have settled
        sides[1].run(1)
        sides[2].run(1)
    end
    assert(sides[1].after() == COUNT, "a heap has fallen")
    local ours, theirs = timing.compare(sides, 1e6, 12, 10)
    print(("play.bodies\t2k %s\t%.2f\t%.2f\tlove\t%.2f"):format(scene, ours, theirs, theirs / ours))
    return function() return 0 end
end

-- Without a screen to show the error on, the exit code has to tell.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end

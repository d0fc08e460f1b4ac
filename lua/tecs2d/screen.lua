-- Shares LÖVE's window with the renderer: clearing, presenting, and the context's end.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local current = require("tecs.world.current")
local draw = require("tecs2d.draw")
local pump = require("tecs.world.pump")
local tecs = require("tecs")

local screen = {}

local FIRST, LAST = -10000, 10000

---@return boolean
function screen.isActive()
    return love.graphics ~= nil and love.graphics.isActive()
end

-- These destroy the OpenGL context, and no event says so.
for _, name in ipairs(love and love.window and { "setMode", "updateMode", "close" } or {}) do
    local original = love.window[name]
    love.window[name] = function(...)
        if current.game then
            C.tecs_gfx_release(current.game._handle, not screen.isActive())
        end
        return screen.aim(current.game, original(...))
    end
end

-- No one is there to close LÖVE's error screen.
if love and C.tecs_app_headless() and not (love.errorhandler or package.loaded.tecsdev) then
    function love.errorhandler(failure)
        io.stderr:write(pump.addTraceback(tostring(failure)), "\n")
    end
end

---Tells the renderer the window's size.
---@param world tecs.World?
---@param ... any
---@return any ... the same
function screen.aim(world, ...)
    if world then
        local target = ffi.new("tecs_target", { width = 800, height = 600, shared = true })
        target.noContext = not screen.isActive()
        if not target.noContext then
            target.density, target.width, target.height =
                love.graphics.getDPIScale(), love.graphics.getPixelDimensions()
        end
        C.tecs_gfx_set_target(world._handle, target)
    end
    return ...
end

---What a system left set must not spoil the next frame. The font and line styles stay.
local function resetState()
    local graphics = love.graphics
    for _ = 1, graphics.getStackDepth() do
        graphics.pop()
    end
    graphics.origin()
    graphics.setCanvas()
    graphics.setShader()
    graphics.setScissor()
    graphics.setStencilTest()
    graphics.setDepthMode()
    graphics.setColorMask()
    graphics.setBlendMode("alpha")
    graphics.setColor(1, 1, 1, 1)
end

---After an error, which may have come between the systems that bind a canvas and unbind it.
---@param world tecs.World
function screen.recover(world)
    world._afterSystem, world.resources[tecs.gfx.PIPELINE]._draw.active = nil, false
    if screen.isActive() then
        resetState()
    end
end

local function flush()
    if screen.isActive() then
        love.graphics.flushBatch()
    end
end

---@param world tecs.World
---@param name string
---@param phase tecs.Phase
---@param order integer
---@param run function
local function addSystem(world, name, phase, order, run)
    world:addSystem({
        name = name,
        phase = phase,
        order = order,
        run = function()
            if screen.isActive() then
                run()
            end
        end,
    })
end

---@param world tecs.World
---@param background number[]?
function screen.install(world, background)
    local phases = tecs.phases
    screen.aim(world)
    if background and love.graphics then
        love.graphics.setBackgroundColor(background[1], background[2], background[3])
    end
    addSystem(world, "love.clear", phases.RenderFirst, FIRST, function()
        resetState()
        love.graphics.clear(love.graphics.getBackgroundColor())
        -- LÖVE batches its drawing, which must be done before the renderer's begins.
        world._afterSystem = flush
    end)
    addSystem(world, "love.draw", phases.Render, 0, function()
        if love.draw then
            love.draw()
        end
    end)
    addSystem(world, "love.present", phases.RenderLast, LAST, function()
        world._afterSystem = nil
        C.tecs_app_capture(world._app)
        pump.attend(world, "the screenshot")
        love.graphics.present()
    end)
    local begin, finish = draw.install(world)
    addSystem(world, "love.beginDraw", phases.Draw, FIRST, begin)
    addSystem(world, "love.endDraw", phases.Draw, LAST, finish)
end

return screen

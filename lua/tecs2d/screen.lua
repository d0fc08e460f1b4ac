-- Shares LÖVE's window with the renderer: clearing, presenting, and the context's end.
local ffi = require("ffi")
local C = require("tecs.ffi.native").C
local current = require("tecs.world.current")
local draw = require("tecs2d.draw")
local hostcalls = require("tecs.world.hostcalls")
local sdl = require("tecs2d.sdl")
local tecs = require("tecs")
local textures = require("tecs.gfx.textures")

local screen = {}

local FIRST, LAST = C.TECS_ORDER_LOVE_FIRST, C.TECS_ORDER_LOVE_LAST

---@return boolean
function screen.isActive()
    return love.graphics ~= nil and love.graphics.isActive()
end

local mode = {}

---@return boolean # whether presenting a frame is expected to wait for the display
function screen.waits()
    local _, _, flags = love.window.getMode(mode) ---@diagnostic disable-line: redundant-parameter
    return flags.vsync ~= 0 and not love.window.isMinimized()
end

-- It has a name of its own, so that a game may declare SDL's function as it likes.
ffi.cdef('void *tecs_love_opengl_address(const char *name) asm("SDL_GL_GetProcAddress");')
local hasOpenGL = false

---@return true
local function loadOpenGL()
    local renderer = love.graphics.getRendererInfo()
    if not renderer:find("^OpenGL") then
        error(('Tecs draws with OpenGL, but LÖVE has chosen %s. Build the game with `tecs build`, or put '
            .. '`if t.graphics then t.graphics.renderers = { "opengl" } end` into love.conf'):format(renderer), 0)
    end
    return C.tecs_gfx_load_opengl(sdl().tecs_love_opengl_address)
        or error("Tecs cannot draw: " .. ffi.string(C.tecs_error()), 0)
end

local target = ffi.new("tecs_target", { shared = true })
local cleared = target.background

---Has the renderer draw where love.graphics would: to the active canvas, or else to the window.
---@param world tecs.World
function screen.updateTarget(world)
    target.framebuffer, target.topDown, target.density, target.width, target.height = 0, false, 1, 800, 600
    target.noContext = not screen.isActive()
    if not target.noContext then
        hasOpenGL = hasOpenGL or loadOpenGL()
        local canvas = love.graphics.getCanvas() --[[@as any]]
        if type(canvas) == "table" then -- set with a depth buffer, or as a slice
            canvas = canvas[1] and canvas[1][1]
        end
        if canvas then
            target.density, target.width, target.height = canvas:getDPIScale(), canvas:getPixelDimensions()
            target.framebuffer, target.topDown = C.tecs_gfx_bound_framebuffer(), true
        else
            target.density = love.graphics.getDPIScale()
            target.width, target.height = love.graphics.getPixelDimensions()
        end
    end
    C.tecs_gfx_set_target(world._handle, target)
end

local wrapped = false

---These functions destroy the OpenGL context, and no event says so.
local function wrapWindowFunctions()
    if wrapped or not (love and love.window) then
        return
    end
    wrapped = true
    for _, name in ipairs({ "setMode", "updateMode", "close" }) do
        local original = love.window[name]
        love.window[name] = function(...)
            if not current.game then
                return original(...)
            end
            C.tecs_gfx_release(current.game._handle, not screen.isActive())
            local made = original(...)
            screen.updateTarget(current.game)
            return made
        end
    end
end

-- The functions are wrapped now, before the game keeps one in a local. screen.install tries again, since love.window
-- does not exist yet if conf.lua has required this.
wrapWindowFunctions()

-- No one is there to close LÖVE's error screen.
if love and C.tecs_app_headless() and not (love.errorhandler or package.loaded.tecsdev) then
    function love.errorhandler(failure)
        C.tecs_log("%s", hostcalls.addTraceback(tostring(failure)))
    end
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

---Resets LÖVE's state after an error, which may have come between the systems that bind and unbind a canvas.
---@param world tecs.World
function screen.recover(world)
    world._afterSystem = nil
    draw.recover(world)
    if screen.isActive() then
        resetState()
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

local hasBackground, mapBackground -- whether the render settings give one; and the pipeline's, which a map may set

function screen.clear()
    local r, g, b, a = love.graphics.getBackgroundColor()
    if not hasBackground and r + g + b == 0 then -- the game has chosen none, but a map may have
        r, g, b = mapBackground.r, mapBackground.g, mapBackground.b
    end
    love.graphics.clear(r, g, b, a)
    cleared.r, cleared.g, cleared.b, cleared.a = r, g, b, a
end

---@param world tecs.World
---@param background number[]?
function screen.install(world, background)
    local phases = tecs.phases
    -- The renderer may come next, so LÖVE's batch must be drawn. In Draw, its calls are only recorded.
    local function flushForRenderer()
        if screen.isActive() and not world.resources[tecs.gfx.PIPELINE]:isDrawActive() then
            love.graphics.flushBatch()
            screen.updateTarget(world)
        end
    end
    wrapWindowFunctions()
    screen.updateTarget(world)
    if background and love.graphics then
        love.graphics.setBackgroundColor(background[1], background[2], background[3])
    end
    hasBackground, mapBackground = background ~= nil, C.tecs_pipeline(world._handle).background
    addSystem(world, "love.clear", phases.RenderFirst, FIRST, function()
        resetState()
        screen.clear()
        world._afterSystem = flushForRenderer
    end)
    -- A game may run Render by itself, without the RenderFirst that keeps the target up to date.
    addSystem(world, "love.target", phases.Render, FIRST, function()
        textures.copyCanvases(world)
        flushForRenderer()
    end)
    addSystem(world, "love.draw", phases.Render, 0, function()
        if love.draw then
            love.draw()
        end
    end)
    addSystem(world, "love.present", phases.RenderLast, LAST, function()
        world._afterSystem = nil
        C.tecs_app_capture(world._app)
        hostcalls.flushCallbacks(world, "the screenshot")
        if not world._isHidden then
            love.graphics.present()
        end
    end)
    local begin, finish, finishScene = draw.install(world)
    addSystem(world, "love.beginDraw", phases.Draw, FIRST, begin)
    addSystem(world, "love.endDraw", phases.Draw, LAST, finish)
    addSystem(world, "love.scene", phases.Render, C.TECS_ORDER_DRAW_SCENE, finishScene) -- right after "gfx.scene"
end

return screen

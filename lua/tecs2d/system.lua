-- What the game asks of the devices, carried out by LÖVE, and the two things that C takes from LÖVE's SDL itself: the
-- clipboard, since C never calls Lua, and the layout, since LÖVE has no names for keys such as "ö".
local ffi = require("ffi")
local findSDL = require("tecs2d.sdl")
local C = require("tecs.ffi.native").C
local devices = require("tecs2d.devices")
local marshal = require("tecs.ffi.marshal")
local hostcalls = require("tecs.world.hostcalls")

-- The FFI has one namespace, and a game may declare SDL's functions under their own names.
ffi.cdef([[
    char *tecs_sdl_get_clipboard(void) __asm__("SDL_GetClipboardText");
    int tecs_sdl_set_clipboard(const char *text) __asm__("SDL_SetClipboardText");
    void tecs_sdl_free(void *memory) __asm__("SDL_free");
    int32_t tecs_sdl_key_at(int scancode, int modifiers, int for_event) __asm__("SDL_GetKeyFromScancode");
]])

local system = {}

---@type any nil while there is no window
local sdl

local request, characters = ffi.new("tecs_device_request"), ffi.new("int32_t[?]", C.TECS_LAYOUT_SIZE)

---A game that has one of LÖVE's callbacks for text uses text, as one that reads it does.
---@param world tecs.World
local function noteTextCallbacks(world)
    if love.textinput or love.textedited then
        C.tecs_text_input(world._handle)
    end
end

---@param world tecs.World
function system.feedLayout(world)
    if sdl then
        for scancode = 0, C.TECS_LAYOUT_SIZE - 1 do
            characters[scancode] = sdl.tecs_sdl_key_at(scancode, 0, 0) -- only SDL 3 reads the last two
        end
        C.tecs_app_feed_layout(world._app, characters)
        hostcalls.flushCallbacks(world, "the keyboard's layout")
    end
end

---@param world tecs.World
---@param key any as LÖVE gives it
---@param scancode any
---@return any # the key's name, which is its scancode's on a layout without Latin letters
function system.keyName(world, key, scancode)
    local isNamed = type(key) == "string" and type(scancode) == "string"
    return isNamed and ffi.string(C.tecs_input_key_name(world._handle, key, scancode)) or key
end

---@param world tecs.World
function system.open(world)
    sdl = nil
    if love.window and not C.tecs_app_headless() then
        sdl = findSDL()
        C.tecs_app_use_clipboard(world._app, sdl.tecs_sdl_get_clipboard, sdl.tecs_sdl_set_clipboard, sdl.tecs_sdl_free)
        if love.keyboard then
            love.keyboard.setTextInput(false) -- LÖVE starts with it on
        end
        system.serveRequests(world) -- before love.load, which may call love.keyboard.setTextInput itself
        system.feedLayout(world)
    end
end

---@return any # the request's pixels as ImageData
local function imageData()
    local width, height = request.area.width, request.area.height
    return love.image.newImageData(width, height, "rgba8", ffi.string(request.pixels, width * height * 4))
end

---By the request's kind.
local SERVE = {}

function SERVE.textInput()
    local area = request.area
    if love.keyboard and request.on and area.height > 0 then
        love.keyboard.setTextInput(true, area.x, area.y, area.width, area.height)
    elseif love.keyboard then
        love.keyboard.setTextInput(request.on)
    end
end

function SERVE.rumble()
    local joystick = devices.joystick(request.joystick)
    if joystick.setVibration then -- which its stand-in in a replay lacks
        joystick:setVibration(request.low, request.high, request.seconds)
    end
end

---A system that lacks a cursor keeps the one that it has.
function SERVE.cursor()
    if love.mouse and love.image then
        local made, cursor
        if request.pixels ~= nil then
            made, cursor = pcall(love.mouse.newCursor, imageData(), request.area.x, request.area.y)
        else
            made, cursor = pcall(love.mouse.getSystemCursor, marshal.readers.tecs_cursor_shape(request.shape))
        end
        if made then
            love.mouse.setCursor(cursor)
        end
    end
end

function SERVE.icon()
    if love.image then
        love.window.setIcon(imageData())
    end
end

---@param world tecs.World
function system.serveRequests(world)
    if sdl then
        noteTextCallbacks(world)
        while C.tecs_input_next_request(world._handle, request) do
            SERVE[marshal.readers.tecs_request_kind(request.kind)]()
        end
    end
end

return system

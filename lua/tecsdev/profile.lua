-- The hook's part in `tecs run --profile`: starts the profiler, and hands it to the engine if the game loads that.
local ffi = require("ffi")

local folder = debug.getinfo(1, "S").source:match("^@(.*)profile%.lua$")
local patch = dofile(folder .. "patch.lua")

local FRAME, RENDER, END = 0, 3, 4 -- of tecs_trace_mark

ffi.cdef([[
    void tecs_profiler_start(const char *path);
    void tecs_profiler_mark(int mark, const char *name);
    void (*tecs_tracer)(int mark, const char *name);
]])

---@type any
local profiler = ffi.load(folder .. "profiler.so")
package.loaded["tecsdev.profiler"] = profiler -- collecting it would unload it
profiler.tecs_profiler_start(os.getenv("TECS_PROFILE"))

local ENGINE = "tecs.ffi.native"
package.preload[ENGINE] = function()
    local native = assert(love.filesystem.load("tecs/ffi/native.lua"))(ENGINE)
    native.C.tecs_tracer = profiler.tecs_profiler_mark
    return native
end

-- tecs2d marks its own frames. In any other game, one lasts from the reading of events until the picture is shown.
local isInFrame = false

patch.whenLoaded("love.event", function(event)
    local pump = event.pump
    function event.pump()
        if not isInFrame and not package.loaded.tecs2d then
            isInFrame = true
            profiler.tecs_profiler_mark(FRAME, "frame")
        end
        return pump()
    end
end)

patch.whenLoaded("love.graphics", function(graphics)
    local present = graphics.present
    function graphics.present()
        profiler.tecs_profiler_mark(RENDER, "love.graphics.present")
        present()
        profiler.tecs_profiler_mark(END, nil)
        if isInFrame then
            isInFrame = false
            profiler.tecs_profiler_mark(END, nil)
        end
    end
end)

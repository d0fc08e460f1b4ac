-- Shows that a wrong call to OpenGL would end any of these tests.
local ffi = require("ffi")
local play = require("play")

ffi.cdef("void *SDL_GL_GetProcAddress(const char *name);")

play("a wrong call to OpenGL", {}, function(game)
    game:frame()
    ffi.cast("void (*)(unsigned)", ffi.C.SDL_GL_GetProcAddress("glEnable"))(0)
end)

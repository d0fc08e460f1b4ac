-- The connection to `tecs dev`: the session of src/devtools, which the host of C games uses too.
local ffi = require("ffi")

local folder = debug.getinfo(1, "S").source:match("^@(.*)channel%.lua$")
local header = assert(io.open(folder .. "session.h"))
ffi.cdef((header:read("*a"):gsub("\n#[^\n]*", "\n")))
header:close()

-- Under names of their own, since the game may declare these functions differently.
ffi.cdef([[
int tecsdev_fflush(void *) asm("fflush");
void tecsdev_exit(int) asm("_exit");
]])

local channel = {}

---The functions and constants of session.h.
---@type any
channel.C = ffi.load(folder .. "session.so")
local C = channel.C

---@type any
channel.session = C.tecs_dev_open()
assert(channel.session ~= nil, "out of memory")

local NOTICES = {
    startup = C.TECS_DEV_STARTUP,
    load = C.TECS_DEV_STARTUP,
    poststartup = C.TECS_DEV_POST_STARTUP,
    factory = C.TECS_DEV_FACTORY,
    plugin = C.TECS_DEV_SPAWNS,
    default = C.TECS_DEV_DEFAULT,
    retyped = C.TECS_DEV_RETYPED,
    removed = C.TECS_DEV_REMOVED,
}

---Prints that a reload could not apply an edit, and how to see it, or that it could not keep a value.
---@param kind "startup"|"load"|"poststartup"|"factory"|"plugin"|"default"|"retyped"|"removed"
---@param name string
function channel.cannotShow(kind, name)
    C.tecs_dev_print_notice(NOTICES[kind], name)
end

---Tells the command that the coming exit is no crash.
function channel.leave()
    C.tecs_dev_leave(channel.session)
end

---Ends the process without the libraries' exit handlers, which do not expect LÖVE's devices and threads to be alive.
function channel.exit()
    ffi.C.tecsdev_fflush(nil)
    ffi.C.tecsdev_exit(0)
end

return channel

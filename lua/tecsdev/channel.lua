-- The socket between this game and `tecs dev`. src/cli/dev_game.h lists the messages.
local ffi = require("ffi")

-- Under names of their own, since the game may declare these functions differently.
ffi.cdef([[
struct tecsdev_pollfd { int fd; short events, revents; };
int tecsdev_poll(struct tecsdev_pollfd *, unsigned long, int) asm("poll");
intptr_t tecsdev_read(int, void *, size_t) asm("read");
intptr_t tecsdev_write(int, const void *, size_t) asm("write");
int tecsdev_fflush(void *) asm("fflush");
void tecsdev_exit(int) asm("_exit");
]])

local POLLIN = 1

local socket = tonumber(os.getenv("TECS_DEV"))
local readable = ffi.new("struct tecsdev_pollfd", socket, POLLIN)
local piece = ffi.new("char[65536]")
local unread = ""

local channel = {}

---@param verb string
---@param text string?
function channel.send(verb, text)
    local message = text and verb .. " " .. text or verb
    ffi.C.tecsdev_write(socket, message, #message + 1)
end

---Never waits.
---@return string? verb "closed" once the command has hung up
---@return string? text
function channel.receive()
    while true do
        local last = unread:find("\0", 1, true)
        if last then
            local message = unread:sub(1, last - 1)
            unread = unread:sub(last + 1)
            return message:match("^(%S*) ?(.*)$")
        end
        if ffi.C.tecsdev_poll(readable, 1, 0) <= 0 then
            return nil
        end
        local length = ffi.C.tecsdev_read(socket, piece, ffi.sizeof(piece))
        if length <= 0 then
            return "closed"
        end
        unread = unread .. ffi.string(piece, length)
    end
end

---Ends the process without the libraries' exit handlers, which do not expect LÖVE's devices and threads to be alive.
function channel.exit()
    ffi.C.tecsdev_fflush(nil)
    ffi.C.tecsdev_exit(0)
end

return channel

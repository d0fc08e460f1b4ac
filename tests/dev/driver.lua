-- Runs the real `tecs` command on a project in a temporary folder, saves files in it, and reads what is printed.
local ffi = require("ffi")

ffi.cdef([[
struct pollfd { int fd; short events, revents; };
struct timespec { long seconds, nanoseconds; };
int poll(struct pollfd *, unsigned long, int);
intptr_t read(int, void *, size_t);
int fileno(void *);
int kill(int, int);
int clock_gettime(int, struct timespec *);
]])

local PATIENCE = tonumber(os.getenv("PATIENCE")) or 60 -- seconds; reached only when a test fails

local driver = { signals = { INT = 2, KILL = 9, SEGV = 11, TERM = 15, CONT = 18, STOP = 19 } }

function driver.now()
    local time = ffi.new("struct timespec")
    ffi.C.clock_gettime(1, time)
    return tonumber(time.seconds) + tonumber(time.nanoseconds) / 1e9
end

function driver.sleep(seconds)
    ffi.C.poll(nil, 0, seconds * 1000)
end

function driver.median(values)
    table.sort(values)
    return values[math.ceil(#values / 2)]
end

function driver.quote(word)
    return "'" .. word:gsub("'", [['\'']]) .. "'"
end

-- Returns all that the command printed, and its status.
function driver.shell(command)
    local pipe = assert(io.popen("(" .. command .. ") 2>&1; echo \"/$?\""))
    local output, status = pipe:read("*a"):match("^(.*)/(%d+)\n$")
    pipe:close()
    return output, tonumber(status)
end

function driver.read(path)
    local file = io.open(path, "rb")
    local text = file and file:read("*a")
    return file and file:close() and text
end

function driver.signal(pid, name)
    ffi.C.kill(pid, driver.signals[name])
end

function driver.isAlive(pid)
    local state = (driver.read("/proc/" .. pid .. "/stat") or ""):match("%) (%a)")
    return state ~= nil and state ~= "Z"
end

function driver.await(condition, what)
    local deadline = driver.now() + PATIENCE
    while not condition() do
        assert(driver.now() < deadline, "waited in vain for " .. what)
        driver.sleep(0.01)
    end
end

local Project = {}
Project.__index = Project

-- `files` maps paths to their text. The folder's name has a space, a quote and an accent, as a user's may.
function driver.project(tecs, files)
    local top = driver.shell("mktemp -d"):match("[^\n]+")
    local self = setmetatable({ tecs = tecs, top = top, folder = top .. "/Zoë's game", log = "", at = 1 }, Project)
    self.folders = {}
    for path, text in pairs(files) do
        self:write(path, text)
    end
    return self
end

function Project:path(path)
    return self.folder .. "/" .. path
end

function Project:shell(command)
    self.folders = {}
    return driver.shell(("cd %s || exit; export PATH=%s:\"$PATH\" XDG_DATA_HOME=%s; %s"):format(
        driver.quote(self.folder), driver.quote(self.tecs:match("^(.*)/")), driver.quote(self.top), command))
end

-- These two give the output of a command that must succeed, or fail with status 1.
function Project:run(command)
    local output, status = self:shell(command)
    return status == 0 and output or error(("%s\nended with %d:\n%s"):format(command, status, output), 2)
end

function Project:fail(command)
    local output, status = self:shell(command)
    return status == 1 and output or error(("%s\nended with %d:\n%s"):format(command, status, output), 2)
end

-- Writes in place.
function Project:write(path, text)
    local folder = self:path(path):match("^(.*)/")
    self.folders[folder] = self.folders[folder] or driver.shell("mkdir -p " .. driver.quote(folder))
    local file = assert(io.open(self:path(path), "wb"))
    file:write(text)
    file:close()
end

-- Writes aside and renames, as most editors do. A slow machine cannot make this look like two saves.
function Project:save(path, text)
    local draft = path:gsub("[^/]*$", ".draft", 1)
    self:write(draft, text)
    assert(os.rename(self:path(draft), self:path(path)))
end

function Project:edit(path, old, new)
    local text = assert(driver.read(self:path(path)))
    local first, last = text:find(old, 1, true)
    assert(first, path .. " does not hold " .. old)
    self:save(path, text:sub(1, first - 1) .. new .. text:sub(last + 1))
end

-- Starts the command. `before` is shell text that goes ahead of it, such as variables.
function Project:start(arguments, before)
    local command = "cd %s; export XDG_DATA_HOME=%s LP_NUM_THREADS=0; %s %s %s 2>&1 & "
        .. 'echo "pid $!"; wait $! 2>/dev/null; echo "status $?"'
    self.pipe = assert(io.popen(command:format(driver.quote(self.folder), driver.quote(self.top), before or "",
        driver.quote(self.tecs), arguments)))
    driver.await(function() return self:receive(0.1) and self.log:find("pid %d+\n", self.at) end, "the command")
    self.pid = tonumber(self.log:match("pid (%d+)\n", self.at))
    self.log = self.log:gsub("pid %d+\n", "")
    return self
end

function Project:dev(options, before)
    return self:start("dev " .. (options or "--headless"), before)
end

local piece = ffi.new("char[65536]")

-- False once nothing more can come.
function Project:receive(seconds)
    local socket = ffi.new("struct pollfd", ffi.C.fileno(self.pipe), 1)
    if ffi.C.poll(socket, 1, seconds * 1000) > 0 then
        local length = ffi.C.read(socket.fd, piece, ffi.sizeof(piece))
        self.log = self.log .. ffi.string(piece, math.max(tonumber(length), 0))
        return length > 0
    end
    return true
end

-- Waits for text that matches the pattern, after whatever was last expected, and returns the captures.
function Project:match(pattern)
    local deadline, open = driver.now() + PATIENCE, true
    while true do
        local found = { self.log:find(pattern, self.at) }
        if found[1] then
            self.passed, self.at = self.log:sub(self.at, found[1] - 1), found[2] + 1
            return unpack(found, 3)
        elseif not open or driver.now() > deadline then
            error(("expected %q, but got:\n%s"):format(pattern, self.log:sub(self.at)), 2)
        end
        open = self:receive(1)
    end
end

function Project:expect(text)
    self:match((text:gsub("%p", "%%%0")))
end

-- Waits for the command to end, and returns its status.
function Project:finish()
    local status = tonumber(self:match("%f[^\n%z]status (%d+)\n"))
    self.pipe:close()
    self.pipe = nil
    return status
end

function Project:close()
    if self.pipe then
        driver.signal(self.pid, "TERM")
        self:finish()
    end
    driver.shell("rm -rf " .. driver.quote(self.top))
    assert(not self.log:find("Sanitizer") and not self.log:find("runtime error:"), self.log)
end

-- Calls `body` with an empty project and the other arguments, and leaves nothing behind.
function driver.within(tecs, body, ...)
    local project = driver.project(tecs, {})
    local ran, failure = pcall(body, project, ...)
    project:close()
    assert(ran, failure)
end

return driver

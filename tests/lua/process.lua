-- Runs Lua in a process of its own, which has none of this one's types, assets or order of `pairs`.
local process = {}

local HERE = os.getenv("TECS_SOURCE_DIR") .. "/tests/lua/"
local PRELUDE = ([[
package.path = %q .. package.path
local tecs, equal = require("tecs"), require("harness").equal
local gfx, Key, world, ASSETS = tecs.gfx, tecs.ecs.Key, tecs.newWorld(), %q
]]):format(HERE .. "?.lua;", HERE .. "assets/"):gsub("\n", " ")

-- The text sees tecs, gfx, Key, equal, a world, and the folder ASSETS. Gives what it has printed.
function process.run(text)
    local path = os.tmpname()
    local file = assert(io.open(path, "w"))
    file:write(PRELUDE, text)
    file:close()
    local child = assert(io.popen(("'%s' %s 2>&1; echo $?"):format(arg[-1], path)))
    local output = child:read("*a")
    child:close()
    os.remove(path)
    if output:match("(%d+)\n$") ~= "0" then
        error(output, 2)
    end
    return output:sub(1, -3)
end

function process.read(path)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

return process

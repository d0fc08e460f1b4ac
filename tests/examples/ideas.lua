-- Each short example does what it says, and the same in both languages.
local driver = require("driver")
local example = require("example")
local ffi = require("ffi")
local suite = require("suite")

local function bytes(type, ...)
    local values = ffi.new(type .. "[?]", select("#", ...), { ... })
    return ffi.string(values, ffi.sizeof(values))
end

-- Pieces of a recording; see src/app/recording.c.
local START, FRAME = "TECSREC1" .. bytes("uint64_t", 1), "\0" .. bytes("double", 1 / 60)
local SPACE = "\1space\0space\0\0"
local KEY_D = "\1d\0d\0\0"
local KEY_DOWN = "\1down\0down\0\0"
local CLICK = "\5" .. bytes("float", 645, 420) .. bytes("int", 1) .. "\0" .. bytes("int", 1)

local function picture(project, input, frames)
    local output, png = example.replay(project, START .. FRAME .. input .. FRAME:rep(frames))
    suite.equal(output, "")
    return png
end

-- What changes the picture: an input, or else time.
local inputs = {
    cameras = KEY_D, digging = CLICK, particles = CLICK, saving = CLICK, path = CLICK, shadows = CLICK, states = SPACE,
    menus = FRAME .. KEY_DOWN, -- a menu takes input once it has been shown
}

-- These differ from C by rounding: Lua reckons in doubles, and the hosts round a material's `uv` differently.
local inexact = {
    cameras = true, material = true, menus = true, path = true, shadows = true, swarm = true, systems = true,
    tweens = true,
}

-- These have a picture for each language. In the last two, the hosts round the edges of quads and discs differently.
local apart = { systems = true, particles = true, sensing = true }

for name in driver.shell('cd "$SOURCE/examples/ideas" && ls -d *-lua'):gmatch("(%S+)%-lua") do
    suite.case(name, function()
        local pictures = {}
        for index, folder in ipairs({ name, name .. "-lua" }) do
            local project = example.copy("ideas/" .. folder)
            local before = picture(project, "", inputs[name] and 20 or 1)
            pictures[index] = picture(project, inputs[name] or "", 20)
            assert(pictures[index] ~= before, folder .. " shows no change")
            example.checkPicture(project, apart[name] and folder or name)
            if name == "saving" then
                example.keepSaves(project)
                assert(picture(project, "", 1) == pictures[index], folder .. " has lost its dot")
            end
        end
        assert(inexact[name] or apart[name] or pictures[1] == pictures[2], "C and Lua differ")
    end)
end

suite.finish()

-- The keys of a run through the platformer. A number waits that many frames, +key presses, -key releases, and a bare
-- key does both. After a change to the level or to how the squirrel moves, adjust the numbers.
local ffi = require("ffi")

local run = {
    begin = "9 return ",
    toTheFerry = [[2 +right 191 +space 43 -space 1 +space 22 -right 12 -space 6 +down 6 -down 25 +right 15 +space
        37 -space 52 +space 29 -right 10 -space 1 +right 9 +space 30 -right 9 -space 1 +right 44 +space 18 -right
        21 -space 12 ]],
    home = [[111 +right 4 +space 46 -space 74 +space 29 -right 5 -space 1 +right 69 +space 31 -right 3 -space 1 +right
        10 +space 27 -right 22 -space 1 +right 7 +space 43 -space 72 -right 20 ]],
}

local FRAME = "\0" .. ffi.string(ffi.new("double[1]", 1 / 60), 8)

-- In format 1, which holds no hashes of the world; see src/app/recording.c.
function run.recording(keys)
    local parts = { "TECSREC1\1\0\0\0\0\0\0\0" }
    for sign, word in keys:gmatch("([+-]?)(%w+)") do
        local names = word .. "\0" .. word .. "\0"
        if tonumber(word) then
            parts[#parts + 1] = FRAME:rep(tonumber(word))
        else
            parts[#parts + 1] = (sign ~= "-" and "\1" .. names .. "\0" or "") .. (sign ~= "+" and "\2" .. names or "")
        end
    end
    return table.concat(parts)
end

return run

-- Reads build/bench.tsv, and keeps for each case and size the row of the quickest peer.

---@class BenchRow
---@field size string
---@field ours number
---@field theirs? number
---@field peer? string
---@field ratio? number

---@class BenchCase
---@field name string
---@field rows BenchRow[]

local results = {}

---What the ratios are against. The other names in that column are floors: the bare work, timed in the same run.
results.PEERS = {
    entt = "EnTT",
    flecs = "flecs",
    arrays = "plain arrays",
    evolved = "evolved.lua",
    clay = "Clay",
    flux = "flux",
    box2d = "Box2D",
    tcod = "libtcod",
    alone = "alone",
    love = "LÖVE",
    tmxrasterizer = "tmxrasterizer",
    cc = "the compiler alone",
}

---@param text string such as "8.2ns", or "-"
---@return number?
local function figure(text)
    return tonumber(text:match("^[%d.]+e?[-+]?%d*") or "")
end

---@param case BenchCase
---@param row BenchRow
local function add(case, row)
    local last = case.rows[#case.rows]
    if not last or last.size ~= row.size then
        case.rows[#case.rows + 1] = row
    elseif row.ratio and row.ratio < (last.ratio or math.huge) then
        case.rows[#case.rows] = row
    end
end

---@param path string
---@return BenchCase[] # in the order of the file
---@return table<string, BenchCase> # by name
function results.read(path)
    local cases, byName = {}, {}
    for line in io.lines(path) do
        local name, size, ours, theirs, peer, ratio = line:match("^(.-)\t(.-)\t(.-)\t(.-)\t(.-)\t(.-)$")
        if name and figure(ours) then
            if not byName[name] then
                byName[name] = { name = name, rows = {} }
                cases[#cases + 1] = byName[name]
            end
            add(byName[name], { size = size, ours = figure(ours) or 0, theirs = figure(theirs),
                peer = peer ~= "-" and peer or nil, ratio = figure(ratio) })
        end
    end
    return cases, byName
end

return results

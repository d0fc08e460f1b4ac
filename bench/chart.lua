-- Draws the worst ratio of each case that has a peer, as an SVG on standard output.
-- usage: luajit bench/chart.lua build/bench.tsv > docs/performance.svg
package.path = arg[0]:gsub("[^/]*$", "?.lua;") .. package.path
local results = require("results")

local WIDTH, ROW, TOP, PARITY, OCTAVE, MOST = 760, 18, 48, 250, 70, 32

---@class ChartCase
---@field name string
---@field peer string
---@field ratio number

---@param path string
---@return ChartCase[]
local function read(path)
    local cases = {}
    for _, case in ipairs((results.read(path))) do
        local worst = { name = case.name, ratio = math.huge }
        for _, row in ipairs(case.rows) do
            if results.PEERS[row.peer] and row.ratio < worst.ratio then
                worst.ratio, worst.peer = row.ratio, results.PEERS[row.peer]
            end
        end
        cases[#cases + 1] = worst.peer and worst or nil
    end
    return cases
end

---@param ratio number
---@return number
local function xOf(ratio)
    return PARITY + OCTAVE * math.log(math.min(ratio, MOST)) / math.log(2)
end

---@param format string
---@param ... string|number
local function put(format, ...)
    print(format:format(...))
end

local cases = read(assert(arg[1], "usage: chart.lua BENCH.TSV"))
local bottom = TOP + #cases * ROW
put('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="12">', WIDTH,
    bottom + 8)
put('<rect width="100%%" height="100%%" fill="white"/>')
put('<text x="8" y="18" font-weight="bold">Times as fast as the best peer, at the worst size</text>')
for octave = -1, math.log(MOST) / math.log(2) + 0.5 do
    local x = xOf(2 ^ octave)
    put('<path d="M%d %dV%d" stroke="%s"/>', x, TOP - 4, bottom, octave == 0 and "#555" or "#ddd")
    put('<text x="%d" y="%d" text-anchor="middle" fill="#555">%g</text>', x, TOP - 9, 2 ^ octave)
end
for row, case in ipairs(cases) do
    local x, y = xOf(case.ratio), TOP + (row - 1) * ROW
    put('<text x="8" y="%d">%s</text>', y + 11, case.name)
    put('<rect x="%.1f" y="%d" width="%.1f" height="13" fill="%s"/>', math.min(x, PARITY), y, math.abs(x - PARITY),
        case.ratio < 1 and "#c8553d" or "#2a7f9e")
    put('<text x="%.1f" y="%d">%s <tspan fill="#666">%s</tspan></text>', math.max(x, PARITY) + 5, y + 11,
        case.ratio > MOST and "over " .. MOST or ("%.3g"):format(case.ratio), case.peer)
end
put("</svg>")

-- Writes the figures of a run into the tables of a page. A row's first two cells, the case and its description, stay.
-- usage: luajit bench/tables.lua build/bench.tsv docs/performance.md
package.path = arg[0]:gsub("[^/]*$", "?.lua;") .. package.path
local results = require("results")

local USAGE = "usage: tables.lua BENCH.TSV PAGE"

---Three significant digits, and no exponent.
---@param number number
---@return string
local function rounded(number)
    local decimals = number >= 99.95 and 0 or number >= 9.995 and 1 or 2
    return number < 0.005 and "< 0.01" or ("%." .. decimals .. "f"):format(number)
end

---One cell for all sizes, in which a value that they share stands once.
---@param case BenchCase
---@param show fun(row: BenchRow): string?
---@return string
local function cell(case, show)
    local texts, differ = {}, false
    for index, row in ipairs(case.rows) do
        texts[index] = show(row) or ""
        differ = differ or texts[index] ~= texts[1]
    end
    return differ and table.concat(texts, " / ") or texts[1]
end

---@param case BenchCase
---@return string
local function figures(case)
    local theirs = cell(case, function(row) return row.theirs and rounded(row.theirs) end)
    local peers = cell(case, function(row) return results.PEERS[row.peer] end)
    return (" %s | %s | %s | %s |"):format(
        cell(case, function(row) return row.size end),
        cell(case, function(row) return rounded(row.ours) end),
        theirs == "" and "" or ("%s, %s"):format(theirs, peers == "" and "floor" or peers),
        cell(case, function(row) return results.PEERS[row.peer] and rounded(row.ratio) end))
end

local cases, byName = results.read(assert(arg[1], USAGE))
local lines, shown = {}, {}
for line in io.lines((assert(arg[2], USAGE))) do
    local start, name = line:match("^(| `([%l_]+%.[%l_]+)` | [^|]* |)")
    if byName[name] then
        shown[name] = true
        lines[#lines + 1] = start .. figures(byName[name])
    else
        lines[#lines + 1] = line
    end
end
for _, case in ipairs(cases) do
    assert(shown[case.name], ("%s has no row for %s"):format(arg[2], case.name))
end
local page = assert(io.open(arg[2], "w"))
assert(page:write(table.concat(lines, "\n"), "\n"))
assert(page:close())

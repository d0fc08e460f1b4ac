-- What the Lua tests are written in. It works the same in luajit and in LÖVE.
local harness = { failures = 0, count = 0 }

io.stdout:setvbuf("line")

local function show(value, depth)
    if type(value) ~= "table" or (depth or 0) > 3 then
        return type(value) == "string" and ("%q"):format(value) or tostring(value)
    end
    local items = {}
    for key, item in pairs(value) do
        items[#items + 1] = tostring(key) .. " = " .. show(item, (depth or 0) + 1)
    end
    table.sort(items)
    return "{" .. table.concat(items, ", ") .. "}"
end

local function same(actual, expected, tolerance)
    if type(actual) == "number" and type(expected) == "number" then
        return actual == expected or math.abs(actual - expected) <= tolerance
    elseif rawequal(actual, expected) or type(actual) ~= "table" or type(expected) ~= "table" then
        return rawequal(actual, expected)
    end
    for key in pairs(actual) do
        if expected[key] == nil then
            return false
        end
    end
    for key, item in pairs(expected) do
        if not same(actual[key], item, tolerance) then
            return false
        end
    end
    return true
end

-- Compares tables by their contents.
function harness.equal(actual, expected, tolerance)
    if not same(actual, expected, tolerance or 0) then
        error(("expected %s, got %s"):format(show(expected), show(actual)), 2)
    end
end

-- The error must hold `text`, and be at a line within `call`.
function harness.raises(text, call)
    local ok, message = pcall(call)
    local source = debug.getinfo(call, "S")
    local file, line = tostring(message):match("^(.-):(%d+):")
    if ok or not tostring(message):find(text, 1, true) then
        error(("expected an error with %q, got %s"):format(text, ok and "none" or message), 2)
    elseif
        file ~= source.short_src
        or tonumber(line) < source.linedefined
        or tonumber(line) > source.lastlinedefined
    then
        error("the error is not at the caller's line: " .. message, 2)
    end
end

function harness.test(name, body)
    local ok, failure = xpcall(body, debug.traceback)
    harness.count = harness.count + 1
    if not ok then
        harness.failures = harness.failures + 1
        print(("FAILED %s: %s"):format(name, failure))
    end
end

-- Prints the outcome, and gives the exit status.
function harness.finish()
    print(("%d of %d passed"):format(harness.count - harness.failures, harness.count))
    return (harness.failures > 0 or harness.count == 0) and 1 or 0
end

return harness

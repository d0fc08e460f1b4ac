-- Calls every documented function, method and constructor with wrong arguments: first each wrong value in each place,
-- then at random, also from within callbacks. Whatever fails must be an error at the caller's line.
package.path = os.getenv("TECS_SOURCE_DIR") .. "/tools/lua/?.lua;" .. package.path
local records = require("api.survey")
local sorted = require("api.sorted")
local specimens = require("specimens")

local abuse = {}

local HERE = debug.getinfo(1, "S").short_src
local NOTHING = specimens.NOTHING

local function resolve(path)
    local value = { tecs = require("tecs"), tecs2d = require("tecs2d") }
    for name in path:gmatch("[^.]+") do
        value = value[name]
    end
    return value
end

-- Each has a name, its parameters, and a function that finds it among the specimens.
local calls = {}
for path, record in sorted(records) do
    local function add(name, parameters, find)
        calls[#calls + 1] = { name = path .. name, parameters = parameters, find = find }
    end
    for name, block in sorted(record.functions) do
        local parameters = { unpack(block.parameters) }
        if record.methods then
            table.insert(parameters, 1, { name = "self", type = path })
        end
        add("." .. name, parameters, function(good) return (record.methods and good[path] or resolve(path))[name] end)
    end
    if record.call then
        add("()", record.call, function() return resolve(path) end)
    end
    if record.call and record.call[1] then
        add(".new", { { name = "values", type = path .. ".new" } }, function() return resolve(path).new end)
    end
end

local run = {}

-- The arguments with which the call succeeds. Tables are new, so that they can be spoilt.
function run:arguments(call)
    local given = self.good.arguments[call.name] or self.good.arguments[call.name:match("%.new$") or ""]
    local arguments = given and given() or {}
    for index, parameter in ipairs(given and {} or call.parameters) do
        local value = self.good[parameter.name .. " " .. parameter.type] or self.good[parameter.type]
        if parameter.type:find("^fun") then
            value = self.callback
        end
        arguments[index] = not (parameter.optional and call.name:find("%(%)$")) and value or nil
    end
    return arguments
end

-- The places that a value can go in: each argument, and each key of the tables among them.
function run.places(call, arguments)
    local places = {}
    local function within(holder, key, class, depth)
        local value, keys = holder[key], {}
        places[#places + 1] = { holder, key }
        if type(value) == "table" and not getmetatable(value) and not specimens.isShared(value) and depth < 4 then
            local record = records[class:gsub("%.new$", "")]
            while record do
                for _, field in ipairs(record.fields) do
                    keys[field.name] = field.type
                end
                record = not record.call and records[record.parent]
            end
            for name in pairs(value) do
                keys[name] = type(name) == "string" and (keys[name] or "") or nil
            end
            for name, itsClass in sorted(keys) do
                within(value, name, itsClass, depth + 1)
            end
            for index = 1, #value do
                within(value, index, "", depth + 1)
            end
        end
    end
    for index = 1, #call.parameters + 1 do
        within(arguments, index, call.parameters[index] and call.parameters[index].type or "", 0)
    end
    return places
end

function run:attempt(call, arguments, what)
    local callee, count = call.find(self.good), #call.parameters + 1
    while count > 0 and arguments[count] == nil and (call.parameters[count] or { name = "..." }).name == "..." do
        count = count - 1
    end
    if os.getenv("TECS_ABUSE_LOG") then -- to find the call that crashes
        io.stderr:write(call.name, " ", what, "\n")
    end
    local ok, result = pcall(function()
        local result = callee(unpack(arguments, 1, count))
        return result
    end)
    self.count = self.count + 1
    if ok and type(result) == "cdata" and not call.name:find("get") then
        pcall(self.good.world.spawn, self.good.world, result)
    elseif not ok and not (type(result) == "string" and result:find(HERE, 1, true) == 1) then
        local message = tostring(result):match("[^\n]*")
        self.faults[message:match("^.-:%d+") or message] = ("%s with %s: %s"):format(call.name, what, message)
    end
    return ok, result
end

function run:spoil(call, place, wrong)
    local arguments = self:arguments(call)
    local places = run.places(call, arguments)
    local holder, key = unpack(places[(place - 1) % #places + 1])
    holder[key] = self.wrong[wrong]
    if rawequal(holder[key], NOTHING) then
        holder[key] = nil
    end
    self:attempt(call, arguments, ("%s as %s"):format(wrong, key))
end

function run:atRandom()
    local call = calls[self.random(#calls)]
    if self.random(3) == 1 then
        self:spoil(call, self.random(100), self.names[self.random(#self.names)])
    else
        self:attempt(call, self:arguments(call), "good arguments")
    end
end

function run:renew()
    self.good, self.wrong = specimens.make(self.callback, self.host)
    self.names = {}
    for name in sorted(self.wrong) do
        self.names[#self.names + 1] = name
    end
end

-- `host` says how to get a world, what other wrong values there are, and how to make some calls within a frame.
local function begin(host, seed)
    local self = setmetatable({ host = host, count = 0, faults = {}, depth = 0 }, { __index = run })
    function self.random(limit)
        seed = seed * 16807 % 2147483647
        return seed % limit + 1
    end
    function self.callback()
        if self.nesting and self.depth < 3 and self.count < self.nesting then
            self.depth = self.depth + 1
            for _ = 1, self.random(4) do
                self:atRandom()
            end
            self.depth = self.depth - 1
        end
    end
    return self
end

local function verdict(self)
    local faults = {}
    for _, fault in sorted(self.faults) do
        faults[#faults + 1] = fault
    end
    assert(#faults == 0, "\n" .. table.concat(faults, "\n"))
    print(("%d calls of %d functions"):format(self.count, #calls))
end

-- Some calls are good only in a loop, in a factory, or after another.
function run:prepared(call, body)
    local good = self.good
    self.host.within(good, function()
        if call.name:find("Archetype") then
            for archetype in good.query:iter() do -- luacheck: ignore 512
                good["tecs.Archetype"] = archetype
                return body()
            end
        elseif call.name == "tecs.tiled.dress" then
            return specimens.inFactory(good, body)
        elseif call.name == "tecs.World.commit" then
            good.world:defer()
        end
        body()
    end, call.name)
end

-- `only` picks the wrong values by their names.
function abuse.inTurn(host, only)
    local self = begin(host, 1)
    for _, call in ipairs(calls) do
        self:renew()
        self:prepared(call, function()
            local ok, failure = self:attempt(call, self:arguments(call), "good arguments")
            if not (ok or host.cannot[call.name]) then
                self.faults[call.name] = ("%s never succeeds: %s"):format(call.name, failure)
            end
        end)
        if call.name:find("World") or call.name:find("Query") or call.name:find("unload") then
            self:renew()
        end
        self:prepared(call, function()
            for place = 1, #run.places(call, self:arguments(call)) do
                for _, wrong in ipairs(self.names) do
                    if wrong:find(only or "") then
                        self:spoil(call, place, wrong)
                    end
                end
            end
            self:attempt(call, { unpack(self:arguments(call), 2, 9) }, "a dot, or its first argument left out")
        end)
    end
    verdict(self)
end

function abuse.atRandom(host, seed, rounds)
    local self = begin(host, seed)
    for _ = 1, rounds do
        self.nesting = nil
        self:renew()
        self.nesting = self.count + 600
        for _ = 1, 5 do
            host.within(self.good, function()
                for _ = 1, 30 do
                    self:atRandom()
                end
            end)
        end
        self.nesting = nil
    end
    verdict(self)
end

return abuse

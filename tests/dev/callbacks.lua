-- Callbacks that a top level gives to a library. Each library here keeps them in another way, as real ones do.
local suite = require("suite")
local case = suite.case

local libraries = {}

-- A set for each name, in an instance that only the module's functions can see.
libraries.sets = [[
    local Hub = {}
    Hub.__index = Hub
    function Hub:on(name, f) self[name .. "!"] = self[name .. "!"] or {}; self[name .. "!"][f] = f end
    function Hub:emit(name) for f in pairs(self[name .. "!"] or {}) do f() end end
    local hub, M = setmetatable({}, Hub), {}
    for key in pairs(Hub) do M[key] = function(...) return hub[key](hub, ...) end end
    return M]]

libraries.lists = [[
    local byName = {}
    return {
        on = function(name, f) byName[name] = byName[name] or {}; table.insert(byName[name], f) end,
        emit = function(name) for _, f in ipairs(byName[name] or {}) do f() end end,
    }]]

libraries.counted = [[
    local records, count = {}, 0
    return {
        on = function(name, f) count = count + 1; records[count] = { name = name, call = f } end,
        emit = function(name) for i = 1, count do if records[i].name == name then records[i].call() end end end,
    }]]

libraries.wrapped = [[
    local M = { all = {} }
    function M.on(name, f) M.all[function(wanted) if wanted == name then f() end end] = true end
    function M.emit(name) for wrapper in pairs(M.all) do wrapper(name) end end
    return M]]

local files = { ["main.lua"] = [[
    function heard(library, name)
        Log = {}
        library.emit(name or "hit")
        table.sort(Log)
        return table.concat(Log)
    end
    function log(word) Log[#Log + 1] = word end]] }
local game = suite.play(files)

for name, library in pairs(libraries) do
    case(name .. ": a callback is edited, added, moved and removed, and is called once", function()
        local user, heard = name .. "User", ("heard(%s)"):format(name)
        game:add(name, library)
        game:add(user, ([[
            local bus, M, calls = require(%q), {}, 0
            function M.named() log("n") end
            bus.on("hit", function() calls = calls + 1; M.calls = calls; log("a") end)
            bus.on("hit", M.named)
            -- more
            return M]]):format(name))
        game:check(name .. ".on('hit', function() log('z') end); return " .. heard, "anz")
        game:comment(user)
        game:comment(user)
        game:check(heard .. ", " .. user .. ".calls", "anz 2")
        game:change(user, '"a"', '"b"')
        game:check(heard .. ", " .. user .. ".calls", "bnz 3")
        game:change(user, 'bus.on("hit", f', 'bus.on("hit", function() log("c") end)\nbus.on("hit", f')
        game:check(heard, "bcnz")
        game:change(user, '"hit", M.named', '"miss", M.named')
        game:check(("%s, heard(%s, 'miss')"):format(heard, name), "bcz n")
        game:comment(name)
        game:change(user, 'bus.on("hit", function() log("c") end)', "")
        game:check(heard, "bz")
        game:reload(user, "return {}")
        game:check(("%s, heard(%s, 'miss')"):format(heard, name), "z ")
    end)
end

case("a linked list of handlers stays a list", function()
    game:add("chain", [[
        local heads = {}
        return {
            on = function(name, f) heads[name] = { call = f, rest = heads[name] } end,
            emit = function(name) local at = heads[name]; while at and #Log < 9 do at.call(); at = at.rest end end,
        }]])
    game:add("link", 'chain.on("hit", function() log("a") end); return {}')
    game:change("link", '"a"', '"b"')
    game:check("heard(chain)", "b")
    game:check("chain.on('hit', function() log('z') end)", "")
    game:change("link", '"b"', '"c"')
    game:check("heard(chain)", "cz")
end)

local timers = [[
    local Clock = {}
    Clock.__index = Clock
    function Clock.new() return setmetatable({ handles = {} }, Clock) end
    function Clock:every(period, f, count)
        local handle = { time = 0, period = period, call = f, left = count or math.huge }
        self.handles[handle] = true
        return handle
    end
    function Clock:cancel(handle) self.handles[handle] = nil end
    function Clock:emit()
        for handle in pairs(self.handles) do
            handle.time = handle.time + 1
            if handle.time >= handle.period then
                handle.time, handle.left = 0, handle.left - 1
                handle.call()
                self.handles[handle] = handle.left > 0 or nil
            end
        end
    end
    function ticks(clock, count)
        Log = {}
        for _ = 1, count do clock:emit(); log(".") end
        return table.concat(Log)
    end
    return Clock]]
game:add("Clock", timers)

for name, clock in pairs({ shared = "Shared", own = "Clock.new()" }) do
    case("a timer of a " .. name .. " clock keeps its time, takes its edit, and stays done once it is", function()
        game:check("Shared = Clock.new()", "")
        game:add(name, ([[
            local clock = %s
            clock:every(1, function() log("once") end, 1)
            local handle = clock:every(3, function() log("a") end)
            return { clock = clock, stop = function() clock:cancel(handle) end }]]):format(clock))
        local ticks = "ticks(" .. name .. ".clock, %d)"
        game:check(ticks:format(2), "once..")
        game:change(name, '"a"', '"b"')
        game:check(ticks:format(4), "b...b.")
        game:change(name, "(3,", "(2,")
        game:check(ticks:format(4), ".b..b.")
        game:check(name .. ".stop()", "")
        game:comment(name)
        game:check(ticks:format(4), "....")
    end)
end

case("an object that registers itself when it is made does so once", function()
    game:add("bus", libraries.sets)
    game:add("Hero", [[
        return function()
            local self = { hits = 0 }
            bus.on("hit", function() self.hits = self.hits + 1 end)
            return self
        end]])
    game:add("party", "local hero = Hero(); return { hits = function() return hero.hits end }")
    game:check("bus.emit('hit')", "")
    game:comment("party")
    game:check("bus.emit('hit'); return party.hits()", "2")
end)

case("a callback that is registered under a guard stays", function()
    game:add("guarded", [[
        if not Registered then Registered = true; bus.on("guarded", function() log("g") end) end
        return { speed = 1 }]])
    game:change("guarded", "1", "2")
    game:comment("guarded")
    game:check("heard(bus, 'guarded')", "g")
end)

case("a top level is followed after it has failed to load a module, and after it has computed much", function()
    game:add("late", libraries.lists)
    game:add("wary", [[
        assert(not pcall(require, "missing"))
        late.on("wary", function() log("a") end)
        return {}]])
    game:change("wary", '"a"', '"b"')
    game:check("heard(late, 'wary')", "b")
    game:add("busy", [[
        local function one() return 1 end
        for _ = 1, 50000 do one() end
        late.on("hit", function() log("a") end)
        return {}]])
    game:change("busy", '"a"', '"b"')
    game:check("heard(late)", "b")
end)

case("a callback that was made while playing takes its edit, and keeps its variables", function()
    game:add("door", [[
        local M, mark = {}, "!"
        function M.open(name, unused)
            local knocks = 0
            bus.on("door", function() knocks = knocks + 1; log(name .. knocks) end)
            bus.on("bell", function() log("bell") end)
        end
        return M]])
    game:check("door.open('a'); door.open('b'); return heard(bus, 'door')", "a1b1")
    game:comment("door")
    game:change("door", "name .. knocks", "knocks .. name .. mark")
    game:check("heard(bus, 'door'), heard(bus, 'bell')", "2a!2b! bellbell")
    game:change("door", ".. mark", ".. tostring(unused)")
    game:expect("the function at door.lua:5 is still in use, and runs its old code")
    game:check("heard(bus, 'door')", "3a!3b!")
end)

case("the functions of a file that the game loads by itself take their edits", function()
    game:save("crate.lua", "local n = ...; return { get = function() return n + 1 end }")
    game:expect("crate.lua takes effect")
    game:check("small, big = love.filesystem.load('crate.lua')(1), love.filesystem.load('crate.lua')(10)", "")
    for _, step in ipairs({ { "+ 1", "+ 2", "3 12" }, { "+ 2", "* 5", "5 50" } }) do
        game:edit("crate.lua", step[1], step[2])
        game:await("small.get(), big.get()", step[3])
    end
end)

case("a reload that fails registers nothing", function()
    game:add("frail", "bus.on('frail', function() log('a') end); return {}")
    game:edit("frail.lua", "return", "bus.on('frail', function() log('b') end); error('x'); return")
    game:expect("not reloaded")
    game:check("heard(bus, 'frail')", "a")
    game:change("frail", "error('x');", "")
    game:check("heard(bus, 'frail')", "ab")
end)

case("a plugin's callbacks are called once, and share its locals", function()
    local world = suite.play({
        ["main.lua"] = files["main.lua"] .. "\nlove.run = require('tecs2d').run({ game = require('game') })",
        ["bus.lua"] = libraries.sets,
        ["clock.lua"] = timers,
        ["game.lua"] = [[
            local tecs, bus = require("tecs"), require("bus")
            return function(world)
                local state, clock = { hits = 0 }, require("clock").new()
                bus.on("hit", function() state.hits = state.hits + 1; log("a") end)
                clock:every(2, function() log("t") end)
                world:addSystem({ phase = tecs.phases.Update, run = function() Hits, Own = state.hits, clock end })
            end]],
    })
    world:await("heard(require('bus')), Own and ticks(Own, 1)", "a .")
    world:check("Before = Hits", "")
    world:comment("game")
    world:change("game", '"a"', '"b"')
    world:check("heard(require('bus')), ticks(Own, 2)", "b t..")
    world:await("Hits - Before", "1")
end)

suite.finish()

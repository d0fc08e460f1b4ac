-- Records what one run of a file's top level, or of a plugin, did: the objects that it made, what it wrote into objects
-- that existed already, and its locals. A reload compares the next run with this record.
local Tracker = require("tecsdev.tracker")
local cdata = require("tecsdev.cdata")
local code = require("tecsdev.code")
local heap = require("tecsdev.heap")
local slots = require("tecsdev.slots")

local next, type, rawequal = next, type, rawequal
local creators, tableAt = Tracker.creators, slots.tableAt

jit.off(true, true) -- each call of the debug library would end a trace, which costs more than compiling gains

-- A debug hook turns the JIT compiler off, so only this many calls of a top level are followed.
local FOLLOWED_CALLS = 20000

---An upvalue.
---@class tecsdev.Cell
---@field holder function
---@field index integer
---@field name string
---@field value any at the end of the run

---@class tecsdev.Run
---@field name string of the module
---@field path string
---@field chunk function
---@field serial integer later runs have higher ones
---@field sources table<string, true> the chunk names of its own functions
---@field exports table what the module returned, under `value`, and whatever else is to be compared in order
---@field initial table<table|function, table> the values that it gave to each object's slots
---@field made tecsdev.Set the tables of `initial` that it created
---@field overwritten table<table|function, table> the values that it replaced, which the next run must find in place
---@field appended table<table, integer> for each older list that it added to, its first index there
---@field functions tecsdev.Set its own, as far as they existed when it ended
---@field closures tecsdev.Set functions that other files' code made for it
---@field aliased tecsdev.Set tables and functions that it stored in more than one place
---@field bytes table<ffi.cdata*, string> the contents of the C arrays and structs that it stored
---@field cells tecsdev.Cell[] of its functions and closures
---@field objects tecsdev.Object[] those of LÖVE that it made, in order
---@field hostState tecsdev.HostState|{} which an observer fills in
---@field inputs table<table, table<string, true>> the keys of other modules' tables that it may have read
---@field reads table<string, true> files
---@field shaders table<string, tecsdev.Shader> by signature
---@field declares boolean? whether it calls ffi.cdef
---@field previousRun tecsdev.Run? while it runs: the run that it is to replace
---@field tracker tecsdev.Tracker? while it runs
---@field foreignKeys table<table, table>? while it runs: keys of its own tables that other files set
---@field callsLeft number how many more of its calls the tracker is to follow
---@field mayOwn table<string, true>? files that become its own if it calls their code
local Run = {}
Run.__index = Run

---Stands for nil in `overwritten`.
Run.NOTHING = {}

---The runs in progress, innermost last.
---@type tecsdev.Run[]
Run.active = {}
local active = Run.active

---Other parts of the hook that keep notes on each run.
---@type {begin: fun(run: tecsdev.Run)?, stop: fun(run: tecsdev.Run)}[]
Run.observers = {}

---Tells the runs in progress that a write was not theirs.
---@param object table|function
---@param key any
---@param value any
function Run.markForeignWrite(object, key, value)
    for _, outer in ipairs(active) do
        if not outer.tracker:ignoreWrite(object, key, value) then
            tableAt(outer.foreignKeys, object)[key] = true
        end
    end
end

---@param object table|function
---@param key any
---@return any # what the run that made the object left there
function Run.original(object, key)
    local creator = creators[object]
    if type(object) == "table" then
        local values = creator and creator.initial[object] or {}
        return values[key]
    end
    local index = slots.upvalue(object, key)
    local cell = creator and index and creator:cellsById()[debug.upvalueid(object, index)]
    if cell then
        return cell.value
    end
end

-- ---- Following calls ----

local function onCall()
    local run = active[#active]
    if not run or run.callsLeft <= 0 then
        return debug.sethook()
    end
    local func = debug.getinfo(2, "f").func
    if run.mayOwn and run.tracker.called[func] == nil then
        local source = debug.getinfo(func, "S").source
        run.sources[source] = run.sources[source] or run.mayOwn[source]
    end
    run.tracker:onCall(func)
    run.callsLeft = run.callsLeft - 1
    if run.callsLeft <= 0 then
        run.tracker:guessCalls()
    end
end

---Has the innermost run's calls followed, or not. A debugger's hook is left in place.
---@param follows boolean
function Run.followCalls(follows)
    local run, hook = active[#active], debug.gethook()
    if hook and hook ~= onCall then
        return run and follows and run.callsLeft > 0 and run.tracker:guessCalls()
    elseif follows and run and run.callsLeft > 0 then
        debug.sethook(onCall, "c")
    else
        debug.sethook()
    end
end

-- ---- Running ----

---@param name string
---@param chunk function
---@param previousRun tecsdev.Run?
---@param older tecsdev.Objects? all objects that were reachable before it
---@return tecsdev.Run
function Run.begin(name, chunk, previousRun, older)
    local source, tracker = debug.getinfo(chunk, "S").source, Tracker.new(chunk, older)
    local self = setmetatable({
        name = name,
        path = source:gsub("^@", ""):gsub("^%./", ""),
        chunk = chunk,
        serial = tracker.serial,
        sources = { [source] = true },
        exports = {},
        initial = {},
        made = heap.privateSet(),
        functions = heap.privateSet(),
        closures = heap.privateSet(),
        aliased = heap.privateSet(),
        bytes = heap.privateTable(),
        inputs = {},
        hostState = {},
        overwritten = {},
        appended = {},
        cells = {},
        objects = {},
        reads = {},
        shaders = {},
        tracker = tracker,
        foreignKeys = {},
        previousRun = previousRun,
        callsLeft = name == "main" and 0 or FOLLOWED_CALLS,
    }, Run)
    for object, values in next, previousRun and previousRun.initial or {} do
        if type(object) == "function" then
            for key in next, values do
                tracker:addCell(object, key)
            end
        elseif previousRun and not previousRun.made[object] then
            tracker:copy(object)
        end
    end
    active[#active + 1] = self
    for _, observer in ipairs(Run.observers) do
        if observer.begin then
            observer.begin(self)
        end
    end
    return self
end

---@param value any
---@return boolean # whether it is a function that was written in this file
function Run:owns(value)
    return type(value) == "function" and self.sources[debug.getinfo(value, "S").source] or false
end

---Whether a write must be reverted while the next run executes. Otherwise that run would wrap this one's wrapper, link
---to its node in a list, or continue its counter.
---@param write {object: table|function, key: any, was: any, now: any}
---@return boolean
function Run:needsReverting(write)
    local was, now = write.was, write.now
    if type(write.key) ~= "string" then
        return false
    elseif type(now) == "table" and write.object ~= _G and not self.tracker:isOlder(now) then
        for key, value in next, now do
            if type(key) == "string" and self:owns(value) then
                return true
            end
        end
    end
    return self:owns(now) or type(was) == type(now) and (type(now) == "function" or type(now) == "number")
end

---Forgets the runs inside this one, which an error has cut short.
---@param run tecsdev.Run
function Run.abandonAbove(run)
    while active[1] and active[#active] ~= run do
        table.remove(active)
    end
end

---Ends the run, and any inside it that an error has cut short.
---@param visit fun(object: table|function, key: any, was: any) called for each write to an older object
function Run:stop(visit)
    Run.followCalls(false)
    Run.abandonAbove(self)
    table.remove(active)
    for _, observer in ipairs(Run.observers) do
        observer.stop(self)
    end
    local writes = self.tracker:writes()
    for _, write in ipairs(writes) do
        local object, key, was = write.object, write.key, write.was
        if not rawequal(write.now, nil) then
            tableAt(self.initial, object)[key] = write.now
            if self:needsReverting(write) then
                tableAt(self.overwritten, object)[key] = rawequal(was, nil) and Run.NOTHING or was
            elseif type(key) == "number" and rawequal(was, nil) and key == #self.tracker.before[object] + 1 then
                self.appended[object] = key
            end
        end
    end
    for _, write in ipairs(writes) do
        visit(write.object, write.key, write.was)
    end
end

---Copies all that the run made. Follows `stop`.
---@param older tecsdev.Set what is known to have been there before
function Run:capture(older)
    local tracker, waiting, stored, seenCells = assert(self.tracker), {}, {}, {}
    local function add(value)
        local set
        if type(value) == "table" then
            set = not (tracker.before[value] or creators[value] or Tracker.isIgnored(value)) and self.made
        elseif self:owns(value) then
            set = self.functions
        elseif type(value) == "function" then
            set = not tracker:isOlder(value) and code.isGame(value) and self.closures
        elseif type(value) == "cdata" and self.name ~= "main" then
            self.bytes[value] = self.bytes[value] or cdata.bytes(value)
        end
        if set and not set[value] and not older[value] then
            set[value], creators[value], waiting[#waiting + 1] = true, self, value
        end
    end
    local function store(values)
        for key, value in next, values do
            if type(value) == "table" or type(value) == "function" then
                self.aliased[value], stored[value] = stored[value], true
                add(value)
            elseif type(value) == "cdata" then
                add(value)
            end
            if type(key) ~= "string" and not rawequal(key, slots.META) then
                add(key)
            end
        end
    end
    local function addCells(holder)
        for index = 1, debug.getinfo(holder, "u").nups do
            local id, name, value = debug.upvalueid(holder, index), debug.getupvalue(holder, index)
            if not seenCells[id] then
                seenCells[id] = true
                self.cells[#self.cells + 1] = { holder = holder, index = index, name = name, value = value }
                if self.functions[holder] or not tracker.known[value] then
                    add(value)
                end
            end
        end
    end
    store(self.exports)
    for func in next, tracker.givenToEngine do
        add(self:owns(func) and func)
    end
    for _, values in next, self.initial do
        store(values)
    end
    for _, object in ipairs(self.objects) do
        store(object.attached)
    end
    while #waiting > 0 do
        local object = table.remove(waiting)
        if type(object) == "function" then
            addCells(object)
            if debug.getfenv(object) ~= _G then
                add(debug.getfenv(object))
            end
        else
            local values = slots.copy(object)
            for key in next, self.foreignKeys[object] or {} do
                values[key] = nil
            end
            self.initial[object] = self.name ~= "main" and values or nil -- which never runs again
            store(values)
        end
    end
    self.inputs = tracker:inputs()
    self.tracker, self.foreignKeys, self.previousRun, self.mayOwn = nil, nil, nil, nil
end

---@param edited table<table, table<any, true>> keys that have taken an edit
---@return boolean # whether the run may have computed something from one of them
function Run:hasRead(edited)
    for object, keys in next, edited do
        for key in next, self.inputs[object] and keys or {} do
            if self.inputs[object][key] or type(key) == "number" then
                return true
            end
        end
    end
    return false
end

---Ids change when a reload joins upvalues, so they are not stored.
---@return table<userdata, tecsdev.Cell>
function Run:cellsById()
    local cells = {}
    for _, cell in ipairs(self.cells) do
        if debug.getupvalue(cell.holder, cell.index) == cell.name then
            cells[debug.upvalueid(cell.holder, cell.index)] = cell
        end
    end
    return cells
end

---@param object table|function
---@param key any
---@return any # what the run found there
function Run:originalValue(object, key)
    local value = self.overwritten[object][key]
    if not rawequal(value, Run.NOTHING) then
        return value
    end
end

---@alias tecsdev.Count {object: table|function, key: any, value: number}

---@return tecsdev.Count[] # the numbers of other files that it has overwritten, with their present values
function Run:counts()
    local counts = {}
    for object, overwritten in next, self.overwritten do
        for key, was in next, overwritten do
            if type(was) == "number" and object ~= _G then
                table.insert(counts, { object = object, key = key, value = slots.get(object, key) })
            end
        end
    end
    return counts
end

---Restores the values that this run has overwritten, for as long as the next run executes.
---@return function # which undoes that
function Run:revertWrites()
    local live = {}
    for object, overwritten in next, self.overwritten do
        for key in next, overwritten do
            live[#live + 1] = { object, key, slots.get(object, key) }
            slots.put(object, key, self:originalValue(object, key))
        end
    end
    return function()
        for _, slot in ipairs(live) do
            slots.put(slot[1], slot[2], slot[3])
        end
    end
end

---Becomes the creator of the old run's tables, which stay in use in place of the new ones that they are paired with.
---@param old tecsdev.Run
---@param newToOld table
function Run:takeOverFrom(old, newToOld)
    for object in next, old.made do
        creators[object] = nil
    end
    for object, kept in next, newToOld do
        if self.made[object] then
            self.made[object], creators[object] = nil, nil
            self.made[kept], creators[kept] = true, self
        end
    end
end

return Run

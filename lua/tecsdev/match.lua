-- Works out which table, function and object of a file's new run stands for which of the run before.
local Run = require("tecsdev.run")
local assets = require("tecsdev.assets")

local next, type = next, type

---@class tecsdev.Match
---@field twins table each new table or object, and the old one that is used in its place
---@field successors table<function, function> each old function, and the new one that is used in its place
---@field kin table<table, table> old local tables that start afresh, and their namesakes

---@param object table
---@return boolean
local function isClass(object)
    for key in next, object do
        if type(key) == "string" and key:sub(1, 2) == "__" then
            return true
        end
    end
    return false
end

local opaque = { userdata = true, cdata = true, thread = true }

---@param old tecsdev.Run
---@param new tecsdev.Run
---@param older tecsdev.Set all that was there before the new run
---@param keepLocals boolean? otherwise only classes among the locals are kept
---@return tecsdev.Match
return function(old, new, older, keepLocals)
    local twins, successors, kin, taken = {}, {}, {}, {}

    -- A name is better evidence than a position, or than a second name for the same thing. Those wait in `doubtful`.
    local sure, doubtful = {}, {}

    local function offer(was, now, key, afresh)
        if type(was) == type(now) and (type(now) == "table" or type(now) == "function" or opaque[type(now)]) then
            local queue = (type(key) == "number" or old.aliased[was] and new.aliased[now]) and doubtful or sure
            queue[#queue + 1] = { was = was, now = now, afresh = afresh }
        end
    end

    local function offerAll(was, now, afresh)
        for key, value in next, now do
            offer(was[key], value, key, afresh and not rawequal(key, Run.META))
        end
    end

    local function settle(was, now, afresh)
        if taken[was] or taken[now] or older[now] or rawequal(was, now) then
            return
        elseif old.functions[was] and new.functions[now] then
            successors[was] = now
        elseif old.made[was] and new.made[now] then
            afresh = afresh and not isClass(was)
            if afresh then
                kin[was] = now
            else
                twins[now] = was
            end
            offerAll(old.initial[was], new.initial[now], afresh)
        elseif opaque[type(now)] and not afresh and assets.alike(was, now) then
            twins[now] = was
        else
            return
        end
        taken[was], taken[now] = true, true
    end

    local function drain(queue)
        for _, pair in ipairs(queue) do
            settle(pair.was, pair.now, pair.afresh)
        end
        for index = #queue, 1, -1 do
            queue[index] = nil
        end
    end

    local function offerLocals(wanted)
        for name, now in next, new.locals do
            if now and old.locals[name] and wanted(now.value) then
                offer(old.locals[name].value, now.value, name, not keepLocals)
            end
        end
    end

    local function drainAll()
        while #sure + #doubtful > 0 do
            drain(sure)
            local batch = doubtful
            doubtful = {}
            drain(batch)
        end
    end

    for key, value in next, new.exports do
        if type(value) ~= "function" and type(old.exports[key]) == type(value) then
            settle(old.exports[key], value)
        end
    end
    for object, values in next, new.initial do
        if not new.made[object] and old.initial[object] then
            offerAll(old.initial[object], values)
        end
    end
    drain(sure)
    offerLocals(function(value) return type(value) == "function" end)
    drainAll()
    offerLocals(function(value) return type(value) ~= "function" end)
    drainAll()
    return { twins = twins, successors = successors, kin = kin }
end

-- Finding and replacing values wherever the game holds them.
local getupvalue, getlocal, getinfo = debug.getupvalue, debug.getlocal, debug.getinfo
local getfenv, getmetatable = debug.getfenv, debug.getmetatable
local next, type = next, type

local heap = {}

jit.off(true, true) -- each call of the debug library would end a trace, which costs more than compiling gains

---@alias tecsdev.Set table<any, any>

local NOTHING = {}
local holdsValues = { table = true, ["function"] = true, thread = true, userdata = true }

---A file's functions share a few locals. For most of them, this gives a set of others that have all the same
---upvalues between them, so that only those need to be looked into.
---@type table<function, tecsdev.Set>
heap.standIns = setmetatable({}, { __mode = "kv" })

---@param thread thread
---@param visit fun(value: any, level: integer, index: integer?) the frame's function comes without an index
local function eachOnStack(thread, visit)
    local level = 0
    while coroutine.status(thread) == "suspended" and getinfo(thread, level, "l") do
        visit(getinfo(thread, level, "f").func, level)
        for index = 1, math.huge do
            local name, value = getlocal(thread, level, index)
            if not name then
                break
            end
            visit(value, level, index)
        end
        level = level + 1
    end
end

---Every table, function, coroutine and userdata that `root` leads to without passing through one of `known`.
---@param root any
---@param known tecsdev.Set
---@return table<any, boolean|table> # true for each, or its stand-ins
function heap.reach(root, known)
    local found, waiting, count, standIns = {}, {}, 0, heap.standIns
    local function add(value)
        local others = standIns[value]
        if others then
            found[value], value = others, others
        end
        if not found[value] and holdsValues[type(value)] and not known[value] then
            found[value] = true
            count = count + 1
            waiting[count] = value
        end
    end
    add(root)
    while count > 0 do
        local object = waiting[count]
        local kind = type(object)
        count = count - 1
        if kind == "function" then
            local index, name, value = 1, "", getfenv(object)
            while name do
                if not found[value] then
                    add(value)
                end
                index, name, value = index + 1, getupvalue(object, index)
            end
        elseif kind == "thread" then
            eachOnStack(object, add)
        else
            for key, value in next, kind == "table" and object or NOTHING do
                if type(key) ~= "string" then
                    add(key)
                end
                if not found[value] then
                    add(value)
                end
            end
            add(getmetatable(object))
        end
    end
    return found
end

---The hook's own tables that hold nothing to be replaced. A census leaves them out.
---@type tecsdev.Set
heap.private = setmetatable({}, { __mode = "k" })
heap.private[heap.private], heap.private[heap.standIns] = true, true

---@return tecsdev.Set # all that the game can reach now
function heap.census()
    return heap.reach({ _G, debug.getregistry() }, heap.private)
end

---@return table # with weak keys, for notes about the game's objects
function heap.privateTable()
    local notes = setmetatable({}, { __mode = "k" })
    heap.private[notes] = true
    return notes
end

---@param object table
---@param replacements table
local function rewriteTable(object, replacements)
    local keys
    for key, value in next, object do
        if replacements[value] then
            rawset(object, key, replacements[value])
        end
        if replacements[key] then
            keys = keys or {}
            keys[#keys + 1] = key
        end
    end
    for index = 1, keys and #keys or 0 do
        local key = keys[index]
        rawset(object, replacements[key], rawget(object, key))
        rawset(object, key, nil)
    end
    if replacements[getmetatable(object)] then
        debug.setmetatable(object, replacements[getmetatable(object)])
    end
end

---@param object function
---@param replacements table
local function rewriteFunction(object, replacements)
    local index, name, value = 1, getupvalue(object, 1)
    while name do
        if replacements[value] then
            debug.setupvalue(object, index, replacements[value])
        end
        index, name, value = index + 1, getupvalue(object, index + 1)
    end
    if replacements[getfenv(object)] then
        debug.setfenv(object, replacements[getfenv(object)])
    end
end

---@param thread thread
---@param replacements table
local function rewriteStack(thread, replacements)
    eachOnStack(thread, function(value, level, index)
        if index and replacements[value] then
            debug.setlocal(thread, level, index, replacements[value])
        end
    end)
end

local rewriters = { table = rewriteTable, ["function"] = rewriteFunction, thread = rewriteStack }

---Wherever one of `objects` holds a key of `replacements`, it gets that key's value instead.
---@param objects tecsdev.Set
---@param replacements table
function heap.rewrite(objects, replacements)
    for object, mark in next, objects do
        local rewrite = mark == true and rewriters[type(object)]
        if rewrite then
            rewrite(object, replacements)
        end
    end
end

return heap

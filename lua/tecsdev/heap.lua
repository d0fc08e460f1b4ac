-- Finding and replacing values wherever the game holds them. walk.c makes the passes.
local folder = debug.getinfo(1, "S").source:match("^@(.*)heap%.lua$")
local walk = assert(package.loadlib(folder .. "walk.so", "luaopen_tecsdev_walk"))()

local heap = {}

---@alias tecsdev.Set table<any, any>

---A set of objects, implemented in C. Indexing it by a member gives true. It keeps its members alive.
---@alias tecsdev.Objects table<any, true>

---Every table, function, coroutine and userdata that `root` leads to without passing through one of `known`.
---@type fun(root: any, known: tecsdev.Set|tecsdev.Objects): tecsdev.Objects
heap.reach = walk.reach

---Wherever one of `objects` holds a key of `replacements`, it gets that key's value instead.
---@type fun(objects: tecsdev.Objects, replacements: table)
heap.rewrite = walk.rewrite

---@type fun(objects: tecsdev.Objects, kind: "table"|"function"|"userdata"|"thread"): any[]
heap.list = walk.list

---The functions that have an upvalue whose id is a key of `cells`.
---@type fun(objects: tecsdev.Objects, cells: table): function[]
heap.sharing = walk.sharing

---Eight bytes. love.data.hash is far slower, and in LÖVE 11.4 does not always give one text the same digest.
---@type fun(text: string): string
heap.hash = walk.hash

---The hook's own tables, in which nothing must be replaced. heap.allReachable does not enter them.
---@type tecsdev.Set
heap.private = setmetatable({}, { __mode = "k" })
heap.private[heap.private] = true

---@return tecsdev.Objects # all that the game can reach now
function heap.allReachable()
    return heap.reach({ _G, debug.getregistry() }, heap.private)
end

---@return tecsdev.Objects # the same, less what only LÖVE's objects hold, as a body does its user data
function heap.reachableFromLua()
    local references = debug.getregistry()["love-references"] or {}
    heap.private[references] = true
    local found = heap.allReachable()
    heap.private[references] = nil
    return found
end

---@return tecsdev.Set # which keeps its members alive, and in which none is ever replaced
function heap.privateSet()
    local set = {}
    heap.private[set] = true
    return set
end

---@return table # with weak keys, for notes about the game's objects
function heap.privateTable()
    local notes = setmetatable({}, { __mode = "k" })
    heap.private[notes] = true
    return notes
end

return heap

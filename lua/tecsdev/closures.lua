-- A closure that was made during play, such as a timer's callback, has no counterpart in the file's new run. If it was
-- edited, it is made again from the new bytecode, with the upvalues that it had.
local Swap = require("tecsdev.swap")
local code = require("tecsdev.code")
local heap = require("tecsdev.heap")
local patch = require("tecsdev.patch")
local prototypes = require("tecsdev.prototypes")
local slots = require("tecsdev.slots")

local closures = {}

jit.off(true, true) -- each call of the debug library would end a trace

---@class tecsdev.EditedFile
---@field old function its chunk
---@field new function
---@field oldRun tecsdev.Run? if it is a module
---@field newRun tecsdev.Run?
---@field hasCopies boolean? its top level has also been run through love.filesystem.load
---@field byDigest table<string, tecsdev.Prototype[]>? of the old chunk
---@field edits table<tecsdev.Prototype, tecsdev.Prototype|false>?

---@param file tecsdev.EditedFile gains `byDigest` and `edits`
---@return boolean? # nil if no code has changed; otherwise whether the game may hold a closure that has been edited
local function compare(file)
    if code.digest(file.old) == code.digest(file.new) then
        return nil
    end
    local old = prototypes.of(file.old)
    file.byDigest, file.edits = {}, {}
    prototypes.eachInner(old, function(inner) table.insert(slots.tableAt(file.byDigest, inner.digest), inner) end)
    prototypes.compare(old, prototypes.of(file.new), file.edits)
    local merged = {} -- the digests of the functions that the module's new run has taken care of
    for func in next, file.oldRun and not file.hasCopies and file.oldRun.functions or {} do
        merged[code.digest(func)] = func ~= file.oldRun.exports.value
    end
    for edited in pairs(file.edits) do
        if edited.parent ~= old or not merged[edited.digest] then
            return true
        end
    end
    return false
end

---@param file tecsdev.EditedFile
---@param closure function
---@return tecsdev.Prototype|false|nil # its new code; false if that is not known, and nil if it has not been edited
local function editOf(file, closure)
    local candidates = file.byDigest[code.digest(closure)] or {}
    for _, prototype in ipairs(candidates) do
        if #candidates == 1 or prototype.line == debug.getinfo(closure, "S").linedefined then
            return file.edits[prototype]
        end
    end
end

---@param file tecsdev.EditedFile
---@param prototype tecsdev.Prototype
---@param name string of an upvalue that the edit has added
---@return tecsdev.Cell? # if it is a local of the module's top level
local function findLocal(file, prototype, name)
    local outer = prototype.parent
    while outer and outer.parent do
        if not outer.upvalues[name] then
            return nil
        end
        outer = outer.parent
    end
    local found
    for _, cell in ipairs(file.newRun and not file.hasCopies and file.newRun.cells or {}) do
        if cell.name == name and file.newRun.functions[cell.holder] then
            if found then
                return nil
            end
            found = cell
        end
    end
    return found
end

---@param file tecsdev.EditedFile
---@param closure function
---@param prototype tecsdev.Prototype
---@return function? # nil if the new code uses a variable that the closure has not kept
local function remake(file, closure, prototype)
    local made = prototypes.instantiate(prototype)
    for index = 1, debug.getinfo(made, "u").nups do
        local name = debug.getupvalue(made, index)
        local own = slots.upvalue(closure, name)
        local cell = own and { holder = closure, index = own } or findLocal(file, prototype, name)
        if not cell then
            return nil
        end
        debug.upvaluejoin(made, index, cell.holder, cell.index)
    end
    return (debug.setfenv(made, debug.getfenv(closure)))
end

---@param bySource table<string, tecsdev.EditedFile>
---@param left table<string, true> gains the places of those that cannot be made again
local function remakeAll(bySource, left)
    local swap = Swap.begin()
    for _, closure in ipairs(heap.list(swap.older, "function")) do
        local file = bySource[debug.getinfo(closure, "S").source]
        local isOld = file and not (file.newRun and file.newRun.functions[closure])
        local edit = isOld and editOf(file, closure)
        if isOld and edit ~= nil then
            -- Callers keep the old version of a function that a module returned, as the manual says.
            local returned = file.oldRun and file.oldRun.exports.value
            local isReturned = returned and code.isGame(returned) and code.digest(returned) == code.digest(closure)
            swap.replacements[closure] = edit and not isReturned and remake(file, closure, edit) or nil
            if not swap.replacements[closure] then
                left[code.place(closure)] = true
            end
        end
    end
    swap:commit()
end

---@param bySource table<string, tecsdev.EditedFile>
---@param thread thread
---@param left table<string, true> gains the places of the edited functions that it is in the middle of
local function findSuspended(bySource, thread, left)
    for level = 0, coroutine.status(thread) == "suspended" and math.huge or -1 do
        local frame = debug.getinfo(thread, level, "Sf")
        if not frame then
            break
        elseif bySource[frame.source] and editOf(bySource[frame.source], frame.func) ~= nil then
            left[code.place(frame.func)] = true
        end
    end
end

---@param files tecsdev.EditedFile[] whose modules have been merged
---@param older tecsdev.Objects? all objects that were reachable before that merge
function closures.update(files, older)
    local bySource, left, mayBeHeld = {}, {}, false
    for _, file in ipairs(files) do
        local verdict = compare(file)
        bySource[debug.getinfo(file.old, "S").source] = verdict ~= nil and file or nil
        mayBeHeld = mayBeHeld or verdict == true
    end
    if mayBeHeld then
        remakeAll(bySource, left)
    end
    for _, thread in ipairs(next(bySource) and older and heap.list(older, "thread") or {}) do
        findSuspended(bySource, thread, left)
    end
    for _, place in ipairs(patch.sorted(left)) do
        patch.say("the function at %s is still in use, and runs its old code until it is made or called again", place)
    end
end

return closures

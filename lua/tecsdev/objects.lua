-- Records, pairs and merges the LÖVE objects that a run makes. Of a pair, the old object stays in use and takes the
-- edits to its settings. If the edit is to something that has no setter, such as a size, the new object replaces it
-- everywhere.
local Run = require("tecsdev.run")
local ctypes = require("tecsdev.ctypes")
local entries = require("tecsdev.entries")
local heap = require("tecsdev.heap")
local patch = require("tecsdev.patch")
local physics = require("tecsdev.physics")
local signatures = require("tecsdev.signatures")
local settings = require("tecsdev.settings")
local shaders = require("tecsdev.shaders")
local slots = require("tecsdev.slots")

local objects = {}

---@class tecsdev.Object
---@field object any
---@field kind string
---@field signature string
---@field make function
---@field arguments tecsdev.Values? of a fixture or a joint
---@field settings tecsdev.Settings at the end of the run
---@field attached table the Lua values among those, by name
---@field contents string at the end of the run
---@field game tecsdev.Settings? while a rerun reuses the old object: the game's settings, to restore afterwards

---A rerun is given the old object of these types, so that a new body joins the world that the game steps, and no thread
---starts twice.
local REUSED = { World = true, Thread = true }

---The contents of these types cannot be read back, so the calls that fill them count as part of the signature.
local FILLED_BY = { SpriteBatch = { "add", "set", "setColor", "clear" }, Text = { "add", "addf", "set", "setf" } }

---@param object any which may have been released or destroyed
local function dispose(object)
    if object.destroy or object.isPlaying then
        pcall(object.destroy or object.stop, object)
    end
end

-- ---- Noting ----

local filling = {} -- the records of the objects whose calls are noted, by object
local unwrapped = {} -- by metatable, the methods that have been wrapped for that

---@param record tecsdev.Object
local function noteFilling(record)
    local methods = debug.getmetatable(record.object)
    filling[record.object] = {}
    if not unwrapped[methods] then
        unwrapped[methods] = {}
        for _, name in ipairs(FILLED_BY[record.kind]) do
            unwrapped[methods][name] = patch.observe(methods, name, function(_, object, ...)
                if filling[object] then
                    table.insert(filling[object], name .. signatures.describe({ ... }))
                end
            end)
        end
    end
end

---@param run tecsdev.Run
---@param record tecsdev.Object
local function reuseOld(run, record)
    local reused = {}
    for _, own in ipairs(run.objects) do
        reused[own.object] = true
    end
    for _, old in ipairs(run.previousRun.objects) do
        if old.signature == record.signature and not reused[old.object] and not physics.isDestroyed(old.object) then
            record.game = settings.read(old.object)
            settings.write(old.object, settings.read(record.object))
            dispose(record.object)
            record.object = old.object
            return
        end
    end
end

---@param run tecsdev.Run
---@param object any
---@param make function
---@param ... any
---@return any # what the game gets
function objects.note(run, object, make, ...)
    local kind, arguments = object:type(), settings.pack(...)
    if physics.isPart(object) and physics.isMadeForMap() then
        return object
    end
    local record = { object = object, kind = kind, make = make, signature = signatures.note(object, arguments) }
    record.arguments, record.attached = physics.needsBodies(object) and arguments or nil, {}
    if REUSED[kind] and run.previousRun then
        reuseOld(run, record)
    elseif FILLED_BY[kind] then
        noteFilling(record)
    end
    table.insert(run.objects, record)
    return record.object
end

---@param run tecsdev.Run
local function stop(run)
    for _, record in ipairs(run.objects) do
        record.settings, record.contents = settings.read(record.object), signatures.contents(record.object)
        for name, values in pairs(record.settings) do
            for index = 1, values.n do
                local isLua = name == "UserData" or type(values[index]) == "function"
                record.attached[name .. index] = isLua and values[index] or nil
            end
        end
        record.signature, filling[record.object] = record.signature .. table.concat(filling[record.object] or {}), nil
        settings.write(record.object, record.game or {})
    end
    filling = Run.active[1] and filling or {} -- an error may have ended a run
    for methods, originals in pairs(not next(filling) and unwrapped or {}) do
        for name, original in pairs(originals) do
            methods[name] = original
        end
        unwrapped[methods] = nil
    end
end

---Ends the sounds and bodies of a run that did not apply.
---@param run tecsdev.Run?
function objects.discard(run)
    for _, record in ipairs(run and run.objects or {}) do
        if not record.game then
            dispose(record.object)
        end
    end
end

-- ---- Pairing ----

---@param match tecsdev.Match gains `records`, by object, and `partners`, by record and both ways
function objects.index(match)
    match.records, match.partners = { old = {}, new = {} }, {}
    for side, records in pairs(match.records) do
        for _, record in ipairs(match[side].objects) do
            records[record.object] = record
        end
    end
    for object, record in pairs(match.records.new) do
        if record.game then
            match.taken[object] = objects.pair(match, object, object)
        end
    end
end

---@param match tecsdev.Match
---@param was any a userdata, a cdata or a coroutine
---@param now any of the same type
---@return boolean # whether they are a pair
function objects.pair(match, was, now)
    local old, new = match.records.old[was], match.records.new[now]
    if old and new and old.kind == new.kind then
        match.partners[old], match.partners[new] = new, old
        match:proposeValues(match.new.chunk, old.attached, new.attached)
        return true
    elseif old or new or not rawequal(debug.getmetatable(was), debug.getmetatable(now)) then
        return false
    elseif type(now) == "cdata" and not ctypes.mayStandIn(was, now, match.new) then
        return false
    end
    match.newToOld[now] = was
    return true
end

---Bodies and sounds stay alive without a reference from Lua, so they are paired even if no variable names them.
---@param match tecsdev.Match
function objects.pairUnnamed(match)
    local function pairBy(isWanted, describe)
        entries.align(match.old.objects, match.new.objects, function(record, isNew)
            if isWanted(record.object) and not (match.partners[record] or match.taken[record.object]) then
                local body = record.kind == "Fixture" and record.arguments[1]
                return describe(record) .. tostring(isNew and match.previous[body] or body)
            end
        end, function(old, new) match:tryPair(old.object, new.object) end)
        match:drain()
    end
    local function isUnattached(object)
        return not physics.needsBodies(object)
    end
    for _, isWanted in ipairs({ isUnattached, physics.needsBodies }) do
        pairBy(isWanted, function(record) return record.signature .. signatures.describe(record.settings) end)
        pairBy(isWanted, function(record) return record.signature end)
    end
    pairBy(physics.needsBodies, function(record) return record.kind end)
end

-- ---- Merging ----

---@param match tecsdev.Match
---@param old tecsdev.Object
---@return string
local function nameOf(match, old)
    return match.names[old.object] or ("one %s"):format(old.kind)
end

---@param swap tecsdev.Swap
---@param match tecsdev.Match
---@param old tecsdev.Object
---@param new tecsdev.Object
---@return boolean # whether the old object can go on
local function isAlike(swap, match, old, new)
    if old.kind == "Shader" then
        return false -- its uniforms cannot be read back
    elseif physics.isPart(old.object) and physics.isDestroyed(old.object) then
        return true -- what the game has destroyed stays so
    elseif old.signature ~= new.signature or old.arguments and not physics.hasSameBodies(old, new, match.previous) then
        return false
    elseif old.contents == new.contents then
        return true
    elseif signatures.contents(old.object) == old.contents then
        return false
    end
    swap:noteKept(nameOf(match, old))
    return true
end

---@param swap tecsdev.Swap
---@param match tecsdev.Match
---@param old tecsdev.Object?
---@param new tecsdev.Object
---@param spare any the object that is no longer needed
local function applySettings(swap, match, old, new, spare)
    new.settings = settings.replace(new.settings, match.newToOld)
    if not old then
        return settings.write(new.object, new.settings)
    end
    local edits, changes, overruled = settings.compare(old.settings, settings.read(old.object), new.settings)
    if new.object == old.object then
        settings.write(new.object, edits)
    else
        settings.write(new.object, new.settings)
        changes.Playing = nil -- the new sound begins as the code has it
        settings.write(new.object, settings.replace(changes, swap.replacements))
    end
    if overruled[1] then
        table.sort(overruled)
        swap:noteKept(("the %s of %s"):format(overruled[1], nameOf(match, old)))
    end
    if old.kind == "Shader" then
        shaders.copyState(old.object, new.object)
    elseif spare then
        dispose(spare)
    end
end

---Ends the bodies and sounds that the edit has taken out, unless the game still holds them.
---@param swap tecsdev.Swap
---@param records tecsdev.Object[]
local function disposeUnreferenced(swap, records)
    swap.held = swap.held or heap.reachableFromLua()
    for _, record in ipairs(records) do
        if not swap.held[record.object] then
            dispose(record.object)
        end
    end
end

---Decides which object of each pair goes on. Nothing that the game holds changes before the swap commits.
---@param swap tecsdev.Swap
---@param match tecsdev.Match
---@param isGuarded boolean the new run may have skipped code
function objects.merge(swap, match, isGuarded)
    local new, later, lost, madeKinds = match.new, {}, {}, {}
    for _, record in ipairs(new.objects) do
        local old, made = match.partners[record], record.object
        local spare = not record.game and made
        old = old and slots.copy(old) -- the commit replaces the object in the record itself
        if old and isAlike(swap, match, old, record) then
            record.object = old.object
        else
            record.object, spare = physics.attach(record, match.newToOld), old and old.object
            swap.undo[#swap.undo + 1] = function() dispose(record.object) end
            -- Code that has cached a module's shader keeps it when the shader's code changes, as the manual says.
            local isEditedShader = old and old.kind == "Shader" and old.signature ~= record.signature
            if old and not (isEditedShader and new.name ~= "plugin") then
                match.oldToNew[old.object] = record.object
            end
        end
        match.newToOld[made] = record.object ~= made and record.object or nil
        madeKinds[record.kind] = true
        -- Fixtures come before their bodies, whose mass they change.
        table.insert(record.kind == "Body" and later or swap.finish, function()
            applySettings(swap, match, old, record, spare)
            if record.object ~= made then
                dispose(made)
            end
            record.arguments = record.arguments and settings.replace({ record.arguments }, match.newToOld)[1]
            record.game = nil
        end)
    end
    for _, record in ipairs(match.old.objects) do
        local livesUnreferenced = physics.isPart(record.object) or record.kind == "Source"
        if livesUnreferenced and not match.partners[record] and (madeKinds[record.kind] or not isGuarded) then
            lost[#lost + 1] = record
        end
    end
    later[#later + 1] = lost[1] and function() disposeUnreferenced(swap, lost) end or nil
    for _, step in ipairs(later) do
        table.insert(swap.finish, step)
    end
end

function objects.install()
    heap.private[debug.getregistry()._loveobjects] = true -- LÖVE's weak list of every object
    table.insert(Run.observers, { stop = stop })
end

return objects

-- Decides what each saved file means for the running game, and does it.
local Swap = require("tecsdev.swap")
local assets = require("tecsdev.assets")
local closures = require("tecsdev.closures")
local code = require("tecsdev.code")
local ctypes = require("tecsdev.ctypes")
local mainfile = require("tecsdev.mainfile")
local modules = require("tecsdev.modules")
local patch = require("tecsdev.patch")
local shaders = require("tecsdev.shaders")
local runOnce = require("tecsdev.runonce")
local tecs = require("tecsdev.tecs")

---@class tecsdev.Plan
---@field stale table<string, true> modules to run again
---@field compiled {shader: tecsdev.Shader, signature: string, owner: string?, path: string, object: any}[]
---@field used table<string, true> the files that those account for
---@field loaded table<string, tecsdev.EditedFile> saved files that the game has run through love.filesystem.load
---@field restart string? the reason for one
---@field keepsWorld boolean? in that restart
---@field main tecsdev.MainEdit? if main.lua has new render settings and nothing else

local say, sorted = patch.say, patch.sorted

---@param plan tecsdev.Plan
---@param name string? of the module that has used the file, if it was not love.load
---@param path string
local function markAffected(plan, name, path)
    plan.used[path] = true
    if name and name ~= "main" then
        plan.stale[name] = true
    else
        plan.restart = plan.restart or path .. " changed"
    end
end

---@param plan tecsdev.Plan
---@param known table<string, tecsdev.Shader>
---@param run tecsdev.Run? that loaded them
---@param files table<string, true>
---@return string? error
local function planShaders(plan, known, run, files)
    for signature, shader in pairs(known) do
        local paths = shaders.filesAmong(shader, files)
        for _, path in ipairs(paths) do
            plan.used[path] = true
        end
        -- An edited module may have given the shader up, and compiles it itself if it has not.
        local edited = run and run.name ~= "main" and files[run.path]
        if paths[1] and not edited and (run or next(shader.objects)) then
            local object, failure = shaders.compile(shader, paths[1])
            if not object then
                return failure
            elseif run or shader.byMain then
                markAffected(plan, run and run.name, paths[1])
            end
            plan.compiled[#plan.compiled + 1] =
                { shader = shader, signature = signature, owner = run and run.name, path = paths[1], object = object }
        end
    end
end

---@param files table<string, true>
---@return tecsdev.Plan?
---@return string? error
local function makePlan(files)
    local plan = { stale = {}, compiled = {}, used = {}, loaded = {} }
    local failure = planShaders(plan, shaders.unowned, nil, files)
    for _, run in pairs(modules.runs) do
        failure = failure or planShaders(plan, run.shaders, run, files)
    end
    if failure then
        return nil, failure
    end
    tecs.checkPluginFiles(files, plan.used)
    local main = files["main.lua"] and tecs.callEngine("game") and mainfile.compare()
    plan.main, plan.keepsWorld = main and main.was and main.now and main or nil, main and main.isRender
    for path in pairs(files) do
        local loaded = assets.recompile(path)
        local isSameCode = loaded and code.digest(loaded.old) == code.digest(loaded.new)
        local wasRead = assets.readAtStart[path] and not (plan.used[path] or isSameCode) or assets.isDataOfStart(path)
        plan.loaded[path] = loaded
        if path == "main.lua" and plan.main then
            plan.used[path] = true
        elseif path == "main.lua" or path == "conf.lua" or wasRead then
            markAffected(plan, nil, path)
        end
    end
    for name, run in pairs(modules.runs) do
        if files[run.path] and name ~= "main" then
            markAffected(plan, name, run.path)
        end
        for path in pairs(run.reads) do
            if files[path] then
                markAffected(plan, name, path)
            end
        end
    end
    return plan
end

---A module that ran again has made its shaders anew. Any other is replaced wherever the game holds it.
---@param plan tecsdev.Plan
---@param replacements table
local function swapShaders(plan, replacements)
    for _, compiled in ipairs(plan.compiled) do
        local known = compiled.owner and modules.runs[compiled.owner].shaders
        if not (known and known[compiled.signature]) then
            local objects, fresh = compiled.shader.objects, {}
            for old in pairs(objects) do -- each has uniforms of its own
                local new = next(fresh) and shaders.compile(compiled.shader, compiled.path) or compiled.object
                shaders.copyState(old, new)
                replacements[old], fresh[new], objects[old] = new, true, nil
            end
            for new in pairs(fresh) do
                objects[new] = true
            end
            shaders.unowned[compiled.signature] = shaders.unowned[compiled.signature] or compiled.shader
            say("reloaded %s", compiled.path)
        end
    end
end

---@param path string
---@param replacements table
---@param isUsed boolean? code has run again for it
---@return string? error
local function reloadAsset(path, replacements, isUsed)
    if not love.filesystem.getInfo(path) or isUsed and path:find("%.lua$") then
        return nil
    end
    local inLove, failure = assets.reload(path, replacements)
    local inTecs, tecsFailure = tecs.callEngine("asset", path)
    if failure or tecsFailure then
        return failure or tecsFailure
    elseif inLove or inTecs then
        say("reloaded %s", path)
    elseif not isUsed then
        say("%s takes effect when the game next loads it", path)
    end
end

---@param plan tecsdev.Plan
---@param files table<string, true>
---@return table<string, string> # for each asset that stays as it was, why
local function reloadAssets(plan, files)
    local replacements, failures = {}, {}
    swapShaders(plan, replacements)
    for _, path in ipairs(sorted(files)) do
        failures[path] = reloadAsset(path, replacements, plan.used[path])
    end
    if next(replacements) then -- most assets change in place
        local swap = Swap.begin(replacements)
        assets.retexture(swap.older, replacements)
        swap:commit()
    end
    return failures
end

---@param plan tecsdev.Plan
---@return tecsdev.Swap? # if modules have run again
---@return string? # the error for which nothing has changed
local function reloadCode(plan)
    local swap = next(plan.stale) and Swap.begin()
    local refusal = swap and modules.rerun(swap, plan.stale)
    if plan.main and not refusal then
        refusal = tecs.callEngine("changeRender", plan.main.was, plan.main.now)
    end
    if swap and refusal then
        swap:rollBack()
        modules.forgetUnloaded()
    elseif swap then
        assets.retexture(swap.older, swap.replacements)
        tecs.checkPlugin(swap)
        swap:commit()
    end
    if plan.main and not refusal then
        mainfile.accept(plan.main.text)
        say("reloaded the render settings of main.lua")
    end
    return swap, refusal
end

---@param plan tecsdev.Plan
---@param swap tecsdev.Swap?
local function updateClosures(plan, swap)
    local edited, isModule = {}, {}
    for _, runs in ipairs(swap and swap.merged or {}) do
        local old, new = runs.old, runs.new
        local hasCopies = plan.loaded[new.path] ~= nil
        table.insert(edited, { old = old.chunk, new = new.chunk, oldRun = old, newRun = new, hasCopies = hasCopies })
        isModule[new.path] = true
    end
    for path, file in pairs(plan.loaded) do
        edited[#edited + 1] = not isModule[path] and file or nil
        assets.chunks[path] = string.dump(file.new)
    end
    closures.update(edited, swap and swap.older)
end

---@param ... tecsdev.Swap?
local function reportKept(...)
    local kept = {}
    for index = 1, select("#", ...) do
        for name in pairs((select(index, ...) or {}).kept or {}) do
            kept[name] = true
        end
    end
    if next(kept) then
        local names = table.concat(sorted(kept), ", ")
        say("the game has changed %s, so the edit does not show there: F9 restarts afresh", names)
    end
end

---@class tecsdev.Outcome
---@field refused string? the error for which nothing has changed
---@field restart string? the reason why only a new process can have the change
---@field needsSnapshot boolean? for that restart, even if the game's hotReload is off
---@field fault string? the error of a plugin that has run only in part
---@field failures table<string, string>? for each asset that stays as it was, why

---@param files table<string, true>
---@return tecsdev.Outcome
return function(files)
    modules.forgetUnloaded()
    local plan, refusal = makePlan(files)
    if not plan or plan.restart then
        return { refused = refusal, restart = plan and plan.restart, needsSnapshot = plan and plan.keepsWorld }
    elseif next(plan.stale) and ctypes.areRunningOut() then
        return { restart = "LuaJIT has no room for more C types", needsSnapshot = true }
    end

    local before, runOnceBefore = {}, (next(plan.stale) or tecs.isDue()) and runOnce.survey()
    for name, run in pairs(modules.runs) do
        before[name] = run
    end
    local swap, failure = reloadCode(plan)
    if failure then
        local changedBy = ctypes.changedBy
        return changedBy and { restart = changedBy .. " changed a C declaration" } or { refused = failure }
    end
    local failures = reloadAssets(plan, files)
    local fault, restart, replugged = tecs.replug()
    fault = fault or swap and tecs.callEngine("followRender")
    if not (fault or restart) then
        for _, name in ipairs(sorted(plan.stale)) do
            local hasRun = modules.runs[name] ~= before[name]
            say(hasRun and "reloaded %s" or "%s has no file any more, and stays as it is", name)
        end
        if replugged and not swap then
            say("reloaded the plugin")
        end
        updateClosures(plan, swap)
        reportKept(swap, replugged)
        if runOnceBefore then
            runOnce.report(runOnceBefore)
        end
    end
    return { failures = failures, fault = fault, restart = restart, needsSnapshot = true }
end

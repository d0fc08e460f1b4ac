-- Decides what each saved file means for the running game, and does it.
local Swap = require("tecsdev.swap")
local assets = require("tecsdev.assets")
local ctypes = require("tecsdev.ctypes")
local modules = require("tecsdev.modules")
local shaders = require("tecsdev.shaders")
local tecs = require("tecsdev.tecs")

---@class tecsdev.Plan
---@field stale table<string, true> modules to run again
---@field compiled {shader: tecsdev.Shader, recipe: string, owner: string?, path: string, object: any}[]
---@field used table<string, true> the files that those account for
---@field restart string? the reason for one

---@param format string
---@param subject string
local function say(format, subject)
    io.stdout:write("[tecs dev] ", format:format(subject), "\n")
end

---@param set table<string, true>
---@return string[]
local function sorted(set)
    local list = {}
    for key in pairs(set) do
        list[#list + 1] = key
    end
    table.sort(list)
    return list
end

---@param plan tecsdev.Plan
---@param name string? of the module that has used the file, if it was not love.load
---@param path string
local function involve(plan, name, path)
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
    for recipe, shader in pairs(known) do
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
                involve(plan, run and run.name, paths[1])
            end
            plan.compiled[#plan.compiled + 1] =
                { shader = shader, recipe = recipe, owner = run and run.name, path = paths[1], object = object }
        end
    end
end

---@param files table<string, true>
---@return tecsdev.Plan?
---@return string? error
local function makePlan(files)
    local plan = { stale = {}, compiled = {}, used = {} }
    local failure = planShaders(plan, shaders.loose, nil, files)
    for _, run in pairs(modules.runs) do
        failure = failure or planShaders(plan, run.shaders, run, files)
    end
    if failure then
        return nil, failure
    end
    for path in pairs(files) do
        if path == "main.lua" or path == "conf.lua" or assets.readAtStart[path] and not plan.used[path] then
            involve(plan, nil, path)
        end
    end
    for name, run in pairs(modules.runs) do
        if files[run.path] then
            involve(plan, name, run.path)
        end
        for path in pairs(run.reads) do
            if files[path] then
                involve(plan, name, path)
            end
        end
    end
    return plan
end

---A module that ran again has made its shaders anew. Any other is replaced wherever the game holds it.
---@param plan tecsdev.Plan
---@param replacements table
---@param before table<string, tecsdev.Run>
local function swapShaders(plan, replacements, before)
    for name, old in pairs(before) do
        for recipe, shader in pairs(modules.runs[name].shaders) do
            local was, now = old.shaders[recipe] and next(old.shaders[recipe].objects), next(shader.objects)
            if was and now then
                shaders.handOver(was, now)
            end
        end
    end
    for _, compiled in ipairs(plan.compiled) do
        local known = compiled.owner and modules.runs[compiled.owner].shaders
        if not (known and known[compiled.recipe]) then
            local objects, fresh = compiled.shader.objects, {}
            for old in pairs(objects) do -- each has uniforms of its own
                local new = next(fresh) and shaders.compile(compiled.shader, compiled.path) or compiled.object
                shaders.handOver(old, new)
                replacements[old], fresh[new], objects[old] = new, true, nil
            end
            for new in pairs(fresh) do
                objects[new] = true
            end
            shaders.loose[compiled.recipe] = shaders.loose[compiled.recipe] or compiled.shader
            say("reloaded %s", compiled.path)
        end
    end
end

---@param path string
---@param replacements table
---@return string? error
local function reloadAsset(path, replacements)
    if not love.filesystem.getInfo(path) then
        return nil
    end
    local inLove, failure = assets.reloadImages(path, replacements)
    local inTecs, tecsFailure = tecs.tell("asset", path)
    if failure or tecsFailure then
        return failure or tecsFailure
    end
    say((inLove or inTecs) and "reloaded %s" or "%s takes effect when the game next loads it", path)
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
        return { refused = refusal, restart = plan and plan.restart }
    elseif next(plan.stale) and ctypes.areRunningOut() then
        return { restart = "LuaJIT has no room for more C types", needsSnapshot = true }
    end

    local swap, failures = next(plan.stale) and Swap.begin(), {}
    local replacements, before = swap and swap.replacements or {}, {}
    for name in pairs(plan.stale) do
        before[name] = modules.runs[name]
    end
    refusal = swap and modules.rerun(swap, plan.stale)
    if swap and refusal then
        swap:rollBack()
        modules.forgetUnloaded()
        local changedBy = ctypes.changedBy
        return changedBy and { restart = changedBy .. " changed a C declaration" } or { refused = refusal }
    end
    swapShaders(plan, replacements, before)
    for _, path in ipairs(sorted(files)) do
        failures[path] = not plan.used[path] and reloadAsset(path, replacements) or nil
    end
    swap = swap or next(replacements) and Swap.begin(replacements) -- most assets change in place, and need none
    if swap then
        assets.retexture(swap.older, replacements)
        tecs.consider(swap)
        swap:commit()
    end
    local fault, restart = tecs.replug()
    for _, name in ipairs(not (fault or restart) and sorted(plan.stale) or {}) do
        say(modules.runs[name] == before[name] and "%s has no file any more, and stays as it is" or "reloaded %s", name)
    end
    return { failures = failures, fault = fault, restart = restart, needsSnapshot = true }
end

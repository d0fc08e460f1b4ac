-- What a snapshot recognises the function of an unnamed system by, after the game's files have been edited.
local check = require("tecs.check")

---@param level integer of a function on the stack, as the caller counts
---@param run function
---@return string?
local function variableHolding(level, run)
    local index, name, value = 1, debug.getlocal(level + 1, 1)
    while name and not (rawequal(value, run) and name:find("^[%a_]")) do
        index = index + 1
        name, value = debug.getlocal(level + 1, index)
    end
    local caller = debug.getinfo(level + 1, "f").func
    for upvalue = 1, name and 0 or debug.getinfo(caller, "u").nups do
        local candidate, held = debug.getupvalue(caller, upvalue)
        name = rawequal(held, run) and candidate or name
    end
    return name
end

---@param run function
---@return string # the game's variable that holds it; without one, the variables that it uses from around it
return function(run)
    local frame, level = check.caller()
    local variable = frame.what and variableHolding(level, run)
    if variable then
        return variable
    end
    local used = {}
    for index = 1, debug.getinfo(run, "u").nups do
        used[debug.getupvalue(run, index)] = true
    end
    return ("function(%s)"):format(check.list(used))
end

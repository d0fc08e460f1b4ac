-- The rule for state in a reload: what the game has changed is kept, and a value that it never changed takes the edit.
-- It compares three values: what the old code gave (`was`), what the game has (`live`) and what the new code gives
-- (`now`). The hook of `tecs dev` loads this file for any LÖVE game, so it must require nothing.
local rule = {}

local OBJECTS = { table = true, userdata = true, cdata = true, thread = true }

---@param a any
---@param b any
---@return boolean # rawequal, except that NaN is itself
function rule.same(a, b)
    return rawequal(a, b) or type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

---@param value any
---@return boolean # whether it can hold state that the game has changed
function rule.isObject(value)
    return OBJECTS[type(value)] or false
end

---@param was any
---@param live any
---@param now any
---@return boolean
function rule.takesEdit(was, live, now)
    if rule.same(was, live) then
        return true
    end
    -- New code cannot use a value of the type that it has just given up. False is how Lua says "none yet".
    return was and now and type(was) ~= type(now) and type(live) == type(was) or false
end

---@param live table
---@param was table
---@return boolean # whether the game has added to the list or taken from it, which makes all of it the game's
function rule.isResized(live, was)
    return #live ~= #was
end

---Applies the rule to each key of a table. A key that the new code leaves out goes, unless it names an object.
---@param live table
---@param was table
---@param now table
---@param take fun(key: any, value: any) has to store the value in `live`
---@param keep fun(key: any) is told of each other key of `now`
function rule.merge(live, was, now, take, keep)
    local isResized = rule.isResized(live, was)
    for key, value in next, now do
        if not (isResized and type(key) == "number") and rule.takesEdit(was[key], rawget(live, key), value) then
            take(key, value)
        else
            keep(key)
        end
    end
    for key, value in next, was do
        local isListed = type(key) == "number"
        local stays = isListed and isResized or not isListed and rule.isObject(value)
        if rawequal(now[key], nil) and not stays and rule.same(rawget(live, key), value) then
            take(key, nil)
        end
    end
end

return rule

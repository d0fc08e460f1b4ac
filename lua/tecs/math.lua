-- Functions that give the same bits on every platform, which Lua's own and its operator ^ do not. See docs/input.md.
local C = require("tecs.ffi.native").C

local exact = {}

---@param angle number
---@return number
function exact.sin(angle)
    return C.tecs_sin(angle)
end

---@param angle number
---@return number
function exact.cos(angle)
    return C.tecs_cos(angle)
end

---@param angle number
---@return number
function exact.tan(angle)
    return C.tecs_tan(angle)
end

---@param x number
---@return number
function exact.asin(x)
    return C.tecs_asin(x)
end

---@param x number
---@return number
function exact.acos(x)
    return C.tecs_acos(x)
end

---@param y number
---@param x number
---@return number
function exact.atan2(y, x)
    return C.tecs_atan2(y, x)
end

---@param x number
---@param y number
---@return number
function exact.hypot(x, y)
    return C.tecs_hypot(x, y)
end

---@param x number
---@return number
function exact.exp(x)
    return C.tecs_exp(x)
end

---@param x number
---@return number
function exact.log2(x)
    return C.tecs_log2(x)
end

---@param base number
---@param exponent number
---@return number
function exact.pow(base, exponent)
    return C.tecs_pow(base, exponent)
end

return exact

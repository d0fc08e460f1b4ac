-- Lists of words, numbers and strings as bytes, and back. The three lengths come first, and the strings' texts last.
local ffi = require("ffi")

local packing = {}

local Words, Numbers = ffi.typeof("uint32_t[?]"), ffi.typeof("double[?]")
local HEADER_SIZE = 12

---@param words any an array, or nil for the first
---@param capacity integer
---@return any words a longer one with the same start
---@return integer capacity
function packing.grow(words, capacity)
    local longer = Words(capacity * 2 + 256)
    ffi.copy(longer, words or "", capacity * 4)
    return longer, capacity * 2 + 256
end

---@param words any
---@param count integer of those
---@param numbers number[]
---@param strings string[]
---@return string
function packing.pack(words, count, numbers, strings)
    local lengths = {}
    for index = 1, #strings do
        lengths[index] = #strings[index]
    end
    return table.concat({
        ffi.string(Words(3, count, #numbers, #strings), HEADER_SIZE),
        ffi.string(words, count * 4),
        ffi.string(Numbers(#numbers, numbers), #numbers * 8),
        ffi.string(Words(#strings, lengths), #strings * 4),
        table.concat(strings),
    })
end

---@param bytes any a pointer to char
---@param count integer
---@return number[]
local function numbersAt(bytes, count)
    local doubles, halves, numbers = ffi.cast("const double *", bytes), ffi.cast("const uint32_t *", bytes), {}
    for index = 0, count - 1 do
        -- LuaJIT keeps its other types in the spare bits of a NaN, so it would take a foreign NaN for one of those.
        numbers[index + 1] = halves[2 * index + 1] >= 0xfff80000 and 0 / 0 or doubles[index]
    end
    return numbers
end

---@param bytes any a pointer to char
---@param size integer
---@return any words a pointer into the bytes; nil if those are damaged
---@return integer? count of the words
---@return number[]? numbers
---@return string[]? strings
function packing.unpack(bytes, size)
    if size < HEADER_SIZE then
        return nil
    end
    local counts = ffi.cast("const uint32_t *", bytes)
    local numbersStart = HEADER_SIZE + counts[0] * 4
    local lengthsStart = numbersStart + counts[1] * 8
    local at, strings = lengthsStart + counts[2] * 4, {}
    if at > size then
        return nil
    end
    local lengths = ffi.cast("const uint32_t *", bytes + lengthsStart)
    for index = 1, counts[2] do
        local length = lengths[index - 1]
        if at + length > size then
            return nil
        end
        strings[index], at = ffi.string(bytes + at, length), at + length
    end
    return at == size and counts + 3 or nil, counts[0], numbersAt(bytes + numbersStart, counts[1]), strings
end

return packing

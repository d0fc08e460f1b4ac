-- Reads the LuaLS annotations of the Lua layer's source.
local annotations = {}

---A field, a parameter or a result.
---@class api.Item
---@field name? string
---@field type string as LuaLS writes it
---@field optional? boolean
---@field text? string

---@class api.Block
---@field text string[]
---@field name? string of a class
---@field parent? string
---@field generic? boolean it has the type parameter T
---@field fields api.Item[]
---@field parameters api.Item[]
---@field results api.Item[]
---@field call? api.Item[] the parameters with which a class's table can be called

---The type that each alias of the files read so far stands for.
---@type table<string, string>
annotations.aliases = {}

---@return api.Block
function annotations.block()
    return { text = {}, fields = {}, parameters = {}, results = {} }
end

---Takes a type from the start of `text`.
---@param text string
---@return string type
---@return string rest
function annotations.takeType(text)
    local head = text:match("^fun%b()") or text:match("^table%b<>%??") or text:match("^[^%s,]+")
    local rest = text:sub(#head + 1)
    while head:find("^fun") and (rest:find("^: ") or (head:find("%): ") and rest:find("^, [%w.%[%]]+%f[^%w.%[%]:]"))) do
        local result, after = annotations.takeType(rest:sub(3))
        head, rest = head .. rest:sub(1, 2) .. result, after
    end
    return head, rest
end

---@param block api.Block
---@param line string without its dashes
local function readLine(block, line)
    local tag, rest = line:match("^@(%a+) (.*)")
    if tag == "class" then
        block.name, block.parent = rest:match("^%S+"), rest:match(" : (%S+)")
    elseif tag == "alias" and rest:find("^tecs2?d?%.") then
        local name, type = rest:match("^(%S+) (.*)")
        annotations.aliases[name] = annotations.takeType(type)
    elseif tag == "generic" then
        block.generic = true
    elseif (tag == "field" or tag == "param") and not rest:find("^%[") and not rest:find("^_%l") then
        local name, optional, after = rest:match("^([^%s?]+)(%??) (.*)")
        local type, text = annotations.takeType(after)
        local item = { name = name, optional = optional ~= "", type = type, text = text:sub(2) }
        table.insert(tag == "field" and block.fields or block.parameters, item)
    elseif tag == "return" then
        local type, text = annotations.takeType(rest)
        table.insert(block.results, { type = type, text = text:sub(2) })
    elseif not tag then
        table.insert(block.text, line)
    end
end

local files = {}

---@param path string
---@return table<integer, api.Block> # by the number of the line that follows each
function annotations.read(path)
    if not files[path] then
        local blocks, number = {}, 0
        for line in io.lines(path) do
            number = number + 1
            if line:find("^%-%-%-") then
                blocks[number + 1], blocks[number] = blocks[number] or annotations.block(), nil
                readLine(blocks[number + 1], line:sub(4))
            end
        end
        files[path] = blocks
    end
    return files[path]
end

---@param call function written in Lua
---@param path string for the message
---@return api.Block
function annotations.of(call, path)
    local info = debug.getinfo(call, "Su")
    local block = annotations.read(info.source:sub(2))[info.linedefined] or annotations.block()
    local count = info.nparams + (info.isvararg and 1 or 0) - (debug.getlocal(call, 1) == "self" and 1 or 0)
    assert(#block.parameters == count, path .. " needs a @param for each parameter")
    return block
end

return annotations

-- A text field points into a Lua string until the world has made its own copy. This keeps those strings alive.
local texts = {}

---By member: the text of each instance.
---@type table<Member, table<any, string>>
local anchors = {}

---Strings that may have been written into a column, by themselves or with their instance.
---@type table<string, true>
texts.held = {}

---@param text string
function texts.hold(text)
    texts.held[text] = true
end

---Keeps the text that an instance points to for as long as the instance.
---@param instance any
---@param member Member
---@param text string
function texts.anchor(instance, member, text)
    anchors[member] = anchors[member] or setmetatable({}, { __mode = "k" })
    anchors[member][instance], texts.held[text] = text, true
end

---Call this once every world has its own copies. The text of a living instance stays held, since the instance may still
---be copied into a column.
---@return integer # how many texts are still held
function texts.release()
    local held, count = texts.held, 0
    for text in pairs(held) do
        held[text] = nil
    end
    for _, byInstance in pairs(anchors) do
        for _, text in pairs(byInstance) do
            held[text], count = true, count + 1
        end
    end
    return count
end

return texts

-- A text field points into a Lua string until the world has made its own copy. This keeps those strings alive.
local texts = {}

local anchors = {}

---Strings that may have been written into a column.
---@type table<string, true>
texts.held = {}

---Keeps the text that an instance points to for as long as the instance.
---@param instance any
---@param member Member
---@param text string
function texts.anchor(instance, member, text)
    anchors[member] = anchors[member] or setmetatable({}, { __mode = "k" })
    anchors[member][instance] = text
end

---@param text string
function texts.hold(text)
    texts.held[text] = true
end

return texts

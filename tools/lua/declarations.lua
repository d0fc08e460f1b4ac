-- Turns the preprocessed C headers into tecs.ffi.declarations: the text for ffi.cdef, with fields in camelCase,
-- and a description of every function, struct and enum, from which tecs.ffi.bind makes its wrappers.
-- usage: luajit declarations.lua PREPROCESSED OUTPUT PART...

local api = { constants = {}, described = {}, enums = {}, functions = {}, handles = {}, structs = {} }
api.structHeaders = {}
api.parts = { unpack(arg, 3) }

---@param name string
---@return string
local function camelCase(name)
    return (name:gsub("_(%w)", string.upper))
end

---The engine's own lines, without those of the C library.
---@param path string
---@return { header: string, text: string }[]
local function readHeaders(path)
    local headers, lines, current = {}, {}, nil
    for line in io.lines(path) do
        local file = line:match('^# %d+ "(.*)"')
        local constant, value = line:match("^#define (TECS_[%w_]+) (%d%w-)U?$")
        if constant then
            api.constants[constant] = tonumber(value)
        elseif file then
            local name = file:match("/include/tecs/(.*)") or file:match("/src/hosts/(love/.*)")
                or file:match("/src/(devtools/.*)")
            if name and not lines[name] then
                lines[name] = {}
            end
            current = name
        elseif current and not line:find("^%s*#") then
            if #lines[current] == 0 and line:find("%S") then
                headers[#headers + 1] = { header = current }
            end
            if #lines[current] > 0 or line:find("%S") then
                table.insert(lines[current], line)
            end
        end
    end
    for _, entry in ipairs(headers) do
        entry.text = table.concat(lines[entry.header], " "):gsub("__attribute__%s*%b()", "")
            :gsub("_Static_assert%s*%b()%s*;", ""):gsub("%s+", " ")
    end
    return headers
end

---Splits C text at its outermost semicolons, and after function bodies.
---@param text string
---@return string[]
local function split(text)
    local pieces, start, at = {}, 1, text:find("[;{]")
    while at do
        local ends = true
        if text:sub(at, at) == "{" then
            ends = text:sub(start, at - 1):find("%)%s*$") ~= nil
            at = select(2, text:find("%b{}", at))
        end
        if ends then
            pieces[#pieces + 1] = text:sub(start, at):match("^%s*(.-)%s*;?$")
            start = at + 1
        end
        at = text:find("[;{]", at + 1)
    end
    return pieces
end

---Describes a declarator such as "const char *name[4]".
---@param base string
---@param declarator string
---@return Declared
local function describe(base, declarator)
    local _, pointers = declarator:gsub("%*", "")
    return {
        name = camelCase(declarator:gsub("%b[]", ""):match("([%w_]*)%s*$")),
        type = base:gsub("%f[%w]const%f[%W]", ""):gsub("%f[%w]struct%f[%W]", ""):match("^%s*(.-)%s*$"),
        pointers = pointers,
        const = base:find("%f[%w]const%f[%W]") ~= nil,
        array = declarator:find("%[") ~= nil,
    }
end

---Parts "unsigned x, *y" into its base type and its declarators.
---@param text string
---@return string, string
local function partType(text)
    local first = text:match("^[^,]*"):gsub("%b[]", "")
    local base = first:match("^([^*]*)%*") or first:match("^(.-)[%w_]+%s*$")
    return base, text:sub(#base + 1)
end

---@param body string what stands between a struct's braces
---@return string text with the fields renamed
---@return Declared[] fields without function pointers and structs that are defined in place
local function readStruct(body)
    local members, fields = {}, {}
    for index, member in ipairs(split(body)) do
        members[index] = member
        if not member:find("[({]") then
            local base, declarators = partType(member)
            for declarator in declarators:gmatch("[^,]+") do
                fields[#fields + 1] = describe(base, declarator)
            end
            members[index] = base .. declarators:gsub("%f[%w_]%l[%w_]*", camelCase)
        end
    end
    return table.concat(members, "; ") .. ";", fields
end

---Names each constant as Lua does: of TECS_SORT_TOPDOWN and TECS_SORT_Z, the first is "topdown".
---@param body string
---@return table<string, string>
local function readEnum(body)
    local constants = {}
    for item in body:gmatch("[^,]+") do
        constants[#constants + 1] = item:match("[%w_]+")
    end
    local prefix = constants[1]:match("^.*_")
    for _, constant in ipairs(constants) do
        while constant:sub(1, #prefix) ~= prefix do
            prefix = prefix:match("^(.*_).") or ""
        end
    end
    local names = {}
    for _, constant in ipairs(constants) do
        names[camelCase(constant:sub(#prefix + 1):lower())] = constant
    end
    return names
end

---@param head string the result's type and the function's name
---@param list string
---@return string, Signature
local function readFunction(head, list)
    local base, declarator = partType(head)
    local signature = { result = describe(base, declarator), parameters = {} }
    for parameter in list:gmatch("[^,]+") do
        if parameter ~= "void" and not parameter:find("[.()]") then
            table.insert(signature.parameters, describe(partType(parameter)))
        end
    end
    return declarator:match("[%w_]+$"), signature
end

local cdef = {}

---@param declaration string
---@param header string
local function readDeclaration(declaration, header)
    local struct, body = declaration:match("^typedef struct ([%w_]+) (%b{})")
    if not struct then
        struct, body = declaration:match("^struct ([%w_]+) (%b{})$")
    end
    local enum, constants = declaration:match("^typedef enum ([%w_]+) {(.*)}")
    local head, list = declaration:match("^([^(]+)%((.*)%)$")
    if api.handles[struct] then
        -- It is passed like the number in it, and LuaJIT does not compile calls that pass structs.
        declaration = ("typedef uint32_t %s"):format(struct)
    elseif struct then
        body, api.structs[struct] = readStruct(body:sub(2, -2))
        api.structHeaders[struct] = header
        declaration = ("typedef struct %s { %s } %s"):format(struct, body, struct)
    elseif enum then
        api.enums[enum] = readEnum(constants)
        declaration = ("enum { %s }; typedef int %s"):format(constants, enum) -- which LuaJIT reads without allocating
    elseif head and not head:find("^typedef") then
        local name, signature = readFunction(head, list)
        api.functions[name], signature.header = signature, header
        -- Lua has a struct of its own for each component, with the same layout.
        declaration = ("%s(%s)"):format(head, (list:gsub("tecs_%u%w* %*", "void *")))
    end
    cdef[#cdef + 1] = declaration .. ";"
end

local headers = readHeaders(arg[1])
for _, entry in ipairs(headers) do
    entry.text = entry.text:gsub("enum { ([%w_]+)_size_ = ([^}]*)};", function(name, traits)
        api.handles[name] = traits:find("TECS_TYPE_HANDLE") and true or nil
        api.described[name] = entry.header
        return ""
    end)
end
for _, entry in ipairs(headers) do
    -- The FFI has one namespace, which a game may want for a Circle of its own.
    local text = entry.text:gsub("%f[%w_]%u[%w_]*", function(word)
        return api.described[word] and "tecs_" .. word
    end)
    for _, declaration in ipairs(split(text)) do
        if
            not (declaration:find("^static") or declaration:find("_literal$") or declaration:find("^struct [%w_]+$"))
        then
            readDeclaration(declaration, entry.header)
        end
    end
end
api.cdef = table.concat(cdef, "\n")

---@param value any
---@return string
local function literal(value)
    if type(value) ~= "table" then
        return type(value) == "string" and ("%q"):format(value) or tostring(value)
    end
    local items = {}
    for key, item in pairs(value) do
        if type(key) == "number" then
            items[key] = literal(item)
        elseif item then
            items[#items + 1] = ("[%q]=%s"):format(key, literal(item))
        end
    end
    if #value == 0 then
        table.sort(items)
    end
    return "{" .. table.concat(items, ",\n") .. "}"
end

local output = assert(io.open(arg[2], "w"))
assert(output:write("-- Generated from the C headers.\nreturn ", literal(api), "\n"))
assert(output:close())

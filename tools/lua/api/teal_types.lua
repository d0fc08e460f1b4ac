-- The part of the Teal declarations that annotations cannot give: generic keys, overloads and metamethods.
local types = {}

types.records = [[
interface Component
    new: function(values?: any): self
end
-- A type that was declared without a container. Its instances may have any field.
record Untyped is tecs.Component
    metamethod __call: function(self: tecs.Untyped, ...: any): (tecs.Untyped)
    metamethod __index: function(any, field: string): (any)
    metamethod __newindex: function(any, field: string, value: any)
end
-- `tecs.newKey() as tecs.Key<Score>` gives a resource its type.
record Key<T>
    name: string
end
record Resources
    metamethod __index: function<T>(any, key: tecs.Key<T>): (T)
    metamethod __index: function(any, key: any): (any)
    metamethod __newindex: function<T>(any, key: tecs.Key<T>, value: T)
    metamethod __newindex: function(any, key: string, value: any)
end
record Buffer
    tostring: function(self: tecs.Buffer): (string)
    metamethod __len: function(self: tecs.Buffer): (integer)
end
]]

---Classes that are written above. Teal 0.24.0 takes no record for its interface, so a component is asked for as `any`.
types.renamed = { ["tecs.Key"] = "tecs.Key<any>", ["tecs.Component"] = "any" }

types.fields = {
    ["tecs.World.resources"] = "tecs.Resources",
    ["tecs.Snapshot.buffer"] = "tecs.Buffer",
    ["tecs.gfx.PIPELINE"] = "tecs.Key<tecs.Pipeline>",
}

types.functions = { ["tecs.newScalarComponent"] = {} }

---The kinds of scalar components, and the record for each by its Lua type.
types.kinds, types.scalars = { Boolean = "boolean", Number = "number", String = "string" }, {}

---A scalar is read as its value, and any other component as an instance of its type.
local READERS = {
    ["tecs.World.get"] = "function%s(self: tecs.World, entity: integer, Type: %s): (%s)",
    ["tecs.World.getMut"] = "function%s(self: tecs.World, entity: integer, Type: %s): (%s)",
    ["tecs.Archetype.get"] = "function%s(self: tecs.Archetype, Type: %s): ({%s})",
    ["tecs.Archetype.getMut"] = "function%s(self: tecs.Archetype, Type: %s): ({%s})",
    ["tecs.Archetype.read"] = "function%s(self: tecs.Archetype, Type: %s): ({%s})",
}

for path, format in pairs(READERS) do
    types.functions[path] = { format:format("<T>", "T", "T") }
end
for _, kind in ipairs({ "Boolean", "Number", "String" }) do
    local type, record = types.kinds[kind], ("tecs.%sComponent"):format(kind)
    types.scalars[type] = record
    types.records = types.records .. ("record %sComponent is tecs.Component\n"):format(kind)
        .. ("    metamethod __call: function(self: %s, value?: %s): (%s)\nend\n"):format(record, type, record)
    table.insert(types.functions["tecs.newScalarComponent"],
        ("function(options: tecs.%sOptions): (%s)"):format(kind, record))
    for path, format in pairs(READERS) do
        table.insert(types.functions[path], 1, format:format("", record, type))
    end
end

return types

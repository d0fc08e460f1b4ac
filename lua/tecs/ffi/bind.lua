-- Makes a checked Lua function of a C function, from its declaration alone.
local ffi = require("ffi")
local compile = require("tecs.ffi.compile")
local origins = require("tecs.ffi.origins")
local kinds = require("tecs.kinds")
local marshal = require("tecs.ffi.marshal")
local native = require("tecs.ffi.native")
local hostcalls = require("tecs.world.hostcalls")

---@class BindOptions
---@field world? fun(): tecs.World supplies the world, which the caller then does not pass
---@field owner? fun(self: any, label: string): tecs.World for a method: finds the world of its object
---@field first? fun(self: any, label: string): any for a method: gives the first argument from its object
---@field spread? boolean gives a struct's fields as several results

---@param parameter Declared
---@return Converter
local function writerOf(parameter)
    local component = parameter.type:match("^tecs_(%u.*)")
    if component then
        return function(value, what)
            return (kinds.struct(value, component, what))
        end
    end
    local write = marshal.writer(parameter)
    if parameter.pointers > 0 and native.structs[parameter.type] then
        return function(value, what)
            return value ~= nil and write(value, what) or nil
        end
    end
    return write
end

---@param result Declared
---@param spread boolean?
---@return string? # an expression that reads the variable `result`
---@return function? # what it calls `read`
local function readerOf(result, spread)
    if result.type == "void" then
        return nil
    elseif spread then
        local fields = {}
        for index, field in ipairs(native.structs[result.type]) do
            fields[index] = "result." .. field.name
        end
        return table.concat(fields, ", ")
    elseif result.type == "tecs_entity" then
        return "result ~= 0 and read(result) or nil", tonumber
    elseif result.pointers > 0 then
        return "result ~= nil and read(result) or nil", marshal.reader(result)
    end
    return "read(result)", marshal.reader(result)
end

---A pointer to a struct that is not const is a result: it stands in for the function's own, unless that is false.
---@param parameter Declared
---@return boolean
local function isResult(parameter)
    return parameter.pointers > 0 and not parameter.const and not parameter.type:find("^tecs_%u")
end

---@param name string of the C function
---@param label string its name in Lua, for messages
---@param options? BindOptions
---@return function
return function(name, label, options)
    options = options or {}
    local signature = native.functions[name]
    local upvalues =
        { call = native.C[name], flushCallbacks = hostcalls.flushCallbacks, handle = hostcalls.settle, label = label }
    local parameters, arguments, before, after = {}, {}, {}, ""
    local result, read = readerOf(signature.result, options.spread)
    local listed, yields = {}, signature.result
    for index, parameter in ipairs(signature.parameters) do
        if parameter.type == "tecs_world" then
            upvalues.supply, parameters[1] = options.world or options.owner, not options.world and "world" or nil
            listed[1] = not options.world and parameter or nil
            before[#before + 1] = options.world and "local world = supply()"
                or options.owner and "world = supply(world, label)"
                or ""
            arguments[index], after = "handle(world, label)", "flushCallbacks(world, label)"
        elseif isResult(parameter) then
            upvalues.out, read, yields = ffi.new(parameter.type), marshal.reader(parameter), parameter
            arguments[index], result = "out", "result and read(out) or nil"
        else
            local isSelf = options.first and not parameters[1]
            upvalues["write" .. index] = isSelf and options.first or writerOf(parameter)
            parameters[#parameters + 1], listed[#listed + 1] = "a" .. index, not isSelf and parameter or nil
            arguments[index] = ("write%d(a%d, %q)"):format(
                index,
                index,
                isSelf and label or ("%s: '%s'"):format(label, parameter.name)
            )
        end
    end
    upvalues.read = read
    -- A single result is read first, since the calls that wait may free what it points to.
    local bound = compile({
        ("function(%s)"):format(table.concat(parameters, ", ")),
        table.concat(before, "\n"),
        ("local result = call(%s)"):format(table.concat(arguments, ", ")),
        (result and not options.spread) and "result = " .. result or "",
        after,
        ("return %s end"):format(options.spread and result or result and "result" or ""),
    }, upvalues)
    origins[bound] = { name = name, parameters = listed, result = yields, spread = options.spread }
    return bound
end

-- Helpers to wrap LÖVE's functions without the game noticing, and to print the hook's messages.
local patch = {}

---A message handler: the failure with its stack trace, less the frames of the hook, of the engine and of LÖVE's start.
---@param failure any
---@return string
function patch.traceback(failure)
    local text = tostring(failure)
    if not text:find("\nstack traceback:", 1, true) then
        text = debug.traceback(text, 2)
    end
    return (text:gsub("\n\t[^\n]*", function(frame)
        local hidden = frame:find("tecsdev/", 1, true) or frame:find('[love "boot.lua"]', 1, true)
        hidden = hidden or frame:find("^\n\ttecs2?d?[/.:]") or frame == "\n\t..."
        return (hidden or frame:find("in function 'x?pcall'$")) and "" or nil
    end))
end

---@param wanted table<function, boolean>
---@return boolean? # the value for the innermost of these functions that is running
function patch.innermost(wanted)
    for level = 2, math.huge do
        local info = debug.getinfo(level, "f")
        if not info or wanted[info.func] ~= nil then
            return info and wanted[info.func]
        end
    end
end

---@param format string
---@param ... string
function patch.say(format, ...)
    io.stdout:write("[tecs dev] ", format:format(...), "\n")
end

---@param text string
function patch.printError(text)
    io.stderr:write("[tecs dev] ", text, "\n")
end

---Calls a function of the game's whose failure is worth a message and no more.
---@param call function
---@param ... any
function patch.try(call, ...)
    local ran, failure = xpcall(call, patch.traceback, ...)
    if not ran then
        patch.printError(failure)
    end
end

---Calls `visit` with a module of LÖVE's as soon as it is loaded, if it ever is.
---@param name string such as "love.graphics"
---@param visit fun(module: table)
function patch.whenLoaded(name, visit)
    local open = package.preload[name]
    if type(package.loaded[name]) == "table" then
        visit(package.loaded[name])
    elseif open then
        package.preload[name] = function(...)
            local module = open(...)
            visit(module)
            return module
        end
    end
end

---@param failure any of a function that was called through pcall, and so did not know its name
---@param name string
---@return any
function patch.rename(failure, name)
    return type(failure) == "string" and failure:gsub("to '%?'", "to '" .. name .. "'") or failure
end

---Has `observe` called with the first result and the arguments of each call of `module[name]` that succeeds.
---@param module table
---@param name string
---@param observe fun(result: any, ...: any) for which debug.getinfo(3) is the caller
---@return function # the original
function patch.observe(module, name, observe)
    local original = module[name]
    module[name] = function(...)
        local ran, result, second = pcall(original, ...)
        if not ran then
            error(patch.rename(result, name), 2)
        end
        observe(result, ...)
        if rawequal(second, nil) then
            return result
        end
        return result, second
    end
    return original
end

---@param set table<string, true>
---@return string[]
function patch.sorted(set)
    local list = {}
    for key in pairs(set) do
        list[#list + 1] = key
    end
    table.sort(list)
    return list
end

---@param path string as the game wrote it
---@return string # as `tecs dev` names that file
function patch.normalise(path)
    return (("/" .. path):gsub("/%./", "/"):gsub("//+", "/"):sub(2))
end

return patch

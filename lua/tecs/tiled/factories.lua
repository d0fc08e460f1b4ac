-- The functions that make entities of maps' objects. They are the same for every world.
return {
    ---@type table<string, function>
    byClass = {},

    ---The classes whose factories have run.
    ---@type table<string, true>
    used = {},
}

-- The rule for state, as cases that every merge has to pass: C statics, resources and components in merges_c.lua, and
-- those of Lua in merges_lua.lua. A case is a struct or a table at four moments:
--
--   before     what the code gives it at first
--   played     the fields that the game then changes; a list's elements are given by index
--   edited     what the saved code gives it
--   after      what it must hold after the reload
--   entities   the same for a component of an entity, where that differs. There `before` and `edited` are defaults. A
--              spawn has set every field, so none that the entity already has takes the edit.
--
-- In C a whole number is an int, any other number a float, a string a pointer, a list an array and a table a struct.
return {
    {
        name = "an untouched value takes the edit, and a changed one is kept",
        before = { speed = 10, lives = 3 }, played = { lives = 1 }, edited = { speed = 20, lives = 5 },
        after = { speed = 20, lives = 1 }, entities = { speed = 10, lives = 1 },
    },
    {
        name = "a save without an edit changes nothing",
        before = { gold = 0, title = "hero", awake = false }, played = { gold = 77, title = "king", awake = true },
        edited = { gold = 0, title = "hero", awake = false },
        after = { gold = 77, title = "king", awake = true },
    },
    {
        name = "zero and false are changes like any other",
        before = { lives = 3, alive = true }, played = { lives = 0, alive = false },
        edited = { lives = 4, alive = true },
        after = { lives = 0, alive = false },
    },
    {
        name = "an edit to zero or false applies",
        before = { gravity = 9, lit = true, turns = 1 }, played = { turns = 2 },
        edited = { gravity = 0, lit = false, turns = 1 },
        after = { gravity = 0, lit = false, turns = 2 }, entities = { gravity = 9, lit = true, turns = 2 },
    },
    {
        name = "a value that was set to what it held counts as untouched",
        before = { speed = 10 }, played = { speed = 10 }, edited = { speed = 20 },
        after = { speed = 20 }, entities = { speed = 10 },
    },
    {
        name = "text follows the rule",
        before = { greeting = "hello", place = "cave" }, played = { place = "town" },
        edited = { greeting = "howdy", place = "mine" },
        after = { greeting = "howdy", place = "town" }, entities = { greeting = "hello", place = "town" },
    },
    {
        name = "a new field comes with its value, and the others stay",
        before = { lives = 3, score = 0 }, played = { lives = 1, score = 40 },
        edited = { armour = 7, lives = 3, mana = 2.5, score = 0 },
        after = { armour = 7, lives = 1, mana = 2.5, score = 40 },
    },
    {
        name = "an untouched field that is taken out goes, and the others stay",
        before = { armour = 7, lives = 3, score = 0 }, played = { lives = 1, score = 40 },
        edited = { lives = 3, score = 0 },
        after = { lives = 1, score = 40 },
    },
    {
        name = "a changed number outlasts a change to another kind of number",
        before = { lives = 3 }, played = { lives = 2 }, edited = { lives = 3.5 },
        after = { lives = 2 },
    },
    {
        name = "a field of another type starts afresh, and the others stay",
        before = { level = 1, score = 0 }, played = { level = 2, score = 40 }, edited = { level = "cave", score = 0 },
        after = { level = "cave", score = 40 },
    },
    {
        name = "the rule holds in nested fields",
        before = { hero = { speed = 10, x = 0 } }, played = { hero = { x = 64 } },
        edited = { hero = { jump = 4, speed = 20, x = 8 } },
        after = { hero = { jump = 4, speed = 20, x = 64 } }, entities = { hero = { jump = 4, speed = 10, x = 64 } },
    },
    {
        name = "a number that becomes a struct starts afresh",
        before = { size = 1, score = 0 }, played = { size = 2, score = 40 },
        edited = { size = { h = 4, w = 3 }, score = 0 },
        after = { size = { h = 4, w = 3 }, score = 40 },
    },
    {
        name = "the rule holds for each element of a list",
        before = { prices = { 1, 2, 3 } }, played = { prices = { [2] = 9 } }, edited = { prices = { 10, 20, 30 } },
        after = { prices = { 10, 9, 30 } }, entities = { prices = { 1, 9, 3 } },
    },
    {
        name = "a list that is made longer keeps its elements",
        before = { slots = { 0, 0 } }, played = { slots = { [1] = 5 } }, edited = { slots = { 0, 0, 0 } },
        after = { slots = { 5, 0, 0 } },
    },
    {
        name = "a list that is made shorter keeps the rest",
        before = { slots = { 0, 0, 0 } }, played = { slots = { [2] = 5 } }, edited = { slots = { 0, 0 } },
        after = { slots = { 0, 5 } },
    },
    {
        name = "the structs of a list gain a field",
        before = { foes = { { hp = 0 }, { hp = 0 } } }, played = { foes = { [2] = { hp = 6 } } },
        edited = { foes = { { age = 0, hp = 0 }, { age = 0, hp = 0 } } },
        after = { foes = { { age = 0, hp = 0 }, { age = 0, hp = 6 } } },
    },
}

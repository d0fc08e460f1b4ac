-- How a snapshot holds Lua values. Tables that are shared, or that hold themselves, come back that way, at any depth.
--
-- Each table is a node, and the first is the root. A node's words are its label, the number of its entries, and their
-- keys and values in turn. The label is false for a plain table, the name of a component or of another kind of object,
-- or an earlier node to which the entries belong.
--
-- A word is one of the tags below, plus 8 times a small integer or a place among the numbers, strings or nodes.
return {
    BOOLEAN = 0,
    INTEGER = 1,
    NUMBER = 2,
    STRING = 3,
    NODE = 4,
    SIGNED = 5, -- a 64-bit integer, whose bytes are a string
    UNSIGNED = 6,
    ASSET = 7, -- the string is the name of the handle's type, a zero, and what the engine saves the asset as
    LARGEST_INTEGER = 2 ^ 28 - 1,
}

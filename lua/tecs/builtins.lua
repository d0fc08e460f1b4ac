-- The components and events that every world understands.
local check = require("tecs.check")
local engine = require("tecs.types.engine")
local kinds = require("tecs.kinds")

local builtins = {}

engine.refinements.Name, engine.refinements.Key = { text = true }, { text = true, readOnly = true }

engine.refinements.Transform2D = {
    validate = function(transform)
        if transform.layer < 1 then
            check.refuse(transform.layer, "Transform2D.layer", "1 or more")
        end
    end,
}

local TTL = {}

---@return number # from 0 at the start to 1 at the end
function TTL:percentComplete()
    kinds.struct(self, "TTL", "ttl:percentComplete, called with a colon: the object")
    return self.startingTime > 0 and math.min(1, 1 - self.remaining / self.startingTime) or 0
end

engine.refinements.TTL = {
    methods = TTL,
    validate = function(ttl)
        if ttl.remaining <= 0 then
            check.refuse(ttl.remaining, "TTL.remaining", "above 0")
        end
        ttl.startingTime = math.max(ttl.startingTime, ttl.remaining)
    end,
}

engine.export(builtins, "^ecs/")

return builtins

-- Methods for the world as a whole: its barrier, its statistics, compacting it and destroying it.
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local class = require("tecs.world.class")
local columns = require("tecs.world.columns")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local store = require("tecs.world.store")

---@class tecs.World
local World = class.World

World.defer = bind("tecs_defer", "world:defer")
World.commit = bind("tecs_commit", "world:commit")
World.clearEntities = bind("tecs_despawn_all", "world:clearEntities")
World.getStats = bind("tecs_stats", "world:getStats")
World.getTiming = bind("tecs_time", "world:getTiming")
World.setProfiling = bind("tecs_profile", "world:setProfiling")

---Gives back the memory of unused rows, and lets go of the tables of despawned entities. Every view and column that
---was taken before is invalid.
function World:compact()
    C.tecs_compact(hostcalls.settle(self, "world:compact"))
    hostcalls.flushCallbacks(self, "world:compact")
    if not C.tecs_staging(self._handle) then
        columns.void(self)
    end
    store.collect(self)
end

---Frees the world now rather than when it is collected. It runs no system or observer.
function World:destroy()
    hostcalls.settle(self, "world:destroy")
    if self._depth > 0 or self._loops[1] or not self._bridge.ownsWorld then
        check.raise("world:destroy: the world is in use")
    end
    class.close(self)
end

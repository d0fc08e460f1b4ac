-- Particles. The functions come from the header; this adds the short ways to write an emitter's ranges.
local engine = require("tecs.types.engine")
local part = require("tecs.ffi.part")
local struct = require("tecs.ffi.struct")

engine.refinements.ParticleEmitter2D = {
    layout = function(members)
        for _, name in ipairs({ "lifetime", "speed", "size", "rotation", "spin" }) do
            local range = members[name].nested --[[@as Layout]]
            members[name].fill = function(emitter, value)
                struct.fill(emitter[name], range, type(value) == "number" and { value, value } or value)
            end
        end
    end,
}

local particles = part.module("particles")
particles.Emitter = particles.ParticleEmitter2D

return particles

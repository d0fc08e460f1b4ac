local abuse = require("abuse")
local harness = require("harness")
local tecs = require("tecs")

local host = { newWorld = tecs.newWorld, cannot = {} }

for name in ([[Pipeline.detachWorldShader Pipeline.drawEffect Pipeline.getTimeScale Pipeline.setTimeScale
    gfx.images.fromTexture WorldShader.attach WorldShader.normalMap WorldShader.shader physics.keepChains run
    ui.addSource freeze getFreezeLeft getUnscaledDt getUnscaledTime]]):gmatch("%S+") do
    host.cannot["tecs." .. name], host.cannot["tecs2d." .. name] = true, true -- these need LÖVE
end
for name in pairs(require("tecs2d.loading")) do
    host.cannot["tecs2d.loading." .. name] = true
end

function host.within(_, body) body() end

harness.test("each wrong value in each place", function() abuse.inTurn(host) end)
harness.test("at random", function() abuse.atRandom(host, 1, 60) end)

require("tecs.checked")
harness.test("each stale view in each place", function() abuse.inTurn(host, "view") end)
harness.test("at random, with stale views", function() abuse.atRandom(host, 3, 50) end)

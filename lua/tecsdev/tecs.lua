local tecs = {}
function tecs.reloadAsset() return false end
function tecs.prepare() return false end
function tecs.leave() end
return tecs

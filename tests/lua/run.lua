-- usage: luajit run.lua FILE [interpreted|checked]
package.path = arg[0]:gsub("run%.lua$", "?.lua;") .. package.path
if arg[2] == "interpreted" then
    jit.off()
elseif arg[2] == "checked" then
    require("tecs")
    require("tecs.checked")
end
dofile(arg[1])
os.exit(require("harness").finish(), true)

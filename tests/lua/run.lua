-- usage: luajit run.lua FILE [interpreted]
package.path = arg[0]:gsub("run%.lua$", "?.lua;") .. package.path
if arg[2] == "interpreted" then
    jit.off()
end
dofile(arg[1])
os.exit(require("harness").finish(), true)

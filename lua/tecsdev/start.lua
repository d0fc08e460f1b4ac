-- The hook of `tecs dev`, which runs this file ahead of the game's conf.lua.
local path = package.path
package.path = debug.getinfo(1, "S").source:match("^@(.*)tecsdev/start%.lua$") .. "?.lua"
local assets = require("tecsdev.assets")
local ctypes = require("tecsdev.ctypes")
local lasting = require("tecsdev.lasting")
local loop = require("tecsdev.loop")
local modules = require("tecsdev.modules")
local session = require("tecsdev.session")
local shaders = require("tecsdev.shaders")
package.path = path

assets.install()
ctypes.install()
lasting.install()
shaders.install()
loop.install()
modules.install()
modules.onMain = loop.wrapRun
session.install()
package.loaded.tecsdev = true -- by which Tecs knows that a type may be declared again

-- Every control of the interface, over a town: a HUD, a menu, a long list, the options, a question and a dialogue.
local tecs = require("tecs")
local tecs2d = require("tecs2d")
local gfx, ui = tecs.gfx, tecs.ui

local TRADES = { "Baker", "Smith", "Ranger" }
local LINES = {
    "Welcome to town! The inn is full, but there is [color=gold]hay[/color] in the barn.",
    "Mind the well on your way.",
}

local shown, asking, line = "menu", false, 1
local name, trade, day, health, showsHealth = "Robin", 1, 1, 0.7, true
local hero

local function declareHud(world)
    ui.panel(world, { anchor = "topLeft", x = 20, y = 20, padding = 14 })
    ui.row(world)
    ui.image(world, gfx.images.load("assets/hero.png"), { region = { 0, 0, 16, 24 }, height = 48 })
    ui.box(world)
    ui.label(world, name)
    ui.progress(world, health, { width = 160 })
    ui.finish(world)
    ui.finish(world)
    ui.finish(world)
    if showsHealth then
        ui.progress(world, health, { entity = hero, y = -14, width = 56, height = 8, color = { 0.4, 0.9, 0.4 } })
    end
end

local function declareDays(world)
    local first, last = ui.list(world, 10000, { width = 190, height = 364 })
    for row = first, last do
        if ui.button(world, (row == day and "• Day " or "Day ") .. row) then
            day = row
        end
    end
    ui.finish(world)
end

local function declareMenu(world)
    ui.menu(world, "The traveller", { anchor = "right", x = 40 })
    ui.row(world, { gap = 20, align = "stretch" })
    ui.box(world, { justify = "stretch" })
    name = ui.field(world, "Name", name, { max = 16 })
    trade = ui.choice(world, "Trade", trade, TRADES)
    health = ui.slider(world, "Health", health)
    showsHealth = ui.toggle(world, "Show it overhead", showsHealth)
    ui.binding(world, "Swing", "swing")
    ui.box(world, { columns = 3 })
    if ui.button(world, "Talk") then
        shown = "talking"
    end
    if ui.button(world, "Options") then
        shown = "options"
    end
    asking = ui.button(world, "Quit") or asking
    ui.finish(world)
    ui.finish(world)
    declareDays(world)
    ui.finish(world)
    asking = ui.back(world) or asking
    ui.finish(world)
end

local function declareQuestion(world)
    ui.modal(world, "Leave town?")
    ui.row(world)
    if ui.button(world, "Stay", { grow = 1 }) or ui.back(world) then
        asking = false
    end
    if ui.button(world, "Leave", { grow = 1 }) then
        tecs2d.quit()
    end
    ui.finish(world)
    ui.finish(world)
end

local function declare(_, world)
    if tecs2d.input.isActionPressed("swing") then -- no press that the interface has used comes here
        health = math.max(health - 0.1, 0)
    end
    declareHud(world)
    if shown ~= "talking" then
        declareMenu(world)
    end
    if shown == "options" and ui.options(world) then
        shown = "menu"
    end
    if shown == "talking" and ui.dialogue(world, "Innkeeper", LINES[line], { markup = true }) then
        line = line % #LINES + 1
        shown = line > 1 and "talking" or "menu"
    end
    if asking then
        declareQuestion(world)
    end
end

local function game(world)
    tecs2d.input.bindAction("swing", "mouse:1 gamepad:x")
    ui.install(world)
    tecs.tiled.spawn(world, tecs.tiled.load("assets/town.tmx"))
    hero = world:spawn(tecs.ecs.Transform2D(508, 360, 0, 2), gfx.CameraTarget(130),
        gfx.Sprite(gfx.images.load("assets/hero.png"), 0, 0, 16, 24))
    world:addSystem({ phase = tecs.phases.Update, run = declare })
end

love.run = tecs2d.run({ game = game, render = { virtualHeight = 240 } })

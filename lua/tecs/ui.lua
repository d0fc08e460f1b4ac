-- Menus and HUDs, which a game declares in every frame. See docs/ui.md.
local ffi = require("ffi")
local bind = require("tecs.ffi.bind")
local check = require("tecs.check")
local C = require("tecs.ffi.native").C
local hostcalls = require("tecs.world.hostcalls")
local host = require("tecs.ui.host")
local styles = require("tecs.ui.styles")

local handle, flush = hostcalls.handle, hostcalls.flushCallbacks

local ui = {
    NONE = C.TECS_UI_NONE,
    back = bind("tecs_ui_back", "tecs.ui.back"),
    bounds = bind("tecs_ui_bounds", "tecs.ui.bounds", { spread = true }),
    finish = bind("tecs_ui_end", "tecs.ui.finish"),
    focus = bind("tecs_ui_focus", "tecs.ui.focus"),
    focused = bind("tecs_ui_focused", "tecs.ui.focused"),
    hovered = bind("tecs_ui_hovered", "tecs.ui.hovered"),
    options = bind("tecs_ui_options", "tecs.ui.options"),
    ownSetting = bind("tecs_ui_own_setting", "tecs.ui.ownSetting"),
    setOwnSetting = bind("tecs_ui_set_own_setting", "tecs.ui.setOwnSetting"),
    submitted = bind("tecs_ui_submitted", "tecs.ui.submitted"),
}

local FIELD_BYTES = 4096

-- C writes its answers here, so that a call makes no garbage.
local flag, number, index = ffi.new("bool[1]"), ffi.new("float[1]"), ffi.new("int[1]")
local rows, letters, names = ffi.new("tecs_ui_rows"), ffi.new("char[?]", FIELD_BYTES), ffi.new("const char *[16]")
local nameCapacity = 16

---@param text any
---@param label string
---@return string?
local function optionalText(text, label)
    return text ~= nil and check.text(text, label) or nil
end

---Raises what the call of C has reported.
---@generic T
---@param world tecs.World
---@param label string
---@param result T
---@return T
local function settled(world, label, result)
    flush(world, label)
    return result
end

---Call it in the plugin, and again to change the theme. The first call loads the player's settings.
---@param world tecs.World
---@param theme? tecs.ui.Theme
function ui.install(world, theme)
    local label = "tecs.ui.install"
    flag[0] = false
    C.tecs_ui_attach(hostcalls.settle(world, label), styles.theme(theme, label), flag)
    local needsSystem = flag[0]
    flush(world, label)
    if needsSystem then
        host.install(world)
    end
end

---A column, or with `columns` a grid. Like every box, it needs a `ui.finish`.
---@param world tecs.World
---@param style? tecs.ui.Style
---@return boolean # false if its `revision` lets it be left empty
function ui.box(world, style)
    local label = "tecs.ui.box"
    return (settled(world, label, C.tecs_ui_box_raw(handle(world, label), styles.style(style, label))))
end

---@param world tecs.World
---@param style? tecs.ui.Style
---@return boolean # false if its `revision` lets it be left empty
function ui.row(world, style)
    local label = "tecs.ui.row"
    return (settled(world, label, C.tecs_ui_row_raw(handle(world, label), styles.style(style, label))))
end

---A column on the theme's panel.
---@param world tecs.World
---@param style? tecs.ui.Style
---@return boolean # false if its `revision` lets it be left empty
function ui.panel(world, style)
    local label = "tecs.ui.panel"
    return (settled(world, label, C.tecs_ui_panel_raw(handle(world, label), styles.style(style, label))))
end

---A panel in the middle, with the focus.
---@param world tecs.World
---@param title? string
---@param style? tecs.ui.Style
---@return boolean # false if its `revision` lets it be left empty
function ui.menu(world, title, style)
    local label = "tecs.ui.menu"
    title = optionalText(title, "tecs.ui.menu: the title")
    return (settled(world, label, C.tecs_ui_menu_raw(handle(world, label), title, styles.style(style, label))))
end

---A menu that shuts off all the rest.
---@param world tecs.World
---@param title? string
---@param style? tecs.ui.Style
---@return boolean # false if its `revision` lets it be left empty
function ui.modal(world, title, style)
    local label = "tecs.ui.modal"
    title = optionalText(title, "tecs.ui.modal: the title")
    return (settled(world, label, C.tecs_ui_modal_raw(handle(world, label), title, styles.style(style, label))))
end

---A scrolling box of `count` rows. Declare one control or box for each from `first` to `last`.
---@param world tecs.World
---@param count integer
---@param style? tecs.ui.Style
---@return integer first
---@return integer last
function ui.list(world, count, style)
    local label = "tecs.ui.list"
    check.integer(count, 0, 1e6, "tecs.ui.list: the count")
    C.tecs_ui_list_raw(handle(world, label), count, rows, styles.style(style, label))
    flush(world, label)
    return rows.first + 1, rows["end"]
end

---Within a scrolling box or a list: shows one of its children.
---@param world tecs.World
---@param child integer from 1
function ui.scrollTo(world, child)
    local label = "tecs.ui.scrollTo"
    C.tecs_ui_scroll_to(handle(world, label), check.integer(child, 0, 2 ^ 31, "tecs.ui.scrollTo: the child") - 1)
    flush(world, label)
end

---@param world tecs.World
---@param text string
---@param style? tecs.ui.Style
function ui.label(world, text, style)
    local label = "tecs.ui.label"
    C.tecs_ui_label_raw(handle(world, label), check.text(text, "tecs.ui.label: the text"), styles.style(style, label))
    flush(world, label)
end

---@param world tecs.World
---@param image integer
---@param style? tecs.ui.Style
function ui.image(world, image, style)
    local label = "tecs.ui.image"
    image = styles.image(image, "tecs.ui.image: the image")
    C.tecs_ui_image_raw(handle(world, label), image, styles.style(style, label))
    flush(world, label)
end

---@param world tecs.World
---@param share number from 0 to 1
---@param style? tecs.ui.Style
function ui.progress(world, share, style)
    local label = "tecs.ui.progress"
    check.type(share, "number", "tecs.ui.progress: the share")
    C.tecs_ui_progress_raw(handle(world, label), share, styles.style(style, label))
    flush(world, label)
end

---@param world tecs.World
---@param text string
---@param style? tecs.ui.Style
---@return boolean pressed
function ui.button(world, text, style)
    local label = "tecs.ui.button"
    check.text(text, "tecs.ui.button: the label")
    return (settled(world, label, C.tecs_ui_button_raw(handle(world, label), text, styles.style(style, label))))
end

---@param world tecs.World
---@param text string
---@param on boolean
---@param style? tecs.ui.Style
---@return boolean on
---@return boolean changed
function ui.toggle(world, text, on, style)
    local label = "tecs.ui.toggle"
    check.text(text, "tecs.ui.toggle: the label")
    flag[0] = check.type(on, "boolean", "tecs.ui.toggle: the value")
    local changed = C.tecs_ui_toggle_raw(handle(world, label), text, flag, styles.style(style, label))
    return settled(world, label, flag[0]), changed
end

---@param world tecs.World
---@param text string
---@param value number
---@param style? tecs.ui.Style
---@return number value
---@return boolean changed
function ui.slider(world, text, value, style)
    local label = "tecs.ui.slider"
    check.text(text, "tecs.ui.slider: the label")
    number[0] = check.type(value, "number", "tecs.ui.slider: the value")
    local changed = C.tecs_ui_slider_raw(handle(world, label), text, number, styles.style(style, label))
    -- Seven digits are all that a float has, so a step of 0.1 gives 0.3 and not 0.30000001.
    return settled(world, label, changed and tonumber(("%.7g"):format(number[0])) or value), changed
end

---@param world tecs.World
---@param text string
---@param chosen integer from 1
---@param choices string[]
---@param style? tecs.ui.Style
---@return integer chosen
---@return boolean changed
function ui.choice(world, text, chosen, choices, style)
    local label = "tecs.ui.choice"
    check.text(text, "tecs.ui.choice: the label")
    local count = #check.type(choices, "table", "tecs.ui.choice: the choices")
    index[0] = check.integer(chosen, 1, math.max(count, 1), "tecs.ui.choice: the chosen one") - 1
    if count > nameCapacity then
        names, nameCapacity = ffi.new("const char *[?]", count), count
    end
    for place = 1, count do
        names[place - 1] = check.text(choices[place], "tecs.ui.choice: each choice")
    end
    local changed = C.tecs_ui_choice_raw(handle(world, label), text, index, names, count, styles.style(style, label))
    return settled(world, label, index[0] + 1), changed
end

---@param world tecs.World
---@param text string
---@param value string of less than 4096 bytes
---@param style? tecs.ui.Style
---@return string value
---@return boolean changed
function ui.field(world, text, value, style)
    local label = "tecs.ui.field"
    check.text(text, "tecs.ui.field: the label")
    if #check.text(value, "tecs.ui.field: the value") >= FIELD_BYTES then
        check.raise("%s: a field holds less than %d bytes", label, FIELD_BYTES)
    end
    ffi.copy(letters, value)
    local changed = C.tecs_ui_field_raw(handle(world, label), text, letters, FIELD_BYTES, styles.style(style, label))
    return settled(world, label, changed and ffi.string(letters) or value), changed
end

---Shows an action's control, and lets the player choose another, which the settings keep.
---@param world tecs.World
---@param text string
---@param action string
---@param style? tecs.ui.Style
---@return boolean changed
function ui.binding(world, text, action, style)
    local label = "tecs.ui.binding"
    check.text(text, "tecs.ui.binding: the label")
    check.text(action, "tecs.ui.binding: the action")
    local changed = C.tecs_ui_binding_raw(handle(world, label), text, action, styles.style(style, label))
    return (settled(world, label, changed))
end

---Types the text out. A press shows the rest at once, and the next finishes it.
---@param world tecs.World
---@param speaker? string
---@param text string
---@param style? tecs.ui.Style
---@return boolean finished
function ui.dialogue(world, speaker, text, style)
    local label = "tecs.ui.dialogue"
    speaker = optionalText(speaker, "tecs.ui.dialogue: the speaker")
    check.text(text, "tecs.ui.dialogue: the text")
    local finished = C.tecs_ui_dialogue_raw(handle(world, label), speaker, text, styles.style(style, label))
    return (settled(world, label, finished))
end

---@param world tecs.World
---@return tecs.ui.Settings # a copy
function ui.getSettings(world)
    local now = host.settings(world, "tecs.ui.getSettings")
    return { master = now.master, music = now.music, sound = now.sound, fullscreen = now.fullscreen }
end

---Applies and saves those that are given.
---@param world tecs.World
---@param settings tecs.ui.Settings
function ui.setSettings(world, settings)
    styles.settings(host.settings(world, "tecs.ui.setSettings"), settings, "tecs.ui.setSettings")
end

---From now on, the Source has its present volume times the player's for that bus.
---@param world tecs.World
---@param source any a Source of LÖVE's
---@param bus string "music" or "sound"
function ui.addSource(world, source, bus)
    local label = "tecs.ui.addSource"
    if bus ~= "music" and bus ~= "sound" then
        check.refuse(bus, label .. ": the bus", '"music" or "sound"')
    end
    check.object(source, "Source", "getVolume", label .. ": the source")
    host.addSource(host.settings(world, label), source, bus)
end

return ui

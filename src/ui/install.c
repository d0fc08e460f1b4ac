// Giving a world an interface, and the two systems that begin and end its frame.
#include "assets/font.h"
#include "ecs/reload/state.h"
#include "input/input.h"
#include "ui/state.h"

#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>

ui_state *tecs_ui_of(tecs_world *world, const char *caller)
{
    if (tecs_refuse_in_parallel(world, caller))
        return NULL;
    ui_state *ui = tecs_attached(world, UI_ATTACHMENT);
    if (!ui)
        tecs_report(world, "%s: this world has no interface; install that in the game's plugin", caller);
    return ui;
}

// ---- Following the window and the fonts ----

// Bars around the picture are no place for the interface, but the viewports of a split screen all are.
static void follow_window(ui_state *ui)
{
    const tecs_target *target = &ui->gfx->target;
    tecs_bounds frame = tecs_window_projection(ui->gfx).frame;
    frame =
        bounds_shared((tecs_bounds){roundf(frame.left), roundf(frame.top), roundf(frame.right), roundf(frame.bottom)},
                      (tecs_bounds){0, 0, (float)target->width, (float)target->height});
    if (bounds_empty(frame)) // the window is minimised
        return;
    float width = frame.right - frame.left, height = frame.bottom - frame.top;
    ui->density = or_default(target->density, 1);
    float scale = ui->theme.height > 0 ? smaller(width, height) / ui->theme.height : ui->density;
    bool whole_units = ui->gfx->config.pixel_mode && scale >= 1;
    scale = whole_units ? floorf(scale) : scale;
    if (scale == ui->scale && whole_units == ui->whole_units && same_bits(&frame, &ui->frame, sizeof frame))
        return;
    ui->frame = frame;
    ui->scale = scale;
    ui->whole_units = whole_units;
    ui->screen.size[AXIS_X] = width / scale;
    ui->screen.size[AXIS_Y] = height / scale;
    tecs_ui_invalidate(&ui->screen);
}

static void measure_anew(ui_state *ui)
{
    Text line = {.text = "", .font = ui->theme.normal.font, .size = ui->theme.font_size};
    ui->line_height = larger(tecs_ui_text_size(ui, &line).y, 1);
    ui->fonts_revision = tecs_fonts.revision;
    tecs_ui_invalidate(&ui->screen);
}

// ---- The frame ----

static void forget_declarations(ui_state *ui)
{
    ui->depth = ui->failed_boxes = 0;
    ui->screen.last = ui->latest = NULL;
    ui->in_frame = ui->decided = false;
    ui->frames++;
}

static void begin_frame(tecs_world *world, float dt)
{
    (void)dt;
    ui_state *ui = tecs_user(world);
    if (ui->in_frame) { // a fault has cut the last frame short
        forget_declarations(ui);
        tecs_ui_invalidate(&ui->screen);
    }
    ui->in_frame = true;
    if (ui->fonts_revision != tecs_fonts.revision)
        measure_anew(ui);
    follow_window(ui);
    float seconds = (float)tecs_time(world)->unscaled_dt;
    tecs_ui_repeat_keys(ui, seconds);
    tecs_ui_update_hover(ui);
    if (ui->listening && (ui->listening_left -= seconds) <= 0)
        tecs_ui_cancel_listening(ui);
}

static void end_frame(tecs_world *world, float dt)
{
    (void)dt;
    ui_state *ui = tecs_user(world);
    if (ui->is_held) {
        forget_declarations(ui);
        return;
    }
    if (ui->depth || ui->failed_boxes)
        tecs_report(world, "the interface: a box was not ended by the end of the frame");
    tecs_ui_prune(ui, &ui->screen);
    follow_window(ui);
    tecs_ui_lay_out(ui);
    tecs_ui_settle_focus(ui);
    tecs_ui_paint(ui);
    tecs_ui_request_text(ui);
    tecs_ui_save_settings(ui);
    forget_declarations(ui);
}

// ---- Installing ----

static void release(void *object)
{
    ui_state *ui = object;
    ui->pointer.pressed = ui->screen.last = NULL;
    ui->repeat.shortcut = NULL;
    tecs_ui_save_settings(ui);
    tecs_ui_prune(ui, &ui->screen);
    tecs_arena_free(&ui->theme_texts);
    tecs_layout_free(&ui->layout);
    tecs_buffer_free(&ui->composition.bytes);
    tecs_buffer_free(&ui->scratch);
    tecs_free(ui->settings.path);
    tecs_free(ui->settings.own.at);
    tecs_free(ui);
}

static ui_state *create(tecs_world *world, const char *caller)
{
    tecs_gfx *gfx = tecs_gfx_of(world, caller);
    if (!gfx || !tecs_input_of(world, caller))
        return NULL;
    ui_state *ui = tecs_calloc(1, sizeof *ui);
    if (!ui) {
        tecs_out_of_memory(NULL);
        tecs_report_error(world, caller);
        return NULL;
    }
    ui->world = world;
    ui->gfx = gfx;
    ui->scale = ui->density = 1;
    ui->settings.now = ui->settings.applied = (tecs_ui_settings){1, 1, 1, false};
    tecs_ui_set_theme(ui, NULL);
    if (tecs_attach(world, UI_ATTACHMENT, ui, release))
        return ui;
    tecs_free(ui);
    return NULL;
}

static bool add_systems(ui_state *ui)
{
    tecs_world *world = ui->world;
    return tecs_add_system(world, .name = "ui.begin", .phase = TECS_FIRST, .order = TECS_ORDER_UI_INPUT,
                           .run = begin_frame, .user = ui) &&
           tecs_add_system(world, .name = "ui.end", .phase = TECS_RENDER_LAST, .order = TECS_ORDER_UI_LAYOUT,
                           .run = end_frame, .user = ui) &&
           tecs_ui_observe_pointer(ui) && tecs_ui_observe_keys(ui);
}

bool tecs_ui_attach(tecs_world *world, const tecs_ui_theme *theme, bool *add_host_system)
{
    const char *caller = "tecs_ui_install";
    ui_state *ui = tecs_attached(world, UI_ATTACHMENT);
    if (tecs_refuse_in_parallel(world, caller) || (!ui && !(ui = create(world, caller))))
        return false;
    if (!tecs_ui_set_theme(ui, theme))
        return tecs_report_error(world, caller);
    measure_anew(ui);
    follow_window(ui);

    // The systems and observers are the plugin's, so a reload has to add them again, and no other call may.
    uint32_t run = tecs_current_plugin_run(world);
    *add_host_system = !ui->plugin_run || (run && ui->plugin_run != 1 && ui->plugin_run != run + 1);
    if (!*add_host_system)
        return true;
    ui->plugin_run = run + 1;
    return add_systems(ui);
}

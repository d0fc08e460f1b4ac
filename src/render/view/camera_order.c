// Which cameras a frame draws, in what order, and which layers each of them shows.
#include "ecs/schedule/repeat.h"
#include "render/drawables/build_instances.h"
#include "render/gfx.h"

// A host's canvas is the target only while it is bound, but cameras have its size for the whole frame. If a frame is
// drawn to the window as well, as with a thumbnail, the window counts.
static void note_target(tecs_gfx *gfx)
{
    tecs_camera_list *cameras = &gfx->cameras;
    uint64_t frame = tecs_time(gfx->world)->frames + 1;
    if (!gfx->target.shared || !gfx->target.framebuffer)
        cameras->window_frame = frame;
    cameras->canvas = cameras->window_frame == frame ? (tecs_target){0} : gfx->target;
}

static bool is_shown(const tecs_camera_state *state)
{
    const tecs_camera_view *view = &state->settings.view;
    if (view->inactive)
        return false;
    if (view->image.id)
        return tecs_image_describe(view->image).pixels != NULL;
    return tecs_camera_fills_window(state) || (view->viewport.width > 0 && view->viewport.height > 0);
}

// Images come first, so that the window shows them as they are in this frame.
static bool draws_before(const tecs_camera_view *a, const tecs_camera_view *b)
{
    return !a->image.id != !b->image.id ? a->image.id != 0 : a->order < b->order;
}

static void insert_in_order(tecs_cameras *shown, tecs_camera_state *state)
{
    uint32_t place = shown->count++;
    for (; place && draws_before(&state->settings.view, &shown->at[place - 1]->settings.view); place--)
        shown->at[place] = shown->at[place - 1];
    shown->at[place] = state;
}

bool tecs_cameras_begin_scene(tecs_gfx *gfx)
{
    tecs_camera_list *cameras = &gfx->cameras;
    note_target(gfx);
    cameras->shown.count = cameras->with_draw_phase.count = 0;
    cameras->primary = NULL;
    cameras->has_screen_view = false;
    if (!ARRAY_RESERVE(cameras->shown, cameras->live.count) ||
        !ARRAY_RESERVE(cameras->with_draw_phase, cameras->live.count))
        return false;
    ARRAY_EACH (state, cameras->live)
        if (is_shown(*state))
            insert_in_order(&cameras->shown, *state);

    uint32_t in_window = 0;
    ARRAY_EACH (state, cameras->shown) {
        const tecs_camera_view *view = &(*state)->settings.view;
        if (!view->image.id)
            cameras->has_screen_view |= in_window++ || !tecs_camera_fills_window(*state);
        if (view->disable_draw_phase)
            continue;
        cameras->with_draw_phase.at[cameras->with_draw_phase.count++] = *state;
        if (!cameras->primary && !view->image.id)
            cameras->primary = *state;
    }
    cameras->has_screen_view |= !in_window;
    tecs_repeat_children(gfx->world, cameras->with_draw_phase.count);
    return true;
}

const tecs_camera_state *tecs_camera_in_draw_phase(const tecs_gfx *gfx)
{
    uint32_t run = tecs_children_run(gfx->world, TECS_RENDER);
    return run && run <= gfx->cameras.with_draw_phase.count ? gfx->cameras.with_draw_phase.at[run - 1] : NULL;
}

const char *tecs_drawing_camera(tecs_world *world)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    const tecs_camera_state *state = gfx ? tecs_camera_in_draw_phase(gfx) : NULL;
    return state ? state->name : NULL;
}

// ---- Layers ----

static bool belongs_to_screen_view(const tecs_gfx *gfx, int layer)
{
    return gfx->cameras.has_screen_view && gfx->config.layers[layer].space == TECS_SPACE_SCREEN;
}

// Screen layers are the window's, and so in no image. The screen view shows them whatever the cameras' masks.
static bool shows_layer(const tecs_gfx *gfx, const tecs_camera_state *state, int layer)
{
    const tecs_layer *settings = &gfx->config.layers[layer];
    if (settings->hidden)
        return false;
    if (belongs_to_screen_view(gfx, layer))
        return !state;
    return state && state->settings.view.layers & TECS_LAYER(layer) &&
           !(state->settings.view.image.id && settings->space == TECS_SPACE_SCREEN);
}

uint32_t tecs_hidden_layers(const tecs_gfx *gfx, const tecs_camera_state *state)
{
    uint32_t hidden = 0;
    for (int layer = 1; layer <= TECS_LAYERS; layer++)
        if (!shows_layer(gfx, state, layer))
            hidden |= 1U << tecs_sort_key_of(&gfx->config, layer, 0, 0, 0).layer;
    return hidden;
}

bool tecs_choose_view(const tecs_gfx *gfx, int layer, uint16_t *view)
{
    const tecs_camera_state *state = tecs_camera_in_draw_phase(gfx);
    *view = 0;
    layer = tecs_layer_number(layer);
    if (!state)
        return true;
    if (belongs_to_screen_view(gfx, layer)) {
        *view = SCREEN_VIEW;
        return state == gfx->cameras.primary && shows_layer(gfx, NULL, layer);
    }
    *view = state->number;
    return shows_layer(gfx, state, layer);
}

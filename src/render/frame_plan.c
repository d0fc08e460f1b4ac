// Plans the steps of one view. Its draw list is cut wherever the host draws, and at each layer that has an effect. The
// batches between two effects are a *stage*, which is lit and put on the target by itself.
#include "render/frame_plan.h"

#include "render/drawables/build_instances.h"
#include "render/material.h"

// ---- Breaks ----

static bool add_break(tecs_view_passes *passes, tecs_sort_key key, int place, int effect_layer)
{
    return ARRAY_PUSH(passes->breaks, (tecs_view_break){key, place, effect_layer, passes->breaks.count});
}

static bool has_effect(const tecs_layer_effect *effect)
{
    const tecs_material_record *code = tecs_asset_at(&tecs_materials, effect->material.id);
    return effect->by_host || (code && code->glsl);
}

static tecs_sort_key end_of_layer(uint32_t layer)
{
    return (tecs_sort_key){.z = INFINITY, .major = INFINITY, .minor = INFINITY, .layer = layer};
}

// An effect on a single layer also needs a break before that. The first layer has nothing before it.
static bool add_effects(const tecs_gfx *gfx, tecs_view_passes *passes)
{
    for (int layer = 1; layer <= TECS_LAYERS; layer++) {
        if (!has_effect(&gfx->effects[layer]))
            continue;
        uint32_t rank = tecs_sort_key_of(&gfx->config, layer, 0, 0, 0).layer;
        if (passes->view.region.request.hidden_layers >> rank & 1)
            continue;
        if ((gfx->effects[layer].single_layer && rank && !add_break(passes, end_of_layer(rank - 1), 0, 0)) ||
            !add_break(passes, end_of_layer(rank), 0, layer))
            return false;
    }
    return true;
}

static int compare_breaks(const void *left, const void *right)
{
    const tecs_view_break *a = left, *b = right;
    const uint32_t words[][2] = {{a->key.layer, b->key.layer},
                                 {tecs_sortable(a->key.z), tecs_sortable(b->key.z)},
                                 {tecs_sortable(a->key.major), tecs_sortable(b->key.major)},
                                 {tecs_sortable(a->key.minor), tecs_sortable(b->key.minor)},
                                 {a->sequence, b->sequence}};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (words[i][0] != words[i][1])
            return words[i][0] < words[i][1] ? -1 : 1;
    return 0;
}

bool tecs_find_breaks(const tecs_gfx *gfx, tecs_view_passes *passes)
{
    passes->breaks.count = passes->dividers.count = 0;
    passes->needs_background = passes->needs_surfaces = false;
    for (uint32_t i = 0; i < gfx->places.count; i++) {
        const tecs_place *place = &gfx->places.at[i].place;
        if (gfx->places.at[i].view != passes->view.number)
            continue;
        passes->needs_background |= place->needs_background;
        passes->needs_surfaces |= place->needs_surfaces;
        if (!add_break(passes, tecs_sort_key_of(&gfx->config, place->layer, place->x, place->bottom_y, place->z),
                       (int)i + 1, 0))
            return false;
    }
    if (!add_effects(gfx, passes) || !ARRAY_RESERVE(passes->dividers, passes->breaks.count))
        return false;
    if (passes->breaks.count)
        qsort(passes->breaks.at, passes->breaks.count, sizeof *passes->breaks.at, compare_breaks);
    for (uint32_t i = 0; i < passes->breaks.count; i++)
        passes->dividers.at[passes->dividers.count++] = passes->breaks.at[i].key;
    return true;
}

// ---- Steps ----

typedef struct planner {
    tecs_frame_plan *plan;
    tecs_view_passes *passes;
    uint32_t batch;    // the first that has no step yet
    bool target_drawn; // or else it still has to be cleared
} planner;

static bool add_step(const planner *p, tecs_frame_step step)
{
    step.passes = p->passes;
    return ARRAY_PUSH(*p->plan, step);
}

static bool add_plain(const planner *p, tecs_step_kind kind, int number)
{
    return add_step(p, (tecs_frame_step){.kind = kind, .number = number});
}

static bool ask_host(const planner *p, tecs_host_step task)
{
    return add_step(p, (tecs_frame_step){.kind = STEP_HOST, .host = task});
}

static bool add_batches(planner *p, tecs_step_kind kind, uint32_t end)
{
    uint32_t first = p->batch;
    p->batch = end;
    return add_step(p, (tecs_frame_step){.kind = kind, .first = first, .end = end});
}

// Finds the first batch in front of a break. One past the last break stands for the end of the draw list.
static uint32_t batch_after(const planner *p, uint32_t first, uint32_t index)
{
    const tecs_draw_list *draw_list = &p->passes->view.draw_list;
    while (first < draw_list->batches.count && draw_list->batches.at[first].dividers_behind <= index)
        first++;
    return first;
}

// Finds the first of a stage's trailing batches that are drawn straight onto the target, such as a HUD's. Lights do not
// reach them, and pixel mode must neither coarsen them nor slide them with the camera.
static uint32_t first_on_target(const planner *p, uint32_t end)
{
    const tecs_view *view = &p->passes->view;
    for (; end > p->batch; end--) {
        tecs_space space = view->scene->states.at[view->draw_list.batches.at[end - 1].state].space;
        if (space == TECS_SPACE_WORLD || (space == TECS_SPACE_VIRTUAL && !view->projection.pixel_mode))
            break;
    }
    return end;
}

// The breaks from `first` up to `last` are the host's places.
static bool plan_places(planner *p, uint32_t first, uint32_t last)
{
    const tecs_projection *projection = &p->passes->view.projection;
    int lent = first < last ? tecs_view_surface_count(p->passes) : 0;
    tecs_host_step lend = {
        .task = TECS_HOST_LEND, .width = projection->width, .height = projection->height, .textures = lent};
    bool ok = (!lent || ask_host(p, lend)) && add_plain(p, STEP_BEGIN_SURFACES, lent);
    for (uint32_t i = first; ok && i < last; i++) {
        uint32_t end = batch_after(p, p->batch, i);
        ok = (end == p->batch || add_batches(p, STEP_DRAW_SURFACES, end)) &&
             ask_host(p, (tecs_host_step){.task = TECS_HOST_DRAW, .number = p->passes->breaks.at[i].place});
    }
    return ok;
}

static bool plan_stage(planner *p, uint32_t first, uint32_t last)
{
    uint32_t end = batch_after(p, p->batch, last);
    bool textured = p->passes->lit || p->passes->view.projection.enlarged;
    if (first < last || (textured && (!p->target_drawn || first_on_target(p, end) > p->batch))) {
        if (!plan_places(p, first, last) || !add_batches(p, STEP_DRAW_SURFACES, first_on_target(p, end)) ||
            !add_plain(p, STEP_RESOLVE, 0))
            return false;
        p->target_drawn = true;
    }
    bool needed = p->batch < end || !p->target_drawn;
    p->target_drawn = true;
    return !needed || add_batches(p, STEP_DRAW_DIRECTLY, end);
}

static bool plan_effect(const planner *p, int layer)
{
    if (!p->passes->context.gfx->effects[layer].by_host)
        return add_plain(p, STEP_EFFECT, layer);
    const tecs_target *target = &p->passes->view.target;
    return ask_host(p,
                    (tecs_host_step){
                        .task = TECS_HOST_LEND, .width = target->width, .height = target->height, .textures = 1}) &&
           add_plain(p, STEP_EXPORT, 0) && ask_host(p, (tecs_host_step){.task = TECS_HOST_EFFECT, .number = layer}) &&
           add_plain(p, STEP_IMPORT, 0);
}

static bool plan_single_layer(planner *p, uint32_t first, uint32_t last, int layer)
{
    if (!p->target_drawn && !add_batches(p, STEP_DRAW_DIRECTLY, p->batch))
        return false;
    p->target_drawn = false;
    return add_plain(p, STEP_BEGIN_LAYER, 0) && plan_stage(p, first, last) && plan_effect(p, layer) &&
           add_plain(p, STEP_END_LAYER, 0);
}

bool tecs_plan_view(tecs_frame_plan *plan, tecs_view_passes *passes)
{
    planner p = {.plan = plan, .passes = passes, .target_drawn = passes->view.target.shared};
    uint32_t first = 0, count = passes->breaks.count;
    bool ok = add_plain(&p, STEP_BEGIN_VIEW, 0);
    for (uint32_t i = 0; ok && i < count; i++) {
        if (passes->breaks.at[i].place)
            continue;
        int layer = passes->breaks.at[i].effect_layer;
        ok = layer && passes->context.gfx->effects[layer].single_layer
                 ? plan_single_layer(&p, first, i, layer)
                 : plan_stage(&p, first, i) && (!layer || plan_effect(&p, layer));
        first = i + 1;
    }
    return ok && plan_stage(&p, first, count) && (!passes->has_own_texture || add_plain(&p, STEP_PRESENT_VIEW, 0));
}

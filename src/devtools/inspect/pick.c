// The request `pick`, and where an entity is on the picture. Both ask the renderer's scene, so they agree with the last
// frame that was drawn, whatever its cameras, parallax and interpolation.
#include "devtools/inspect/entities.h"
#include "render/renderer.h"

enum {
    MAX_PICKED = 32
};

static const tecs_renderer *renderer_of(tecs_world *world)
{
    const tecs_gfx *gfx = tecs_gfx_of(world, NULL);
    return gfx ? gfx->renderer : NULL;
}

// The part of the picture that a view fills. It is empty for a camera that draws into an image.
static tecs_bounds area_of(const tecs_view_passes *passes)
{
    tecs_bounds frame = passes->view.projection.frame;
    if (passes->image.id)
        return (tecs_bounds){0};
    bool is_viewport = passes->has_own_texture || passes->view.in_viewport;
    return is_viewport ? bounds_moved(frame, (float)passes->area.x, (float)passes->area.y) : frame;
}

// Finds how the view maps an instance onto the picture, and returns false if it does not show the instance.
static bool find_mapping(const tecs_view_passes *passes, uint32_t id, tecs_mapping *mapping)
{
    const tecs_view *view = &passes->view;
    const tecs_sort_key *key = &view->scene->keys.at[id];
    const tecs_draw_state *state = &view->scene->states.at[key->state];
    if (view->scene->instances.at[id].dead || !tecs_is_near(view->scene, id) ||
        view->region.request.hidden_layers >> key->layer & 1 || (state->only_view && state->only_view != view->number))
        return false;
    tecs_bounds area = area_of(passes), frame = view->projection.frame;
    *mapping = view->projection.to_target[state->space];
    mapping->centre.x += area.left - frame.left;
    mapping->centre.y += area.top - frame.top;
    return !bounds_empty(area);
}

// ---- Bounds ----

static bool find_bounds(const tecs_renderer *renderer, const tecs_view_passes *passes, tecs_entity entity,
                        tecs_bounds *bounds)
{
    const tecs_scene *scene = &renderer->scene;
    uint32_t slot = tecs_slot_of(entity);
    bool is_found = false;
    for (uint32_t id = slot < renderer->sync.chains.count ? renderer->sync.chains.at[slot] : 0; id;
         id = scene->instances.at[id].next) {
        tecs_mapping mapping;
        if (scene->geometries.at[id].entity != entity || !find_mapping(passes, id, &mapping))
            continue;
        tecs_bounds box = tecs_quad_bounds(scene, id << CELL_BITS, false, mapping.eye);
        box = bounds_mapped(box, mapping.axes, mapping.centre);
        if (!isfinite(box.left + box.top + box.right + box.bottom))
            box = area_of(passes);
        *bounds = is_found ? bounds_union(*bounds, box) : box;
        is_found = true;
    }
    return is_found && bounds_overlap(*bounds, area_of(passes));
}

static void write_found_bounds(tecs_json_writer *out, const tecs_bounds *bounds)
{
    tecs_json_begin_object(out, "bounds");
    tecs_json_put_float(out, "left", bounds->left);
    tecs_json_put_float(out, "top", bounds->top);
    tecs_json_put_float(out, "right", bounds->right);
    tecs_json_put_float(out, "bottom", bounds->bottom);
    tecs_json_end_object(out);
}

void tecs_write_bounds(tecs_ask *ask, tecs_entity entity)
{
    const tecs_renderer *renderer = renderer_of(ask->world);
    tecs_bounds bounds;
    for (uint32_t i = 0; renderer && i < renderer->shown.count; i++)
        if (find_bounds(renderer, renderer->shown.at[i], entity, &bounds)) {
            write_found_bounds(ask->out, &bounds);
            return;
        }
    tecs_json_put_null(ask->out, "bounds");
}

// ---- Picking ----

typedef struct picked_entity {
    tecs_entity entity;
    uint32_t view; // its position among those shown
    tecs_sort_key key;
    uint32_t spawn_order;
} picked_entity;

typedef struct pick_list {
    picked_entity at[MAX_PICKED + 1]; // front first
    uint32_t count;
} pick_list;

static bool holds(tecs_bounds box, tecs_vec2 point)
{
    return point.x >= box.left && point.x < box.right && point.y >= box.top && point.y < box.bottom;
}

// A quad counts whole, also where its image is clear, so that small things are easy to hit. A chunk counts by its
// tiles.
static bool is_hit(const tecs_scene *scene, uint32_t id, const tecs_mapping *mapping, tecs_vec2 pixel)
{
    tecs_vec2 point = axes_apply(axes_inverse(mapping->axes), pixel.x - mapping->centre.x, pixel.y - mapping->centre.y);
    const tecs_instance *instance = &scene->instances.at[id];
    if (!holds(tecs_quad_bounds(scene, id << CELL_BITS, false, mapping->eye), point) || !scene->styles.at[id].tint[3])
        return false;
    if (instance->chunk) {
        const tecs_chunk *chunk = &scene->chunks.at[instance->chunk];
        for (uint32_t cell = 0; cell < CELLS; cell++)
            if (chunk->filled[cell / 64] >> cell % 64 & 1 &&
                holds(tecs_quad_bounds(scene, id << CELL_BITS | cell, true, mapping->eye), point))
                return true;
        return false;
    }
    const tecs_instance_transform *transform = &scene->transforms.at[id];
    tecs_bounds box = scene->geometries.at[id].box;
    point.x += mapping->eye.x * transform->parallax.x - scene->origins.at[id].x;
    point.y += mapping->eye.y * transform->parallax.y - scene->origins.at[id].y;
    return isinf(box.right) || holds(box, axes_apply(axes_inverse(transform->axes), point.x, point.y));
}

static bool is_in_front(const picked_entity *a, const picked_entity *b)
{
    const double first[] = {a->view, a->key.layer, a->key.z, a->key.major, a->key.minor, a->spawn_order};
    const double second[] = {b->view, b->key.layer, b->key.z, b->key.major, b->key.minor, b->spawn_order};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        if (first[i] != second[i])
            return first[i] > second[i];
    return false;
}

// An entity is listed once, where its foremost quad is.
static void add_picked(pick_list *list, picked_entity picked)
{
    uint32_t at = 0;
    while (at < list->count && list->at[at].entity != picked.entity)
        at++;
    if (at < list->count && !is_in_front(&picked, &list->at[at]))
        return;
    list->count += at == list->count && at < MAX_PICKED;
    for (; at && is_in_front(&picked, &list->at[at - 1]); at--)
        list->at[at] = list->at[at - 1];
    list->at[at] = picked;
}

static void pick_in_view(tecs_world *world, const tecs_renderer *renderer, uint32_t view, tecs_vec2 pixel,
                         pick_list *list)
{
    const tecs_scene *scene = &renderer->scene;
    for (uint32_t id = 1; id < scene->instances.count; id++) {
        tecs_mapping mapping;
        if (tecs_is_near(scene, id) && find_mapping(renderer->shown.at[view], id, &mapping) &&
            is_hit(scene, id, &mapping, pixel) && tecs_alive(world, scene->geometries.at[id].entity))
            add_picked(list, (picked_entity){scene->geometries.at[id].entity, view, scene->keys.at[id],
                                             scene->instances.at[id].spawn_order});
    }
}

bool tecs_answer_pick(tecs_ask *ask, void *inspector)
{
    (void)inspector;
    const tecs_renderer *renderer = renderer_of(ask->world);
    if ((!renderer || !renderer->shown.count) && !ask->calls) { // the first frame may be yet to come
        ask->again = true;
        return true;
    }
    tecs_vec2 pixel = {(float)tecs_json_number_at(ask->arguments, "x", 0),
                       (float)tecs_json_number_at(ask->arguments, "y", 0)};
    pick_list list = {0};
    for (uint32_t view = 0; renderer && view < renderer->shown.count; view++)
        if (holds(area_of(renderer->shown.at[view]), pixel))
            pick_in_view(ask->world, renderer, view, pixel, &list);

    tecs_json_begin_list(ask->out, "entities");
    for (const picked_entity *picked = list.at; picked < list.at + list.count; picked++) {
        tecs_bounds bounds = {0};
        find_bounds(renderer, renderer->shown.at[picked->view], picked->entity, &bounds);
        tecs_json_begin_object(ask->out, NULL);
        tecs_json_put_entity(ask->out, "id", picked->entity);
        tecs_json_put_text(ask->out, "name", tecs_entity_label(ask->world, picked->entity));
        write_found_bounds(ask->out, &bounds);
        tecs_json_end_object(ask->out);
    }
    tecs_json_end_list(ask->out);
    return true;
}

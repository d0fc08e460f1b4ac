#include "render/drawables/instance_desc.h"
#include "render/material.h"

static const tecs_bounds UNIT_SQUARE = {0, 0, 1, 1};
static const float TALLEST_OCCLUDER = 60000; // the map of heights holds 16-bit floats

void tecs_describer_set(tecs_describer *describer, const tecs_render_config *config, const tecs_view *view)
{
    tecs_setting *setting = &describer->setting;
    *setting = (tecs_setting){.atlas_generation = describer->scene->atlas->generation,
                              .parallax = view->parallax,
                              .rough = config->rough_geometry};
    for (int i = 1; i <= TECS_LAYERS; i++) {
        const tecs_layer *layer = &config->layers[i];
        setting->layers[i] = (struct tecs_layer_setting){.parallax = {layer->parallax_x, layer->parallax_y},
                                                         .space = tecs_space_of(layer),
                                                         .sort_mode = layer->sort_mode,
                                                         .unlit = layer->unlit};
    }
    memcpy(describer->text.scale, view->scale, sizeof view->scale);
    describer->text.turned = view->scene[TECS_SPACE_WORLD].axes.x.y != 0;
}

static uint8_t order_of(const struct tecs_layer_setting *layer, bool flat)
{
    if (layer->sort_mode == TECS_SORT_ISOMETRIC)
        return flat ? BENEATH_DIAGONALS : BY_DIAGONAL;
    return flat || layer->sort_mode == TECS_SORT_Z ? TECS_BY_SPAWN : TECS_BY_Y;
}

// Layers in screen space come after all others.
static uint32_t layer_key(const tecs_setting *setting, int layer)
{
    return (uint32_t)layer - 1 + (setting->layers[layer].space == TECS_SPACE_SCREEN ? TECS_LAYERS : 0);
}

tecs_key tecs_key_of(const tecs_setting *setting, int layer, float x, float y, float z)
{
    tecs_key key = {.layer = layer_key(setting, tecs_layer_number(layer))};
    tecs_key_place(&key, order_of(&setting->layers[tecs_layer_number(layer)], false), x, y, z);
    return key;
}

// Returns the features that the tint needs.
static uint32_t pack_tint(const Tint *tint, uint16_t packed[4])
{
    const float channels[4] = {tint->r, tint->g, tint->b, smaller(tint->a, 1)};
    uint32_t features = channels[3] < 1 ? FEATURE_TRANSLUCENT : 0;
    for (int i = 0; i < 4; i++) {
        packed[i] = (uint16_t)(clamped(channels[i] * 4096, 0, UINT16_MAX - 1) + 0.5F);
        features |= channels[i] != 1 ? FEATURE_TINTED : 0;
    }
    return features;
}

bool tecs_retint(tecs_scene *scene, uint32_t chain, const Tint *tint)
{
    uint16_t packed[4];
    uint32_t features = pack_tint(tint, packed);
    for (uint32_t id = chain; id; id = scene->pieces.at[id].next) {
        if (scene->pieces.at[id].chunk || features & ~(uint32_t)scene->keys.at[id].features)
            return false;
        if (same_bits(scene->forms.at[id].tint, packed, sizeof packed))
            continue;
        memcpy(scene->forms.at[id].tint, packed, sizeof packed);
        scene->marks.at[id / 64].form |= 1ULL << id % 64;
        scene->stale = true;
    }
    return true;
}

static void draft_parallax(tecs_draft *out, const tecs_writer *to)
{
    const Parallax *own = to->subject->look->parallax;
    out->parallax = to->layer->parallax;
    if (to->layer->space != TECS_SPACE_WORLD) {
        out->parallax = (tecs_vec2){0, 0};
    } else if (!to->describer->setting.parallax) {
        out->parallax = (tecs_vec2){1, 1};
    } else if (own) {
        out->parallax = (tecs_vec2){out->parallax.x * own->x, out->parallax.y * own->y};
        out->outline.shift = (tecs_vec2){own->origin_x * (out->parallax.x - 1), own->origin_y * (out->parallax.y - 1)};
    }
}

static void draft_material(tecs_draft *out, const Material *material)
{
    const tecs_material_record *code = tecs_asset_at(&tecs_materials, material->id.id);
    if (!code)
        return;
    out->state.material = material->id.id;
    out->features |=
        FEATURE_TRANSLUCENT | FEATURE_NORMALS | FEATURE_ORM | FEATURE_UNLIT | (code->emits ? FEATURE_EMISSION : 0);
    memcpy(out->form.params, (float[]){material->p0, material->p1, material->p2, material->p3},
           sizeof out->form.params);
}

void tecs_draft_begin(tecs_draft *out, const tecs_writer *to, bool flat)
{
    const tecs_look *look = to->subject->look;
    *out = (tecs_draft){
        .outline = {.entity = to->subject->entity, .box = UNIT_SQUARE},
        .state = {.space = to->layer->space, .clip = look->clip ? look->clip->index : 0},
        .order = order_of(to->layer, flat),
        .features = flat ? 0 : FEATURE_SPRITES,
        .simple = !flat,
    };
    if (look->order) {
        out->order = look->order->by <= TECS_BY_SPAWN ? look->order->by : TECS_BY_Y;
        out->anchor = (tecs_vec2){look->order->x, look->order->y};
    }
    out->outline.stands = !look->order && out->order == TECS_BY_Y;
    if (look->blend && look->blend->mode <= TECS_BLEND_SUBTRACT)
        out->state.blend = look->blend->mode;
    if (look->unlit || to->layer->unlit || to->layer->space == TECS_SPACE_SCREEN) {
        out->form.flags |= FORM_UNLIT;
        out->features |= FEATURE_UNLIT;
    }
    if (look->occluder && look->occluder->height > 0) {
        out->form.occluder = smaller(look->occluder->height, TALLEST_OCCLUDER);
        out->features |= FEATURE_OCCLUDER;
    }
    if (look->tiled_tint)
        out->form.flags |= FORM_TILED_TINT;
    if (look->material)
        draft_material(out, look->material);
    out->features |= pack_tint(look->tint ? look->tint : TECS_TYPE(Tint)->defaults, out->form.tint);
    draft_parallax(out, to);
}

uint32_t tecs_next_piece(tecs_writer *to, tecs_kind kind)
{
    tecs_scene *scene = to->describer->scene;
    uint32_t rank = to->subject->rank << KIND_BITS | kind;
    if (to->reusable && scene->pieces.at[to->reusable].rank != rank) {
        tecs_scene_remove(scene, to->reusable);
        to->reusable = 0;
    }
    uint32_t id = to->reusable ? to->reusable : tecs_scene_add(scene);
    if (!id)
        return 0;
    to->reusable = scene->pieces.at[id].next;
    scene->pieces.at[id].next = 0;
    scene->pieces.at[id].rank = rank;
    to->leader = to->leader || kind == KIND_CHUNK ? to->leader : id;
    *(to->last ? &scene->pieces.at[to->last].next : &to->first) = id;
    return to->last = id;
}

bool tecs_write_piece(tecs_writer *to, uint32_t id, const tecs_draft *wanted)
{
    tecs_scene *scene = to->describer->scene;
    const tecs_subject *subject = to->subject;
    const Transform2D *at = subject->look->at;
    uint32_t state = id ? scene->keys.at[id].state : 0,
             layer = layer_key(&to->describer->setting, tecs_layer_number(at->layer));
    if (!id || !tecs_scene_state(scene, wanted->state, &state))
        return false;

    tecs_piece *piece = &scene->pieces.at[id];
    tecs_key *key = &scene->keys.at[id];
    tecs_place *place = &scene->places.at[id];
    tecs_marks *marks = &scene->marks.at[id / 64];
    bool reformed = piece->chunk || !same_bits(&scene->forms.at[id], &wanted->form, sizeof wanted->form);
    bool shifted = place->parallax.x != wanted->parallax.x || place->parallax.y != wanted->parallax.y;
    marks->form |= (uint64_t)reformed << id % 64;
    marks->place |= (uint64_t)shifted << id % 64;
    scene->stale |= reformed || shifted;
    scene->reorder |= tecs_is_near(scene, id) && (key->layer != layer || key->state != state ||
                                                  key->features != wanted->features || piece->order != wanted->order);
    scene->features |= wanted->features;
    if (isfinite(wanted->parallax.x + wanted->parallax.y))
        scene->parallax = bounds_union(scene->parallax, (tecs_bounds){wanted->parallax.x, wanted->parallax.y,
                                                                      wanted->parallax.x, wanted->parallax.y});

    scene->forms.at[id] = wanted->form;
    scene->outlines.at[id] = wanted->outline;
    if (wanted->state.space != TECS_SPACE_WORLD)
        scene->outlines.at[id].box.right = INFINITY;
    place->parallax = wanted->parallax;
    key->layer = layer;
    key->state = state;
    key->features = wanted->features;
    piece->layer = at->layer;
    piece->anchor = wanted->anchor;
    piece->order = wanted->order;
    piece->simple = wanted->simple;
    if (to->leader && to->leader != id) {
        piece->anchor = scene->pieces.at[to->leader].anchor;
        piece->simple = scene->outlines.at[id].stands = false;
    }
    tecs_scene_turn(scene, id, subject->pose.rotation, at->scale_x, at->scale_y);
    tecs_scene_move(scene, id, subject->pose.x, subject->pose.y, at->z);
    return true;
}

bool tecs_describe(const tecs_describer *describer, const tecs_subject *subject, uint32_t *chain)
{
    const tecs_look *look = subject->look;
    tecs_writer to = {describer, subject, &describer->setting.layers[tecs_layer_number(look->at->layer)], 0, 0,
                      *chain,    0};
    bool ok = (!look->chunk || tecs_write_chunk(&to)) && (!look->sprite || tecs_write_sprite(&to)) &&
              tecs_write_shapes(&to) && (!look->text || tecs_write_text(&to));
    tecs_scene_remove(describer->scene, to.reusable);
    tecs_scene_remove(describer->scene, ok ? 0 : to.first);
    *chain = ok ? to.first : 0;
    return ok;
}

// The work that all kinds of drawable share: applying the modifiers, and storing instances in the scene.
#include "render/drawables/instance_desc.h"
#include "render/material.h"
#include "render/material_textures.h"

static const tecs_bounds UNIT_SQUARE = {0, 0, 1, 1};
static const float TALLEST_OCCLUDER = 60000; // the map of heights holds 16-bit floats

static struct tecs_layer_settings settings_of(const tecs_layer *layer)
{
    return (struct tecs_layer_settings){.parallax = {layer->parallax_x, layer->parallax_y},
                                        .space = tecs_space_of(layer),
                                        .sort_mode = layer->sort_mode,
                                        .unlit = layer->unlit};
}

void tecs_instance_builder_configure(tecs_instance_builder *builder, const tecs_render_config *config)
{
    builder->detail = tecs_scene_detail(builder->scene);
    builder->settings = (tecs_build_settings){.atlas_generation = builder->scene->atlas->generation,
                                              .parallax = !builder->detail.ignores_parallax,
                                              .rough = config->rough_geometry};
    for (int i = 1; i <= TECS_LAYERS; i++)
        builder->settings.layers[i] = settings_of(&config->layers[i]);
}

static uint8_t order_of(const struct tecs_layer_settings *layer, bool is_tile_grid)
{
    if (layer->sort_mode == TECS_SORT_ISOMETRIC)
        return is_tile_grid ? BENEATH_DIAGONALS : BY_DIAGONAL;
    return is_tile_grid || layer->sort_mode == TECS_SORT_Z ? TECS_BY_SPAWN : TECS_BY_Y;
}

// Layers in screen space come after all others.
static uint32_t layer_key(const struct tecs_layer_settings *settings, int layer)
{
    return (uint32_t)tecs_layer_number(layer) - 1 + (settings->space == TECS_SPACE_SCREEN ? TECS_LAYERS : 0);
}

tecs_sort_key tecs_sort_key_of(const tecs_render_config *config, int layer, float x, float y, float z)
{
    struct tecs_layer_settings settings = settings_of(&config->layers[tecs_layer_number(layer)]);
    tecs_sort_key key = {.layer = layer_key(&settings, layer)};
    tecs_sort_key_set(&key, order_of(&settings, false), x, y, z);
    return key;
}

void tecs_instance_desc_set_tint(tecs_instance_desc *desc, const Tint *tint)
{
    desc->features |= pack_tint(tint, desc->style.tint);
    desc->style.flags |= STYLE_OWN_TINT;
}

bool tecs_retint(tecs_scene *scene, uint32_t chain, const Tint *tint)
{
    uint16_t packed[4];
    uint32_t features = pack_tint(tint, packed);
    for (uint32_t id = chain; id; id = scene->instances.at[id].next) {
        if (scene->instances.at[id].chunk || scene->styles.at[id].flags & STYLE_OWN_TINT ||
            features & ~(uint32_t)scene->keys.at[id].features)
            return false;
        if (same_bits(scene->styles.at[id].tint, packed, sizeof packed))
            continue;
        memcpy(scene->styles.at[id].tint, packed, sizeof packed);
        scene->features |= brightness_of(&scene->styles.at[id]);
        scene->bits.at[id / 64].dirty_style |= 1ULL << id % 64;
        scene->gpu_dirty = true;
    }
    return true;
}

static void apply_parallax(tecs_instance_desc *desc, const tecs_instance_writer *writer)
{
    const Parallax *own = writer->drawable->components->parallax;
    desc->parallax = writer->layer->parallax;
    if (writer->layer->space != TECS_SPACE_WORLD) {
        desc->parallax = (tecs_vec2){0, 0};
    } else if (!writer->builder->settings.parallax) {
        desc->parallax = (tecs_vec2){1, 1};
    } else if (own) {
        desc->parallax = (tecs_vec2){desc->parallax.x * own->x, desc->parallax.y * own->y};
        desc->geometry.shift =
            (tecs_vec2){own->origin_x * (desc->parallax.x - 1), own->origin_y * (desc->parallax.y - 1)};
    }
}

static void apply_material(tecs_instance_desc *desc, tecs_atlas *atlas, const Material *material)
{
    const tecs_material_record *record = tecs_asset_at(&tecs_materials, material->id.id);
    if (!record)
        return;
    tecs_material_upload_textures(atlas, material->id.id);
    desc->state.material = material->id.id;
    desc->features |=
        FEATURE_TRANSLUCENT | FEATURE_NORMALS | FEATURE_ORM | FEATURE_UNLIT | (record->emits ? FEATURE_EMISSION : 0);
    memcpy(desc->style.params, (float[]){material->p0, material->p1, material->p2, material->p3},
           sizeof desc->style.params);
}

void tecs_instance_desc_init(tecs_instance_desc *desc, const tecs_instance_writer *writer)
{
    bool is_tile_grid = writer->is_tile_grid;

    const tecs_drawable_components *components = writer->drawable->components;
    *desc = (tecs_instance_desc){
        .geometry = {.entity = writer->drawable->entity, .box = UNIT_SQUARE},
        .state = {.space = writer->layer->space,
                  .clip = components->clip ? components->clip->index : 0,
                  .only_view = writer->only_view},
        .order = order_of(writer->layer, is_tile_grid),
        .features = is_tile_grid ? 0 : FEATURE_SPRITES,
        .simple = !is_tile_grid,
    };
    if (components->order) {
        desc->order = components->order->by <= TECS_BY_SPAWN ? components->order->by : TECS_BY_Y;
        desc->anchor = (tecs_vec2){components->order->x, components->order->y};
    }
    desc->geometry.anchored_at_bottom = !components->order && desc->order == TECS_BY_Y;
    if (components->blend && components->blend->mode <= TECS_BLEND_SUBTRACT)
        desc->state.blend = components->blend->mode;
    if (desc->state.blend == TECS_BLEND_ADD)
        desc->style.flags |= STYLE_ADDITIVE;
    if (components->unlit || writer->layer->unlit || writer->layer->space == TECS_SPACE_SCREEN) {
        desc->style.flags |= STYLE_UNLIT;
        desc->features |= FEATURE_UNLIT;
    }
    if (components->occluder && components->occluder->height > 0) {
        desc->style.occluder = smaller(components->occluder->height, TALLEST_OCCLUDER);
        desc->features |= FEATURE_OCCLUDER;
    }
    if (components->tiled_tint)
        desc->style.flags |= STYLE_TILED_TINT;
    if (components->clip_bounds) {
        desc->style.flags |= STYLE_CLIPPED;
        desc->features |= FEATURE_EXTENDED | FEATURE_TRANSLUCENT;
    }
    if (components->material)
        apply_material(desc, writer->builder->scene->atlas, components->material);
    desc->features |= pack_tint(components->tint ? components->tint : TECS_TYPE(Tint)->defaults, desc->style.tint);
    apply_parallax(desc, writer);
}

// An old instance is reused only for the same kind of the same entity, because the near list is sorted by spawn order.
uint32_t tecs_next_instance(tecs_instance_writer *writer)
{
    tecs_scene *scene = writer->builder->scene;
    uint32_t spawn_order = writer->drawable->spawn_order << KIND_BITS | writer->kind;
    if (writer->reusable && scene->instances.at[writer->reusable].spawn_order != spawn_order) {
        tecs_scene_remove(scene, writer->reusable);
        writer->reusable = 0;
    }
    uint32_t id = writer->reusable ? writer->reusable : tecs_scene_add(scene);
    if (!id)
        return 0;
    writer->reusable = scene->instances.at[id].next;
    scene->instances.at[id].next = 0;
    scene->instances.at[id].spawn_order = spawn_order;
    *(writer->last ? &scene->instances.at[writer->last].next : &writer->first) = id;
    writer->count++;
    return writer->last = id;
}

// Stores the instance's clip and corners in the extension `*number`, or releases that if it has neither.
static bool write_extension(const tecs_instance_writer *writer, const tecs_instance_desc *desc, uint32_t *number)
{
    tecs_extension_pool *pool = &writer->builder->scene->extensions;
    const ClipBounds *clip = writer->drawable->components->clip_bounds;
    if (!clip && !desc->freeform) {
        tecs_extensions_release(pool, number);
        return true;
    }
    tecs_instance_extension extension = desc->freeform ? *desc->freeform : (tecs_instance_extension){0};
    if (clip && !isnan(clip->min_x) && !isnan(clip->min_y) && !isnan(clip->max_x) && !isnan(clip->max_y)) {
        tecs_bounds given = {clip->min_x, clip->min_y, clip->max_x, clip->max_y};
        tecs_bounds largest = {-HUGE_AMOUNT, -HUGE_AMOUNT, HUGE_AMOUNT, HUGE_AMOUNT};
        tecs_bounds shown = bounds_shared(given, largest);
        if (!bounds_empty(shown))
            extension.clip = bounds_moved(shown, desc->geometry.shift.x, desc->geometry.shift.y);
    }
    return tecs_extensions_store(pool, number, &extension);
}

bool tecs_write_instance(tecs_instance_writer *writer, uint32_t id, const tecs_instance_desc *desc)
{
    tecs_scene *scene = writer->builder->scene;
    const tecs_drawable *drawable = writer->drawable;
    const Transform2D *at = drawable->components->at;
    uint32_t state = scene->keys.at[id].state;
    uint32_t layer = layer_key(writer->layer, at->layer);
    tecs_instance_style style = desc->style;
    style.extension = scene->styles.at[id].extension;
    if (!tecs_scene_find_state(scene, desc->state, &state) ||
        ((desc->features & FEATURE_EXTENDED || style.extension) && !write_extension(writer, desc, &style.extension)))
        return false;

    tecs_instance *instance = &scene->instances.at[id];
    tecs_sort_key *key = &scene->keys.at[id];
    tecs_instance_transform *transform = &scene->transforms.at[id];
    tecs_instance_bits *bits = &scene->bits.at[id / 64];
    bool restyled = instance->chunk || !same_bits(&scene->styles.at[id], &style, sizeof style);
    bool shifted = transform->parallax.x != desc->parallax.x || transform->parallax.y != desc->parallax.y;
    bits->dirty_style |= (uint64_t)restyled << id % 64;
    bits->dirty_transform |= (uint64_t)shifted << id % 64;
    scene->gpu_dirty |= restyled || shifted;
    if (tecs_is_near(scene, id) && (key->layer != layer || key->state != state || key->features != desc->features ||
                                    instance->order != desc->order))
        tecs_scene_reorder(scene, id);
    scene->features |= desc->features | brightness_of(&desc->style);
    if (isfinite(desc->parallax.x + desc->parallax.y))
        scene->parallax_range = bounds_union(scene->parallax_range, (tecs_bounds){desc->parallax.x, desc->parallax.y,
                                                                                  desc->parallax.x, desc->parallax.y});

    scene->styles.at[id] = style;
    scene->geometries.at[id] = desc->geometry;
    scene->geometries.at[id].place = writer->count - 1;
    if (desc->state.space != TECS_SPACE_WORLD) // regions lie in the world, so the other spaces are always near
        scene->geometries.at[id].box.right = INFINITY;
    transform->parallax = desc->parallax;
    key->layer = layer;
    key->state = state;
    key->features = desc->features;
    instance->layer = at->layer;
    instance->anchor = desc->anchor;
    instance->order = desc->order;
    instance->simple = desc->simple;
    instance->plain = !instance->chunk && desc->order == TECS_BY_Y && desc->parallax.x == 1 && desc->parallax.y == 1;
    if (writer->leader && writer->leader != id) {
        instance->anchor = scene->instances.at[writer->leader].anchor;
        instance->simple = scene->geometries.at[id].anchored_at_bottom = false;
    }
    tecs_scene_rotate_scale(scene, id, drawable->pose.rotation, at->scale_x, at->scale_y);
    tecs_scene_move(scene, id, drawable->pose.x, drawable->pose.y, at->z);
    return true;
}

static bool emit_shadow(tecs_instance_writer *writer, tecs_instance_desc desc)
{
    tecs_cast_drop_shadow(writer->shadow, &desc);
    uint32_t id = writer->leader = tecs_next_instance(writer);
    return id && tecs_write_instance(writer, id, &desc);
}

bool tecs_emit_instance(tecs_instance_writer *writer, const tecs_instance_desc *desc)
{
    const tecs_instance_geometry *quad = &desc->geometry;
    if (writer->shadow)
        return quad->box.right == INFINITY || emit_shadow(writer, *desc);
    if (writer->drawable->components->drop_shadow && quad->box.right != INFINITY)
        writer->emitted = bounds_union(writer->emitted, bounds_mapped(quad->box, quad->axes, quad->corner));
    uint32_t id = tecs_next_instance(writer);
    if (!writer->leader)
        writer->leader = id;
    return id && tecs_write_instance(writer, id, desc);
}

static bool is_shown_in(const tecs_instance_writer *writer, const tecs_region *region)
{
    const tecs_drawable_components *components = writer->drawable->components;
    return !(region->request.hidden_layers >> layer_key(writer->layer, components->at->layer) & 1) &&
           (!components->only_view || components->only_view == region->request.view);
}

// Whether all views that show the drawable ask for the same detail as `first` does.
static bool views_agree(const tecs_instance_writer *writer, const tecs_region *first)
{
    const tecs_detail *wanted = &first->request.detail;
    for (const tecs_region *region = first->next; region; region = region->next) {
        const tecs_detail *own = &region->request.detail;
        if (is_shown_in(writer, region) && (own->scale[writer->layer->space] != wanted->scale[writer->layer->space] ||
                                            own->rotated != wanted->rotated))
            return false;
    }
    return true;
}

// Text that was rasterised for one zoom is ragged at another, so views that differ each get instances of their own.
static bool build_for_each_view(tecs_instance_writer *writer, const tecs_drawable_kind *kind)
{
    const tecs_instance_builder *shared = writer->builder;
    const tecs_region *region = shared->scene->regions;
    while (region->next && !is_shown_in(writer, region))
        region = region->next;
    tecs_instance_builder own = *shared;
    own.detail = region->request.detail;
    writer->builder = &own;
    bool ok = true;
    if (views_agree(writer, region)) {
        ok = kind->build(writer);
    } else {
        for (; ok && region; region = region->next) {
            own.detail = region->request.detail;
            writer->only_view = region->request.view;
            ok = !is_shown_in(writer, region) || kind->build(writer);
        }
    }
    writer->builder = shared;
    writer->only_view = writer->drawable->components->only_view;
    return ok;
}

static bool build_kind(tecs_instance_writer *writer, const tecs_drawable_kind *kind, uint8_t number)
{
    writer->kind = number;
    writer->is_tile_grid = kind->is_tile_grid;
    bool several_views = tecs_has_several_regions(writer->builder->scene);
    return kind->depends_on_zoom && several_views ? build_for_each_view(writer, kind) : kind->build(writer);
}

// A shadow's quads take the number of the first kind, which puts them behind their caster where all else is equal.
static bool build_kinds(tecs_instance_writer *writer)
{
    const tecs_drawable_components *components = writer->drawable->components;
    bool ok = true;
#define BUILD(T, name) \
    ok = ok && (!components->name || build_kind(writer, &tecs_##name##_kind, writer->shadow ? 0 : KIND_##T));
    DRAWABLE_KINDS(BUILD)
#undef BUILD
    return ok;
}

static bool build_drop_shadows(tecs_instance_writer *writer)
{
    const tecs_drawable *caster = writer->drawable;
    tecs_drawable_components components = *caster->components;
    components.chunk = NULL;
    components.emitter = NULL;
    components.blend = NULL;
    components.material = NULL;
    tecs_drawable silhouette = *caster;
    silhouette.components = &components;

    tecs_drop_shadow shadows[MOST_DROP_SHADOWS];
    int count;
    bool ok = tecs_find_drop_shadows(writer, shadows, &count);
    writer->drawable = &silhouette;
    for (int i = 0; ok && i < count; i++) {
        writer->shadow = &shadows[i];
        ok = build_kinds(writer);
    }
    writer->drawable = caster;
    writer->shadow = NULL;
    return ok;
}

bool tecs_build_instances(const tecs_instance_builder *builder, const tecs_drawable *drawable, uint32_t *chain)
{
    const tecs_drawable_components *components = drawable->components;
    tecs_instance_writer writer = {.builder = builder,
                                   .drawable = drawable,
                                   .layer = &builder->settings.layers[tecs_layer_number(components->at->layer)],
                                   .reusable = *chain,
                                   .emitted = NO_BOUNDS,
                                   .only_view = components->only_view};
    bool ok = build_kinds(&writer) && (!components->drop_shadow || build_drop_shadows(&writer));
    tecs_scene_remove(builder->scene, writer.reusable);
    tecs_scene_remove(builder->scene, ok ? 0 : writer.first);
    *chain = ok ? writer.first : 0;
    return ok;
}

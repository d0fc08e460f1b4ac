// Installing the renderer in a world, and its settings.
#include "animation/sheet_playback.h"
#include "assets/font.h"
#include "assets/image.h"
#include "assets/mesh.h"
#include "assets/sheet.h"
#include "assets/snapshot.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/gfx.h"
#include "render/material.h"

#include <string.h>
#include <tecs/ecs/embed.h>
#include <tecs/ecs/order.h>

static const char attachment[] = "tecs.gfx";

static tecs_gfx *attached_gfx(tecs_world *world, const char *caller)
{
    tecs_gfx *gfx = tecs_attached(world, attachment);
    if (!gfx && caller)
        tecs_report(world, "%s: this world has no renderer; see tecs_gfx_install", caller);
    return gfx;
}

tecs_gfx *tecs_gfx_of(tecs_world *world, const char *caller)
{
    return caller && tecs_refuse_in_parallel(world, caller) ? NULL : attached_gfx(world, caller);
}

const tecs_gfx *tecs_gfx_to_read(tecs_world *world, const char *caller)
{
    return attached_gfx(world, caller);
}

bool tecs_gfx_report_once(tecs_gfx *gfx)
{
    uint64_t hash = tecs_hash_text(tecs_error());
    gfx->starved |= tecs_error_code() == TECS_ERROR_OUT_OF_MEMORY;
    if (!tecs_index_find(&gfx->reported_errors, hash) && tecs_index_add(&gfx->reported_errors, hash, 1))
        tecs_asset_report(gfx->world);
    return false;
}

static bool configure(tecs_gfx *gfx, const tecs_render_config *given)
{
    tecs_render_config *config = &gfx->config;
    if (given)
        *config = *given;
    tecs_color ambient = config->ambient_light;
    if (ambient.r == 0 && ambient.g == 0 && ambient.b == 0 && ambient.a == 0)
        config->ambient_light = (tecs_color){1, 1, 1, 1};
    config->shadow_height = or_default(config->shadow_height, 64);
    config->shadow_softness = or_default(config->shadow_softness, 1);
    config->bloom.intensity = or_default(config->bloom.intensity, 0.5F);
    config->bloom.radius = or_default(config->bloom.radius, 1);
    for (tecs_layer *layer = config->layers; layer <= &config->layers[TECS_LAYERS]; layer++) {
        layer->parallax_x = or_default(layer->parallax_x, 1);
        layer->parallax_y = or_default(layer->parallax_y, 1);
        if (layer->name && !(layer->name = tecs_arena_text(&gfx->layer_names, layer->name)))
            return tecs_asset_report(gfx->world);
    }
    return true;
}

static void begin_scene(tecs_world *world, float dt)
{
    (void)dt;
    tecs_gfx *gfx = tecs_user(world);
    gfx->places.count = 0;
    if (!tecs_cameras_begin_scene(gfx))
        tecs_gfx_report_once(gfx);
    gfx->immediate.on_top = false;
}

void tecs_gfx_consume_dirty_tags(tecs_gfx *gfx)
{
    if (!tecs_query_count(gfx->dirty_chunks))
        return;
    tecs_each (rows, gfx->dirty_chunks)
        tecs_column_mut(rows, TileChunk);
    tecs_remove_batch(gfx->dirty_chunks, DirtyTileChunk);
}

static void end_scene(tecs_world *world, float dt)
{
    (void)dt;
    tecs_gfx *gfx = tecs_user(world);
    tecs_gfx_consume_dirty_tags(gfx);
    tecs_gfx_draw_scene(gfx);
    tecs_interpolator_end_frame(&gfx->interpolator, gfx->skipping);
    tecs_immediate_clear(gfx);
    gfx->immediate.on_top = true;
}

static void end_frame(tecs_world *world, float dt)
{
    (void)dt;
    tecs_gfx *gfx = tecs_user(world);
    tecs_gfx_draw_pieces(gfx);
    tecs_gfx_draw_on_top(gfx);
    gfx->immediate.on_top = false;

    // What was left out for want of memory gets a second chance.
    if (gfx->starved && !gfx->was_starved)
        tecs_gfx_drop(gfx, false);
    gfx->was_starved = gfx->starved;
    gfx->starved = false;
}

static bool add_systems(tecs_gfx *gfx)
{
    tecs_world *world = gfx->world;
    gfx->dirty_chunks = tecs_query_create(world, .include = TECS_TYPES(TileChunk, DirtyTileChunk));
    return gfx->dirty_chunks &&
           tecs_add_system(world, .name = "gfx.begin", .phase = TECS_RENDER, .order = TECS_ORDER_BEGIN_SCENE,
                           .then_children = true, .run = begin_scene, .user = gfx) &&
           tecs_add_system(world, .name = "gfx.scene", .phase = TECS_RENDER, .order = TECS_ORDER_DRAW_SCENE,
                           .run = end_scene, .user = gfx) &&
           tecs_add_system(world, .name = "gfx.overlay", .phase = TECS_RENDER_LAST, .order = TECS_ORDER_DRAW_ON_TOP,
                           .run = end_frame, .user = gfx);
}

bool tecs_gfx_name_handles(tecs_world *world)
{
    return tecs_assets_name_handles(world, &tecs_sheets, TECS_TYPE(tecs_sheet)) &&
           tecs_assets_name_handles(world, &tecs_images, TECS_TYPE(tecs_image)) &&
           tecs_assets_name_handles(world, &tecs_fonts, TECS_TYPE(tecs_font)) &&
           tecs_assets_name_handles(world, &tecs_meshes, TECS_TYPE(tecs_mesh)) &&
           tecs_assets_name_handles(world, &tecs_materials, TECS_TYPE(tecs_material));
}

static void uninstall(void *object)
{
    tecs_gfx *gfx = object;
    tecs_gfx_drop(gfx, false);
    tecs_cameras_free(&gfx->cameras);
    tecs_free(gfx->places.at);
    tecs_interpolator_free(&gfx->interpolator);
    tecs_arena_free(&gfx->layer_names);
    tecs_arena_free(&gfx->immediate.values);
    tecs_free(gfx->immediate.calls.at);
    tecs_pieces_free(&gfx->pieces);
    tecs_index_free(&gfx->reported_errors);
    tecs_free(gfx);
}

bool tecs_gfx_install(tecs_world *world, const tecs_render_config *config)
{
    if (tecs_gfx_of(world, NULL))
        return tecs_report(world, "tecs_gfx_install: this world has a renderer already");
    tecs_gfx *gfx = tecs_calloc(1, sizeof *gfx);
    if (!gfx)
        return tecs_out_of_memory("tecs_gfx_install") || tecs_report_error(world, NULL);
    gfx->world = world;
    gfx->target = (tecs_target){.width = 800, .height = 600, .density = 1, .no_context = true};
    if (!tecs_attach(world, attachment, gfx, uninstall)) {
        tecs_free(gfx);
        return false;
    }
    return configure(gfx, config) && tecs_gfx_name_handles(world) && tecs_spawn_order_install(world) &&
           tecs_interpolator_install(world, &gfx->interpolator, &gfx->config.disable_interpolation) &&
           tecs_cameras_install(gfx) && tecs_sheet_playback_install(world) && add_systems(gfx);
}

void tecs_gfx_set_target(tecs_world *world, const tecs_target *target)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (!gfx)
        return;
    gfx->target = *target;
    gfx->target.width = larger_int(target->width, 0);
    gfx->target.height = larger_int(target->height, 0);
    gfx->target.density = target->density > 0 ? finite_or(target->density, 1) : 1;
}

void tecs_gfx_skip(tecs_world *world, bool skip)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (gfx)
        gfx->skipping = skip;
}

tecs_render_config *tecs_pipeline(tecs_world *world)
{
    tecs_gfx *gfx = tecs_gfx_of(world, NULL);
    return gfx ? &gfx->config : NULL;
}

int tecs_layer_named(tecs_world *world, const char *name)
{
    const tecs_gfx *gfx = tecs_gfx_to_read(world, __func__);
    for (int layer = 1; gfx && name && layer <= TECS_LAYERS; layer++)
        if (gfx->config.layers[layer].name && strcmp(gfx->config.layers[layer].name, name) == 0)
            return layer;
    return 0;
}

bool tecs_set_clip(tecs_world *world, int index, const tecs_bounds *region)
{
    tecs_gfx *gfx = tecs_gfx_of(world, __func__);
    if (!gfx)
        return false;
    if (index < 1 || index > UINT8_MAX)
        return tecs_report(world, "tecs_set_clip: the index is %d, and must be from 1 to %d", index, UINT8_MAX);
    gfx->clips[index].set = region;
    if (region)
        gfx->clips[index].region = *region;
    return true;
}

bool tecs_set_layer_effect_raw(tecs_world *world, int layer, const tecs_layer_effect *effect)
{
    tecs_gfx *gfx = tecs_gfx_of(world, "tecs_set_layer_effect");
    if (!gfx)
        return false;
    if (layer < 1 || layer > TECS_LAYERS)
        return tecs_report(world, "tecs_set_layer_effect: the layer is %d, and must be from 1 to %d", layer,
                           TECS_LAYERS);
    if (effect->material.id && !tecs_asset_at(&tecs_materials, effect->material.id))
        return tecs_report(world, "tecs_set_layer_effect: there is no such material");
    gfx->effects[layer] = *effect;
    return true;
}

int tecs_gfx_reload(tecs_world *world, const char *path)
{
    if (world && tecs_refuse_in_parallel(world, __func__))
        return -1;
    tecs_assets *const stores[] = {&tecs_images, &tecs_fonts, &tecs_materials, &tecs_sheets};
    tecs_path normal;
    int total = tecs_path_normalise(&normal, path) ? 0 : -1;
    for (size_t i = 0; total >= 0 && i < COUNT_OF(stores); i++) {
        int count = tecs_assets_reload(world, stores[i], normal.text);
        total = count < 0 ? -1 : total + count;
    }
    if (total < 0)
        tecs_asset_report(world);
    return total;
}

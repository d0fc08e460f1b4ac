// Turning a drawable's components into instances of the scene.
#pragma once

#include "animation/interpolation.h"
#include "render/drawables/kind.h"
#include "render/scene/scene.h"
#include "render/view/projection.h"

// All that decides the instances, besides the drawable itself.
typedef struct tecs_build_settings {
    struct tecs_layer_settings {
        tecs_vec2 parallax;
        uint8_t space, sort_mode;
        bool unlit, unused;
    } layers[TECS_LAYERS + 1];
    uint32_t atlas_generation;
    bool parallax, rough, unused[2];
} tecs_build_settings;

// What decides the glyphs of a text too.
typedef struct tecs_text_settings {
    float scale[SPACE_COUNT];
    uint32_t turned; // the camera is
} tecs_text_settings;

typedef struct tecs_instance_builder {
    tecs_scene *scene;
    tecs_build_settings settings;
    tecs_text_settings text;
} tecs_instance_builder;

typedef struct tecs_drawable {
    const tecs_drawable_components *components;
    tecs_entity entity;
    uint32_t spawn_order;
    tecs_pose pose; // where it is drawn
} tecs_drawable;

void tecs_instance_builder_configure(tecs_instance_builder *builder, const tecs_render_config *config,
                                     const tecs_projection *projection);

// Makes `chain` show the subject, reusing its instances. A failure leaves it empty.
bool tecs_build_instances(const tecs_instance_builder *builder, const tecs_drawable *drawable, uint32_t *chain);

// A short cut for when only the tint has changed. False if the drawable must be described after all.
bool tecs_retint(tecs_scene *scene, uint32_t chain, const Tint *tint);

// The key of a point on a layer, as if it were the middle of a sprite's bottom edge.
tecs_sort_key tecs_sort_key_of(const tecs_build_settings *settings, int layer, float x, float y, float z);

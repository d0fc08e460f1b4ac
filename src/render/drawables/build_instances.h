// Turning a drawable's components into instances of the scene.
#pragma once

#include "animation/interpolation.h"
#include "render/drawables/drop_shadow.h"
#include "render/drawables/kind.h"
#include "render/scene/scene.h"

// The settings that instances depend on. They are compared as bytes, and any change rebuilds the whole scene.
typedef struct tecs_build_settings {
    struct tecs_layer_settings {
        tecs_vec2 parallax;
        uint8_t space, sort_mode;
        bool unlit, unused;
    } layers[TECS_LAYERS + 1];
    uint32_t atlas_generation;
    bool parallax, rough, unused[2];
} tecs_build_settings;

typedef struct tecs_instance_builder {
    tecs_scene *scene;
    tecs_build_settings settings;
    tecs_detail detail;                  // a change rebuilds only the kinds that depend on the zoom
    tecs_shadow_sources *shadow_sources; // NULL if no light reaches the scene
} tecs_instance_builder;

// An entity, or a call to tecs_draw.
typedef struct tecs_drawable {
    const tecs_drawable_components *components;
    tecs_entity entity; // 0 for a call
    uint32_t spawn_order;
    tecs_pose pose; // where it is drawn, after interpolation
} tecs_drawable;

// Reads the game's settings, and the detail that the scene's regions ask for.
void tecs_instance_builder_configure(tecs_instance_builder *builder, const tecs_render_config *config);

// Makes `chain` show the drawable, reusing the instances that it has. A failure leaves it empty.
bool tecs_build_instances(const tecs_instance_builder *builder, const tecs_drawable *drawable, uint32_t *chain);

// The quick path for when only the tint has changed. Returns false if the drawable has to be built after all.
bool tecs_retint(tecs_scene *scene, uint32_t chain, const Tint *tint);

// The key that a sprite on this layer would have if the middle of its bottom edge were at this point.
tecs_sort_key tecs_sort_key_of(const tecs_render_config *config, int layer, float x, float y, float z);

// Turning a drawable's components into pieces of the scene.
#pragma once

#include "animation/interpolation.h"
#include "render/drawables/drawable_components.h"
#include "render/scene/scene.h"
#include "render/view/view.h"

// All that decides the pieces, besides the drawable itself.
typedef struct tecs_setting {
    struct tecs_layer_setting {
        tecs_vec2 parallax;
        uint8_t space, sort_mode;
        bool unlit, unused;
    } layers[TECS_LAYERS + 1];
    uint32_t atlas_generation;
    bool parallax, rough, unused[2];
} tecs_setting;

// What decides the glyphs of a text too.
typedef struct tecs_text_setting {
    float scale[SPACE_COUNT];
    uint32_t turned; // the camera is
} tecs_text_setting;

typedef struct tecs_describer {
    tecs_scene *scene;
    tecs_setting setting;
    tecs_text_setting text;
} tecs_describer;

typedef struct tecs_subject {
    const tecs_look *look;
    tecs_entity entity;
    uint32_t rank;
    tecs_pose pose; // where it is drawn
} tecs_subject;

void tecs_describer_set(tecs_describer *describer, const tecs_render_config *config, const tecs_view *view);

// Makes `chain` show the subject, reusing its pieces. A failure leaves it empty.
bool tecs_describe(const tecs_describer *describer, const tecs_subject *subject, uint32_t *chain);

// A short cut for when only the tint has changed. False if the drawable must be described after all.
bool tecs_retint(tecs_scene *scene, uint32_t chain, const Tint *tint);

// The key of a point on a layer, as if it were the middle of a sprite's bottom edge.
tecs_key tecs_key_of(const tecs_setting *setting, int layer, float x, float y, float z);

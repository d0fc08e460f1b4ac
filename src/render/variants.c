// Choosing the variants of the shaders for drawables, and compiling them ahead.
#include "render/variants.h"

#include "render/material.h"

enum {
    KINDS = FEATURE_SPRITES | FEATURE_TILES
};

static uint32_t features_in(const tecs_scene *scene)
{
    return scene->features | FEATURE_SPRITES | (scene->chunks.count ? FEATURE_TILES : 0);
}

// Any drawable may be tinted, rotated or given another region at any time.
static uint32_t hardware_variant(uint32_t own, uint32_t present)
{
    const uint32_t always = FEATURE_TINTED | FEATURE_BRIGHT, extended = present & FEATURE_EXTENDED;
    if (own & FEATURE_DISTANT)
        return FEATURE_DISTANT | FEATURE_SMOOTH | extended | always;
    return (present & KINDS) | always |
           (own & FEATURES_OF_DETAIL ? (FEATURES_OF_DETAIL & ~FEATURE_EXTENDED) | extended : 0);
}

// A batch with one kind of quad and at most one detail gets just that. All mixtures share two variants.
static uint32_t software_variant(uint32_t own, uint32_t present, bool plain_pass)
{
    uint32_t detail = own & FEATURES_OF_DETAIL;
    if ((own & KINDS) == KINDS || detail & (detail - 1))
        own |= FEATURE_TINTED | (own & FEATURE_DISTANT ? 0 : present & (KINDS | (detail ? FEATURES_OF_DETAIL : 0)));
    if (own & FEATURE_SPRITES && (detail || !plain_pass))
        own |= FEATURE_TINTED;
    return own | (own & FEATURE_TINTED ? present & FEATURE_BRIGHT : 0);
}

uint32_t tecs_drawable_variant(const tecs_scene *scene, uint32_t pass, const tecs_batch *batch)
{
    const tecs_draw_state *state = &scene->states.at[batch->state];
    uint32_t own = batch->features & FEATURES_OF_DRAWING & ~FEATURE_TRANSLUCENT, features;
    if (!scene->atlas->device->software) {
        features = hardware_variant(own | (state->material ? FEATURE_SMOOTH : 0), features_in(scene));
    } else {
        features = software_variant(own, features_in(scene), !pass && !state->material && !batch->backdrop);
        if (batch->only_shapes && (features & FEATURES_OF_DETAIL) == FEATURE_SHAPES && !pass && !state->material)
            features &= ~FEATURE_SPRITES; // see ONLY_SHAPES
        features |= state->material ? FEATURE_SOFTWARE : 0;
    }
    features |= pass & FEATURE_LIGHTS ? FEATURE_TINTED | FEATURE_BRIGHT : 0;
    features |= pass & FEATURE_GBUFFER && state->blend != TECS_BLEND_NORMAL ? FEATURE_BLENDED : 0;
    features |= !(pass & FEATURE_MASK) && batch->backdrop ? FEATURE_BACKDROP : 0;
    return features | pass;
}

uint32_t tecs_boxed_variant(uint32_t own)
{
    return FEATURE_BOXED | FEATURE_SPRITES |
           (own & FEATURE_SHAPES ? FEATURE_SHAPES | FEATURE_TINTED : own & FEATURE_TINTED);
}

uint32_t tecs_stack_layers(const tecs_tile_stack *stack)
{
    return ((stack->depth - 1) & 1 ? FEATURE_FEW : 0) | ((stack->depth - 1) & 2 ? FEATURE_MANY : 0);
}

uint32_t tecs_stack_variant(const tecs_scene *scene, uint32_t pass, const tecs_tile_stack *stack, bool upright)
{
    if (!scene->atlas->device->software)
        return pass | FEATURE_FEW | FEATURE_MANY | FEATURE_FLIPS | FEATURE_TRANSLUCENT;
    return pass | tecs_stack_layers(stack) | (stack->flipped ? FEATURE_FLIPS : 0) |
           (stack->opaque && upright ? 0 : FEATURE_TRANSLUCENT);
}

uint32_t tecs_cull_variant(const tecs_scene *scene)
{
    bool software = scene->atlas->device->software;
    uint32_t present = features_in(scene) | (software ? 0 : FEATURE_WRAPPED);
    return (present & FEATURES_OF_PLACING) | (software ? FEATURE_SOFTWARE : 0) |
           (present & FEATURE_TILES ? FEATURE_DISTANT : 0);
}

// ---- Compiling ahead ----

// A batch for each variant that a state can have, if the scene has all of the batch's features.
static const tecs_batch SAMPLES[] = {
    {.features = FEATURE_SPRITES},
    {.features = FEATURE_SPRITES | FEATURE_TINTED},
    {.features = FEATURE_TILES},
    {.features = FEATURE_TILES | FEATURE_SMOOTH},
    {.features = KINDS},
    {.features = KINDS | FEATURE_SHAPES},
    {.features = FEATURE_SPRITES | FEATURE_SHAPES, .only_shapes = true},
    {.features = FEATURE_SPRITES | FEATURE_SHAPES},
    {.features = FEATURE_SPRITES | FEATURE_SMOOTH},
    {.features = FEATURE_SPRITES | FEATURE_WRAPPED},
    {.features = FEATURE_SPRITES | FEATURE_EXTENDED},
    {.features = FEATURE_DISTANT},
};

static void compile_state(tecs_programs *programs, const tecs_scene *scene, uint32_t pass, uint32_t index)
{
    const tecs_draw_state *state = &scene->states.at[index];
    bool software = scene->atlas->device->software;
    uint32_t possible = features_in(scene) | FEATURE_TINTED;
    if (!software)
        possible |= FEATURE_SMOOTH | (possible & FEATURE_TILES ? FEATURE_DISTANT : 0);
    for (size_t i = 0; i <= COUNT_OF(SAMPLES); i++) {
        tecs_batch batch = i < COUNT_OF(SAMPLES)
                               ? SAMPLES[i]
                               : (tecs_batch){.features = FEATURE_SPRITES | (possible & FEATURES_OF_DETAIL)};
        batch.state = index;
        batch.backdrop = tecs_needs_backdrop(state->blend, false);
        // Few materials are ever used on a map, or on more than one kind of drawable.
        bool rare = state->material && (software ? i : batch.features & FEATURE_DISTANT);
        if (!(batch.features & ~possible) && !rare)
            tecs_program_find(programs, SHADER_DRAWABLE, tecs_drawable_variant(scene, pass, &batch), state->material);
    }
}

void tecs_compile_drawables(tecs_compiled_variants *compiled, tecs_programs *programs, const tecs_scene *scene,
                            uint32_t pass)
{
    tecs_compiled_variants wanted = {features_in(scene), pass, scene->states.count, tecs_materials.revision};
    if (!programs->compiles_ahead || same_bits(compiled, &wanted, sizeof wanted))
        return;
    *compiled = wanted;
    for (uint32_t index = 0; index < scene->states.count; index++)
        compile_state(programs, scene, pass, index);
    const tecs_device *device = scene->atlas->device;
    if (device->compute && scene->states.count)
        tecs_program_find(programs, SHADER_CULL, tecs_cull_variant(scene), 0);
    if (!device->software && scene->chunks.count && !(pass & (FEATURE_MASK | FEATURE_LIGHTS)))
        tecs_program_find(programs, SHADER_TILE_STACK, tecs_stack_variant(scene, pass, NULL, false), 0);
}

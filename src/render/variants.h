// Which variant of a shader a draw gets. Compiling one holds up a frame, so the choice rests on what the whole scene
// has, in view or not, and all that it can lead to is compiled as soon as the scene has it.
//
// A GPU gets few variants that each do much. llvmpipe pays for every instruction, and gets the shortest that will do.
#pragma once

#include "render/programs.h"
#include "render/view/draw_list.h"

// `pass` is the features of a tecs_pass.
uint32_t tecs_drawable_variant(const tecs_scene *scene, uint32_t pass, const tecs_batch *batch);
uint32_t tecs_boxed_variant(uint32_t own); // for quads with these features
uint32_t tecs_stack_variant(const tecs_scene *scene, uint32_t pass, const tecs_tile_stack *stack, bool upright);
uint32_t tecs_stack_layers(const tecs_tile_stack *stack); // the features that give STACK_LAYERS
uint32_t tecs_cull_variant(const tecs_scene *scene);

// What tecs_compile_drawables has last compiled for.
typedef struct tecs_compiled_variants {
    uint32_t scene_features, pass, state_count, materials_revision;
} tecs_compiled_variants;

// Compiles the variants that such a pass over the scene may come to need. Failures are reported.
void tecs_compile_drawables(tecs_compiled_variants *compiled, tecs_programs *programs, const tecs_scene *scene,
                            uint32_t pass);

// Sharing the lights out among the squares of the scene, and drawing those.
#include "gfx/renderer.h"

#include <string.h>

enum {
    SQUARE = 32 // pixels
};

static uint32_t squares_in(int pixels)
{
    return (uint32_t)(pixels + SQUARE - 1) / SQUARE;
}

static uint32_t square_at(float pixel, uint32_t count)
{
    return (uint32_t)clamped(pixel / SQUARE, 0, (float)count - 1);
}

static bool find_reaches(tecs_lighting_state *lighting, uint32_t columns, uint32_t rows)
{
    lighting->reaches.count = 0;
    for (uint32_t i = 1; i < lighting->lights.count; i++) {
        const tecs_light *light = &lighting->lights.at[i];
        float squared = 1 / light->falloff, radius = sqrtf(squared);
        for (uint32_t row = square_at(light->y - radius, rows); row <= square_at(light->y + radius, rows); row++) {
            float gap = light->y - clamped(light->y, (float)row * SQUARE, (float)(row + 1) * SQUARE);
            float half = sqrtf(larger(squared - gap * gap, 0));
            for (uint32_t column = square_at(light->x - half, columns); column <= square_at(light->x + half, columns);
                 column++) {
                if (!ARRAY_PUSH(lighting->reaches, (tecs_reach){row * columns + column, i}))
                    return false;
                lighting->counts.at[row * columns + column]++;
            }
        }
    }
    return true;
}

static uint32_t summed_quads(uint32_t lights)
{
    return lights ? (lights - 1) / LIGHTS_IN_QUAD : 0;
}

static tecs_light_group last_group(uint32_t lights)
{
    return lights > LIGHTS_IN_QUAD ? QUADS_CROWDED : lights ? QUADS_ONLY : QUADS_DARK;
}

// `counts` has three entries for each square: its lights, and where its summed quads and its last one lie.
static bool make_quads(tecs_lighting_state *lighting, uint32_t columns, uint32_t rows)
{
    uint32_t squares = columns * rows, next[QUAD_GROUPS + 1] = {0};
    if (!ARRAY_RESERVE(lighting->counts, (size_t)squares * 3))
        return false;
    uint32_t *counts = lighting->counts.at, *summed = counts + squares, *last = summed + squares;
    memset(counts, 0, squares * sizeof *counts);
    if (!find_reaches(lighting, columns, rows))
        return false;
    for (uint32_t square = 0; square < squares; square++) {
        next[QUADS_SUMMED + 1] += summed_quads(counts[square]);
        next[last_group(counts[square]) + 1]++;
    }
    for (int group = 0; group < QUAD_GROUPS; group++)
        lighting->group_ends[group] = next[group + 1] += next[group];
    if (!ARRAY_RESERVE(lighting->quads, next[QUAD_GROUPS]))
        return false;
    lighting->quads.count = next[QUAD_GROUPS];

    tecs_light_quad *quads = lighting->quads.at;
    for (uint32_t square = 0; square < squares; square++) {
        tecs_light_quad empty = {.square = square / columns << 16 | square % columns};
        summed[square] = next[QUADS_SUMMED];
        for (uint32_t i = 0; i < summed_quads(counts[square]); i++)
            quads[next[QUADS_SUMMED]++] = empty;
        last[square] = next[last_group(counts[square])]++;
        quads[last[square]] = empty;
    }
    ARRAY_EACH (reach, lighting->reaches) {
        uint32_t seat = --counts[reach->square], quad = seat / LIGHTS_IN_QUAD;
        quads[quad ? summed[reach->square] + quad - 1 : last[reach->square]].lights[seat % LIGHTS_IN_QUAD] =
            reach->light;
    }
    return true;
}

static bool draw_group(tecs_renderer *renderer, const tecs_pass *pass, tecs_light_group group, uint32_t traits)
{
    const tecs_lighting_state *lighting = &renderer->lighting;
    const tecs_render_config *config = &renderer->gfx->config;
    uint32_t first = group ? lighting->group_ends[group - 1] : 0, end = lighting->group_ends[group];
    if (first == end)
        return true;
    const tecs_program *program = tecs_program_use(&renderer->programs, SHADER_LIGHT, traits, 0);
    if (!program)
        return false;
    tecs_color ambient = config->ambient_light;
    float bloom_factor = (float)lighting->bloom_factor;
    tecs_pass_uniforms(pass, program, pass->mappings, SQUARE);
    tecs_program_set(program, UNIFORM_AMBIENT, ambient.r, ambient.g, ambient.b, config->bloom.intensity);
    tecs_program_set(program, UNIFORM_OPTIONS, (float)lighting->angles, (float)lighting->lights_in_row,
                     1 / larger(bloom_factor * (float)lighting->bloom[0].width, 1),
                     1 / larger(bloom_factor * (float)lighting->bloom[0].height, 1));
    tecs_gpu_draw_quads(first, end);
    return true;
}

static void bind_inputs(const tecs_renderer *renderer)
{
    const tecs_lighting_state *lighting = &renderer->lighting;
    for (int i = 0; i < SURFACE_COUNT; i++)
        tecs_texture_bind(&renderer->gpu, i == SURFACE_UNLIT ? UNIT_UNLIT : UNIT_COLOR + i, renderer->surfaces[i].name,
                          false);
    tecs_texture_bind(&renderer->gpu, UNIT_SHADOW, lighting->shadows.name, false);
    tecs_list_bind(UNIT_ITEMS, &lighting->quad_list);
    tecs_list_bind(UNIT_LIGHTS, &lighting->light_list);
}

bool tecs_lighting_sum(tecs_renderer *renderer, const tecs_pass *scene)
{
    tecs_lighting_state *lighting = &renderer->lighting;
    tecs_gpu *gpu = &renderer->gpu;
    lighting->traits |= scene->traits & TRAITS_OF_SURFACES;
    if (!tecs_bloom_spread(renderer, scene) ||
        !make_quads(lighting, squares_in(scene->width), squares_in(scene->height)) ||
        !tecs_list_fill(gpu, &lighting->quad_list, GL_R32UI, lighting->quads.at,
                        lighting->quads.count * sizeof(tecs_light_quad)))
        return false;
    if (!lighting->group_ends[QUADS_SUMMED])
        return true;
    if (!tecs_texture_fit(gpu, &lighting->sum, GL_RGBA32F, scene->width, scene->height))
        return false;
    tecs_gpu_draw_into(gpu, &lighting->sum);
    tecs_gpu_clear(0, CLEAR);
    tecs_gpu_blend(GL_FUNC_ADD, GL_ONE, GL_ONE);
    bind_inputs(renderer);
    return draw_group(renderer, scene, QUADS_SUMMED,
                      (lighting->traits & ~(TRAIT_EMISSION | TRAIT_UNLIT | TRAIT_BLOOM)) | TRAIT_LIGHTS);
}

bool tecs_lighting_resolve(tecs_renderer *renderer, const tecs_pass *onto)
{
    const tecs_lighting_state *lighting = &renderer->lighting;
    uint32_t traits = lighting->traits | TRAIT_RESOLVE;
    bind_inputs(renderer);
    tecs_texture_bind(&renderer->gpu, UNIT_BACKDROP, lighting->sum.name, false);
    tecs_texture_bind(&renderer->gpu, UNIT_BLOOM, lighting->bloom[0].name, true);
    return draw_group(renderer, onto, QUADS_CROWDED, traits | TRAIT_LIGHTS | TRAIT_BACKDROP) &&
           draw_group(renderer, onto, QUADS_ONLY, traits | TRAIT_LIGHTS) &&
           draw_group(renderer, onto, QUADS_DARK, traits & ~(TRAIT_SPOTS | TRAIT_SHADOWS | TRAIT_NORMALS));
}

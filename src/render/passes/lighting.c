// Sharing the lights out among the squares of the scene, and drawing those.
#include "render/renderer.h"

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
                if (!ARRAY_PUSH(lighting->reaches, (tecs_light_overlap){row * columns + column, i}))
                    return false;
                lighting->squares.at[row * columns + column].lights++;
            }
        }
    }
    return true;
}

static uint32_t lights_per_quad(const tecs_lighting_state *lighting)
{
    return lighting->features & (FEATURE_SPOTS | FEATURE_SHADOWS) ? SOME_LIGHTS : MANY_LIGHTS;
}

static uint32_t summed_quads(uint32_t lights, uint32_t per_quad)
{
    return lights > 2 * per_quad ? (lights - 1) / per_quad - 1 : 0;
}

static tecs_light_group last_group(uint32_t lights, uint32_t per_quad)
{
    return lights > per_quad      ? QUADS_CROWDED
           : lights > SOME_LIGHTS ? QUADS_MANY
           : lights > FEW_LIGHTS  ? QUADS_SOME
           : lights               ? QUADS_FEW
                                  : QUADS_DARK;
}

// Gives each square its quads, as yet without lights.
static bool lay_out_quads(tecs_lighting_state *lighting, uint32_t columns)
{
    uint32_t per_quad = lights_per_quad(lighting), next[QUAD_GROUPS + 1] = {0};
    ARRAY_EACH (square, lighting->squares) {
        next[QUADS_FIRST + 1] += square->lights > per_quad;
        next[QUADS_SUMMED + 1] += summed_quads(square->lights, per_quad);
        next[last_group(square->lights, per_quad) + 1]++;
    }
    for (int group = 0; group < QUAD_GROUPS; group++)
        lighting->group_ends[group] = next[group + 1] += next[group];
    if (!ARRAY_RESERVE(lighting->quads, next[QUAD_GROUPS]))
        return false;
    lighting->quads.count = next[QUAD_GROUPS];

    tecs_light_quad *quads = lighting->quads.at;
    for (uint32_t i = 0; i < lighting->squares.count; i++) {
        tecs_light_tile *square = &lighting->squares.at[i];
        tecs_light_quad empty = {.square = i / columns << 16 | i % columns};
        square->first = next[QUADS_FIRST];
        square->summed = next[QUADS_SUMMED];
        square->last = next[last_group(square->lights, per_quad)]++;
        if (square->lights > per_quad)
            quads[next[QUADS_FIRST]++] = empty;
        for (uint32_t left = summed_quads(square->lights, per_quad); left; left--)
            quads[next[QUADS_SUMMED]++] = empty;
        quads[square->last] = empty;
    }
    return true;
}

static bool make_quads(tecs_lighting_state *lighting, uint32_t columns, uint32_t rows)
{
    lighting->squares.count = 0;
    if (!ARRAY_COVER(lighting->squares, columns * rows - 1) || !find_reaches(lighting, columns, rows) ||
        !lay_out_quads(lighting, columns))
        return false;
    uint32_t per_quad = lights_per_quad(lighting);
    ARRAY_EACH (reach, lighting->reaches) {
        tecs_light_tile *square = &lighting->squares.at[reach->square];
        uint32_t seat = --square->lights, turn = seat / per_quad;
        uint32_t quad = turn == 0 ? square->last : turn == 1 ? square->first : square->summed + turn - 2;
        lighting->quads.at[quad].lights[seat % per_quad] = reach->light;
    }
    return true;
}

static bool draw_group(tecs_renderer *renderer, const tecs_pass *pass, tecs_light_group group, uint32_t features)
{
    const tecs_lighting_state *lighting = &renderer->lighting;
    const tecs_render_config *config = &renderer->gfx->config;
    uint32_t first = group ? lighting->group_ends[group - 1] : 0, end = lighting->group_ends[group];
    features |= group <= QUADS_MANY && lights_per_quad(lighting) == MANY_LIGHTS ? FEATURE_MANY : 0;
    const tecs_program *program = tecs_program_use(&renderer->programs, SHADER_LIGHT, features, 0);
    if (!program || first == end) // an empty group's is compiled too, rather than in the midst of play
        return program;
    tecs_color ambient = lighting->ambient;
    float bloom_factor = (float)lighting->bloom_factor;
    tecs_pass_uniforms(pass, program, pass->mappings, SQUARE);
    tecs_program_set(program, UNIFORM_AMBIENT, ambient.r, ambient.g, ambient.b,
                     clamped(config->bloom.intensity, 0, HUGE_AMOUNT));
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
        tecs_gpu_texture_bind(&renderer->device, i == SURFACE_UNLIT ? SAMPLER_UNLIT : SAMPLER_COLOR + i,
                              renderer->surfaces[i].name, false);
    tecs_gpu_texture_bind(&renderer->device, SAMPLER_SHADOW, lighting->shadows.name, false);
    tecs_gpu_buffer_bind(SAMPLER_ITEMS, &lighting->quad_list);
    tecs_gpu_buffer_bind(SAMPLER_LIGHTS, &lighting->light_list);
}

bool tecs_lighting_sum(tecs_renderer *renderer, const tecs_pass *scene)
{
    tecs_lighting_state *lighting = &renderer->lighting;
    tecs_device *device = &renderer->device;
    lighting->features |= scene->features & FEATURES_OF_SURFACES;
    if (!tecs_bloom_spread(renderer, scene) ||
        !make_quads(lighting, squares_in(scene->width), squares_in(scene->height)) ||
        !tecs_gpu_buffer_fill(device, &lighting->quad_list, GL_R32UI, lighting->quads.at,
                              lighting->quads.count * sizeof(tecs_light_quad)))
        return false;
    if (!lighting->group_ends[QUADS_FIRST])
        return true;
    if (!tecs_gpu_texture_fit(device, &lighting->sum, GL_RGBA32F, scene->width, scene->height))
        return false;
    tecs_gpu_draw_into(device, &lighting->sum);
    bind_inputs(renderer);
    uint32_t features = (lighting->features & ~(FEATURE_EMISSION | FEATURE_UNLIT | FEATURE_BLOOM)) | FEATURE_LIGHTS;
    glDisable(GL_BLEND);
    if (!draw_group(renderer, scene, QUADS_FIRST, features))
        return false;
    tecs_gpu_blend(GL_FUNC_ADD, GL_ONE, GL_ONE);
    return draw_group(renderer, scene, QUADS_SUMMED, features);
}

bool tecs_lighting_resolve(tecs_renderer *renderer, const tecs_pass *onto)
{
    const tecs_lighting_state *lighting = &renderer->lighting;
    uint32_t features = lighting->features | FEATURE_RESOLVE;
    bind_inputs(renderer);
    tecs_gpu_texture_bind(&renderer->device, SAMPLER_BACKDROP, lighting->sum.name, false);
    tecs_gpu_texture_bind(&renderer->device, SAMPLER_BLOOM, lighting->bloom[0].name, true);
    return draw_group(renderer, onto, QUADS_CROWDED, features | FEATURE_LIGHTS | FEATURE_BACKDROP) &&
           draw_group(renderer, onto, QUADS_MANY, features | FEATURE_LIGHTS) &&
           draw_group(renderer, onto, QUADS_SOME, features | FEATURE_LIGHTS) &&
           draw_group(renderer, onto, QUADS_FEW, features | FEATURE_LIGHTS | FEATURE_FEW) &&
           draw_group(renderer, onto, QUADS_DARK, features & ~(FEATURE_SPOTS | FEATURE_SHADOWS | FEATURE_NORMALS));
}

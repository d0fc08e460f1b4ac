// Culling a view's draw buffer, on the GPU or on the processor, and drawing the result.
#include "render/view/view.h"

#include "base/assert.h"
#include "base/hash.h"
#include "base/memory.h"
#include "render/variants.h"

enum {
    GROUPS_IN_ROW = 1 << 15 // GPUs limit each dimension of a dispatch, so many segments take several rows
};

tecs_cull_bounds tecs_cull_bounds_of(const tecs_projection *projection)
{
    tecs_cull_bounds cull_bounds = {.eye = projection->to_scene[TECS_SPACE_WORLD].eye};
    for (int space = 0; space < SPACE_COUNT; space++) {
        float pixel = 1 / projection->scale[space]; // rounding and antialiasing can add half a pixel to a quad
        cull_bounds.seen[space] = bounds_grown(tecs_projection_bounds(projection, space), pixel / 2, pixel / 2);
    }
    return cull_bounds;
}

static void bind_instances(const tecs_scene *scene)
{
    tecs_gpu_buffer_bind(scene->atlas->device, SAMPLER_ORIGINS, &scene->origin_buffer);
    tecs_gpu_buffer_bind(scene->atlas->device, SAMPLER_TRANSFORMS, &scene->transform_buffer);
    tecs_gpu_buffer_bind(scene->atlas->device, SAMPLER_STYLES, &scene->style_buffer);
    tecs_gpu_buffer_bind(scene->atlas->device, SAMPLER_GRIDS, &scene->grid_buffer);
}

static bool reserve_storage(tecs_device *device, tecs_gpu_buffer *buffer, size_t size)
{
    if (size > device->largest_storage)
        return tecs_fail("there is more to draw than the GPU's largest storage block holds (%zu bytes)",
                         device->largest_storage);
    return tecs_gpu_buffer_reserve(device, buffer, GPU_R32UI, size);
}

static bool cull_on_gpu(tecs_view *view, tecs_programs *programs, const tecs_cull_bounds *cull_bounds)
{
    const tecs_draw_list *draw_list = &view->draw_list;
    tecs_device *device = view->scene->atlas->device;
    uint32_t count = draw_list->segments.count;
    uint32_t groups = device->software ? (count + SEGMENTS_IN_GROUP - 1) / SEGMENTS_IN_GROUP : count;
    uint32_t rows = groups / GROUPS_IN_ROW;
    if (!reserve_storage(device, &view->culler.quad_buffer, draw_list->quad_count * sizeof(uint32_t)) ||
        !reserve_storage(device, &view->culler.command_buffer, count * sizeof(tecs_gpu_draw_command)))
        return false;
    const tecs_gpu_program *program = tecs_program_find(programs, SHADER_CULL, tecs_cull_variant(view->scene), 0);
    if (!program)
        return false;
    tecs_gpu_apply_pipeline(device, &(tecs_gpu_pipeline){.program = program});
    tecs_gpu_set_uniform(device, UNIFORM_EYE, cull_bounds->eye.x, cull_bounds->eye.y, 0, 0);
    tecs_gpu_set_uniform(device, UNIFORM_OPTIONS, (float)count, 0, 0, 0);
    tecs_gpu_set_uniforms(device, UNIFORM_SEEN, &cull_bounds->seen[0].left, SPACE_COUNT);
    bind_instances(view->scene);
    tecs_gpu_buffer_bind(device, SAMPLER_ITEMS, &draw_list->item_buffer);
    tecs_gpu_buffer_bind(device, SAMPLER_SEGMENTS, &draw_list->segment_buffer);
    const tecs_gpu_buffer *outputs[] = {&view->culler.quad_buffer, &view->culler.command_buffer};
    tecs_gpu_dispatch(outputs, COUNT_OF(outputs), rows ? GROUPS_IN_ROW : groups, rows + 1);
    return true;
}

// Does what cull.glsl does. Returns how many quads it has written.
static uint32_t cull_segment(const tecs_view *view, const tecs_segment *segment, const tecs_cull_bounds *cull_bounds,
                             uint32_t *out)
{
    const tecs_scene *scene = view->scene;
    const uint32_t *items = &view->draw_list.items.at[segment->first_item];
    tecs_bounds seen = cull_bounds->seen[segment->space];
    bool whole = segment->kind == SEGMENT_CHUNK;
    if (whole && !bounds_overlap(tecs_quad_bounds(scene, items[0], false, cull_bounds->eye), seen))
        return 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < segment->count; i++) {
        uint32_t quad = whole ? items[0] | i : items[i], chunk = scene->instances.at[quad >> CELL_BITS].chunk;
        if (whole &&
            (!(scene->chunks.at[chunk].filled[quad % CELLS / 64] >> quad % 64 & 1) || items[1 + i / 32] >> i % 32 & 1))
            continue;
        out[count] = quad;
        count += bounds_overlap(
            tecs_quad_bounds(scene, quad, chunk && segment->kind != SEGMENT_DISTANT, cull_bounds->eye), seen);
    }
    return count;
}

static bool cull_on_cpu(tecs_view *view, const tecs_cull_bounds *cull_bounds, tecs_render_stats *stats)
{
    const tecs_draw_list *draw_list = &view->draw_list;
    uint32_t segments = draw_list->segments.count;
    if (!ARRAY_RESERVE(view->culler.quads, draw_list->quad_count) || !ARRAY_COVER(view->culler.first_quads, segments))
        return false;
    view->culler.quads.count = 0;
    for (uint32_t i = 0; i < segments; i++) {
        view->culler.quads.count += cull_segment(view, &draw_list->segments.at[i], cull_bounds,
                                                 view->culler.quads.at + view->culler.quads.count);
        view->culler.first_quads.at[i + 1] = view->culler.quads.count;
    }
    size_t size = view->culler.quads.count * sizeof(uint32_t);
    uint64_t hash = tecs_hash(view->culler.quads.at, size);
    if (hash == view->culler.hash && view->culler.quad_buffer.capacity)
        return true;
    view->culler.hash = hash;
    stats->order_bytes += size;
    return tecs_gpu_buffer_fill(view->scene->atlas->device, &view->culler.quad_buffer, GPU_R32UI, view->culler.quads.at,
                                size);
}

bool tecs_view_cull(tecs_view *view, tecs_programs *programs, const tecs_cull_bounds *cull_bounds,
                    tecs_render_stats *stats)
{
    ASSERT(view->draw_list.order.revision == view->scene->order_revision); // the view has been sorted
    if (!view->draw_list.segments.count)
        return true;
    return view->scene->atlas->device->compute ? cull_on_gpu(view, programs, cull_bounds)
                                               : cull_on_cpu(view, cull_bounds, stats);
}

void tecs_view_bind(const tecs_view *view)
{
    bind_instances(view->scene);
    if (view->scene->features & FEATURE_EXTENDED)
        tecs_gpu_buffer_bind(view->scene->atlas->device, SAMPLER_EXTENSIONS, &view->scene->extensions.buffer);
    tecs_gpu_buffer_bind(view->scene->atlas->device, SAMPLER_ITEMS, &view->culler.quad_buffer);
}

bool tecs_view_draw(const tecs_view *view, uint32_t first, uint32_t end)
{
    tecs_device *device = view->scene->atlas->device;
    if (!device->compute)
        return tecs_gpu_draw_quads(device, view->culler.first_quads.at[first], view->culler.first_quads.at[end]);
    tecs_gpu_draw_indirect(device, &view->culler.command_buffer, first, end);
    return true;
}

// Brings the GPU's results into the arrays that the processor's culling fills.
static bool read_back(tecs_view *view)
{
    const tecs_draw_list *draw_list = &view->draw_list;
    ARRAY(tecs_gpu_draw_command) commands = {0};
    if (!ARRAY_RESERVE(view->culler.quads, draw_list->quad_count) ||
        !ARRAY_RESERVE(commands, draw_list->segments.count))
        return false;
    commands.count = draw_list->segments.count;
    tecs_gpu_buffer_read(&view->culler.command_buffer, commands.at, commands.count * sizeof(tecs_gpu_draw_command));
    tecs_gpu_buffer_read(&view->culler.quad_buffer, view->culler.quads.at, draw_list->quad_count * sizeof(uint32_t));
    view->culler.quads.count = 0;
    for (uint32_t i = 0; i < commands.count; i++) {
        uint32_t count = commands.at[i].count / 6;
        memmove(view->culler.quads.at + view->culler.quads.count,
                view->culler.quads.at + draw_list->segments.at[i].first_quad, count * sizeof(uint32_t));
        view->culler.quads.count += count;
    }
    tecs_free(commands.at);
    return true;
}

// Each chunk of a stack counts as a quad.
static void count_stacked(const tecs_view *view, tecs_render_stats *stats)
{
    tecs_cull_bounds cull_bounds = tecs_cull_bounds_of(&view->projection);
    ARRAY_EACH (chunk, view->draw_list.stacks.chunks) {
        tecs_bounds bounds = tecs_quad_bounds(view->scene, chunk->id << CELL_BITS, false, cull_bounds.eye);
        bool seen = bounds_overlap(bounds, cull_bounds.seen[TECS_SPACE_WORLD]);
        stats->quads_drawn += seen;
        stats->chunks_drawn += seen;
    }
}

bool tecs_view_count_drawn(tecs_view *view, tecs_render_stats *stats)
{
    const tecs_scene *scene = view->scene;
    count_stacked(view, stats);
    if (!view->draw_list.segments.count)
        return true;
    if (scene->atlas->device->compute && !read_back(view))
        return false;
    stats->quads_drawn += view->culler.quads.count;
    if (!scene->chunks.count)
        return true;
    bool *counted = tecs_calloc(scene->chunks.count, sizeof *counted);
    if (!counted)
        return tecs_out_of_memory(NULL);
    ARRAY_EACH (quad, view->culler.quads) {
        uint32_t chunk = scene->instances.at[*quad >> CELL_BITS].chunk;
        stats->chunks_drawn += chunk && !counted[chunk];
        counted[chunk] = true;
    }
    tecs_free(counted);
    return true;
}

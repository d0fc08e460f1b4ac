// Making meshes, and how snapshots save them.
#include "assets/mesh.h"

#include "assets/snapshot.h"
#include "assets/triangulate.h"
#include "base/geometry.h"
#include "base/hash.h"

#include <tecs/ecs/embed.h>

static void free_content(tecs_mesh_content *content)
{
    ARRAY_FREE(content->vertices);
    ARRAY_FREE(content->indices);
}

static bool is_finite(tecs_vec2 point)
{
    return isfinite(point.x) && isfinite(point.y);
}

static bool measure(tecs_mesh_content *content)
{
    content->bounds = NO_BOUNDS;
    ARRAY_EACH (vertex, content->vertices) {
        tecs_vec2 at = vertex->position;
        if (!is_finite(at) || !is_finite(vertex->uv))
            return tecs_fail("the position or uv of the point at index %d is no finite number",
                             (int)(vertex - content->vertices.at));
        content->bounds = bounds_union(content->bounds, (tecs_bounds){at.x, at.y, at.x, at.y});
    }
    return true;
}

static bool check_indices(const uint32_t *indices, size_t count, size_t point_count)
{
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= point_count)
            return tecs_fail("an index is %u, and there are only %zu points", indices[i], point_count);
    return true;
}

// ---- From a game's arrays ----

static uint8_t to_byte(float channel)
{
    return (uint8_t)lrintf(clamped(channel, 0, 1) * UINT8_MAX);
}

static bool add_vertices(tecs_mesh_content *content, const tecs_mesh_options *options)
{
    if (!ARRAY_RESERVE(content->vertices, options->count))
        return false;
    for (size_t i = 0; i < options->count; i++) {
        tecs_color color = options->colors ? options->colors[i] : (tecs_color){1, 1, 1, 1};
        content->vertices.at[content->vertices.count++] =
            (tecs_mesh_vertex){options->points[i],
                               options->uvs ? options->uvs[i] : (tecs_vec2){0, 0},
                               {to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)}};
    }
    if (!measure(content))
        return false;
    for (size_t i = 0; !options->uvs && i < options->count; i++)
        content->vertices.at[i].uv = bounds_fraction(content->bounds, options->points[i]);
    return true;
}

static uint32_t point_at(const tecs_mesh_options *options, uint32_t position)
{
    return options->indices ? options->indices[position] : position;
}

static bool fill_outline(tecs_mesh_content *content, const tecs_mesh_options *options, uint32_t count)
{
    if (count > TECS_MAX_OUTLINE_POINTS)
        return tecs_fail("an outline may have %d points, and this has %u", TECS_MAX_OUTLINE_POINTS, count);
    ARRAY(tecs_vec2) outline = {0};
    bool ok = ARRAY_RESERVE(outline, count);
    for (uint32_t i = 0; ok && i < count; i++)
        outline.at[i] = options->points[point_at(options, i)];
    uint32_t triangles = 0;
    ok = ok && tecs_triangulate(outline.at, count, content->indices.at, &triangles);
    content->indices.count = 3 * triangles;
    tecs_free(outline.at);
    return ok;
}

// The triangles are first listed by positions in the game's indices.
static bool add_triangles(tecs_mesh_content *content, const tecs_mesh_options *options)
{
    size_t count = options->indices ? options->index_count : options->count;
    size_t step = options->mode == TECS_MESH_TRIANGLES ? 3 : 1, triangles = count < 3 ? 0 : (count - 3) / step + 1;
    if (count % step)
        return tecs_fail("it has %zu %s, and each triangle takes three", count,
                         options->indices ? "indices" : "points");
    if (triangles > TECS_MAX_MESH_POINTS)
        return tecs_fail("it may have %d triangles, and has %zu", TECS_MAX_MESH_POINTS, triangles);
    if (!check_indices(options->indices, options->indices ? count : 0, options->count) ||
        !ARRAY_RESERVE(content->indices, 3 * triangles))
        return false;
    if (options->mode == TECS_MESH_OUTLINE) {
        if (!fill_outline(content, options, (uint32_t)count))
            return false;
    } else {
        for (uint32_t last = 2; last < count; last += (uint32_t)step) {
            content->indices.at[content->indices.count++] = options->mode == TECS_MESH_FAN ? 0 : last - 2;
            content->indices.at[content->indices.count++] = last - 1;
            content->indices.at[content->indices.count++] = last;
        }
    }
    ARRAY_EACH (index, content->indices)
        *index = point_at(options, *index);
    return true;
}

static bool make_content(tecs_mesh_content *content, const tecs_mesh_options *options)
{
    if (options->count && !options->points)
        return tecs_fail("it has a count, but no points");
    if (options->points && !options->count)
        return tecs_fail("it has points, but no count");
    if (options->count > TECS_MAX_MESH_POINTS)
        return tecs_fail("it may have %d points, and has %zu", TECS_MAX_MESH_POINTS, options->count);
    if ((unsigned)options->mode > TECS_MESH_OUTLINE)
        return tecs_fail("%d is no tecs_mesh_mode", options->mode);
    return add_vertices(content, options) && add_triangles(content, options);
}

// ---- The kind of asset ----

static uint64_t digest_of(const tecs_mesh_content *content)
{
    return tecs_hash_word(tecs_hash(content->vertices.at, content->vertices.count * sizeof(tecs_mesh_vertex))) ^
           tecs_hash(content->indices.at, content->indices.count * sizeof(uint32_t));
}

// Leaves the old content in `content`, to be freed.
static void swap_in(tecs_mesh_record *mesh, tecs_mesh_content *content)
{
    tecs_mesh_content old = mesh->content;
    mesh->content = *content;
    *content = old;
    tecs_asset_set_loaded(&mesh->asset);
}

static void clear_mesh(void *record)
{
    free_content(&((tecs_mesh_record *)record)->content);
}

static bool read_mesh(tecs_world *world, void *record, const char *path)
{
    (void)world, (void)record, (void)path;
    return tecs_fail("the game has not created it");
}

static bool write_definition(void *record, tecs_buffer *out)
{
    const tecs_mesh_record *mesh = record;
    const tecs_mesh_content *content = &mesh->content;
    return mesh->asset.state != ASSET_LOADED ||
           (tecs_append_u32(out, content->vertices.count) &&
            tecs_buffer_append(out, content->vertices.at, content->vertices.count * sizeof(tecs_mesh_vertex)) &&
            tecs_append_u32(out, content->indices.count / 3) &&
            tecs_buffer_append(out, content->indices.at, content->indices.count * sizeof(uint32_t)));
}

static bool read_content(tecs_mesh_content *content, tecs_span *from)
{
    uint32_t vertices = 0, triangles = 0;
    if (!(tecs_span_count(from, sizeof(tecs_mesh_vertex), &vertices) || tecs_span_damaged()) ||
        !ARRAY_RESERVE(content->vertices, (size_t)vertices + 1) ||
        !tecs_definition_take(from, content->vertices.at, vertices * sizeof(tecs_mesh_vertex)) ||
        !(tecs_span_count(from, sizeof(uint32_t[3]), &triangles) || tecs_span_damaged()) ||
        !ARRAY_RESERVE(content->indices, (size_t)triangles * 3 + 1) ||
        !tecs_definition_take(from, content->indices.at, triangles * sizeof(uint32_t[3])))
        return false;
    content->vertices.count = vertices;
    content->indices.count = 3 * triangles;
    return measure(content) && check_indices(content->indices.at, content->indices.count, vertices);
}

static bool read_definition(tecs_world *world, void *record, tecs_span *from)
{
    (void)world;
    tecs_mesh_record *mesh = record;
    tecs_mesh_content content = {0};
    bool ok = read_content(&content, from);
    if (ok) {
        mesh->asset.digest = digest_of(&content);
        swap_in(mesh, &content);
    }
    free_content(&content);
    return ok;
}

static size_t bytes_of(const void *record)
{
    const tecs_mesh_content *content = &((const tecs_mesh_record *)record)->content;
    return content->vertices.count * sizeof(tecs_mesh_vertex) + content->indices.count * sizeof(uint32_t);
}

static const tecs_asset_kind mesh_kind = {
    .noun = "mesh",
    .record_size = sizeof(tecs_mesh_record),
    .read = read_mesh,
    .clear = clear_mesh,
    .write_definition = write_definition,
    .read_definition = read_definition,
    .bytes = bytes_of,
};
tecs_assets tecs_meshes = {.kind = &mesh_kind};

__attribute__((destructor(101))) static void free_meshes(void)
{
    tecs_assets_free(&tecs_meshes);
}

tecs_mesh tecs_mesh_create_raw(tecs_world *world, const tecs_mesh_options *options)
{
    if (world && tecs_refuse_in_parallel(world, "tecs_mesh_create"))
        return (tecs_mesh){0};
    tecs_mesh_content content = {0};
    bool made = !options->name ? tecs_fail("tecs_mesh_create: needs a name")
                               : make_content(&content, options) || tecs_wrap_error("the mesh \"%s\"", options->name);
    tecs_mesh_record *mesh = made ? tecs_asset_reserve(&tecs_meshes, options->name) : NULL;
    if (mesh) {
        uint64_t digest = digest_of(&content);
        if (mesh->asset.state != ASSET_LOADED || digest != mesh->asset.digest)
            swap_in(mesh, &content);
        tecs_asset_define(world, &mesh->asset, digest);
    }
    free_content(&content);
    return (tecs_mesh){tecs_asset_hold(world, mesh)};
}

void tecs_mesh_unload(tecs_mesh mesh)
{
    tecs_asset_unload(&tecs_meshes, mesh.id);
}

// Finding the tiles that others cover.
#include "render/view/covered_tiles.h"

#include "base/hash.h"

static bool have_same_cells(const tecs_scene *scene, uint32_t a, uint32_t b)
{
    const tecs_instance_style *one = &scene->styles.at[a], *other = &scene->styles.at[b];
    return same_bits(&scene->origins.at[a], &scene->origins.at[b], sizeof(tecs_vec2)) &&
           same_bits(&scene->transforms.at[a], &scene->transforms.at[b], sizeof(tecs_instance_transform)) &&
           same_bits(one->tile, other->tile, sizeof one->tile) && one->spill == other->spill &&
           !((one->flags ^ other->flags) & STYLE_SMOOTH); // whose edges are not rounded to pixels
}

// A chunk's own key is translucent if its tint, its material or its clip bounds make it so.
static bool can_cover(const tecs_scene *scene, uint32_t id)
{
    const tecs_draw_state *state = &scene->states.at[scene->keys.at[id].state];
    return !(scene->keys.at[id].features & FEATURE_TRANSLUCENT) && state->blend == TECS_BLEND_NORMAL && !state->clip;
}

// Returns NULL after tecs_fail.
static tecs_cover *cover_for(tecs_covered_tiles *covered, const tecs_scene *scene, uint32_t id)
{
    uint64_t hash = tecs_hash(&scene->origins.at[id], sizeof(tecs_vec2));
    for (uint32_t probe = 0, found; (found = tecs_index_next(&covered->covers_by_origin, hash, &probe));)
        if (have_same_cells(scene, covered->covers.at[found - 1].first_chunk, id))
            return &covered->covers.at[found - 1];
    bool ok = ARRAY_PUSH(covered->covers, (tecs_cover){.first_chunk = id}) &&
              tecs_index_add(&covered->covers_by_origin, hash, covered->covers.count);
    return ok ? &covered->covers.at[covered->covers.count - 1] : NULL;
}

// An occluder casts its shadow even if it is covered.
static bool meet_chunk(tecs_covered_tiles *covered, const tecs_scene *scene, uint32_t id)
{
    uint32_t index = scene->instances.at[id].chunk;
    tecs_cover *cover = cover_for(covered, scene, id);
    if (!cover)
        return false;
    covered->of_chunks.at[index] = scene->keys.at[id].features & FEATURE_OCCLUDER ? (tecs_cell_bits){0} : cover->solid;
    for (int word = 0; word < CELLS / 64 && can_cover(scene, id); word++)
        cover->solid.words[word] |= scene->chunks.at[index].solid[word];
    return true;
}

static void forget_covers(tecs_covered_tiles *covered)
{
    if (covered->covers.count)
        tecs_index_clear(&covered->covers_by_origin);
    covered->covers.count = 0;
}

// An effect between two layers, or a host's drawing at a divider, may show what lies beneath elsewhere.
bool tecs_find_covered_tiles(tecs_covered_tiles *covered, const tecs_draw_order *order, const tecs_scene *scene)
{
    if (!ARRAY_RESERVE(covered->of_chunks, scene->chunks.count))
        return false;
    forget_covers(covered);
    for (uint32_t i = order->extras.count ? order->entries.count : 0, layer = 0; i--;) {
        uint64_t entry = order->entries.at[i];
        if (!(entry & 1))
            continue;
        tecs_sort_key traits = tecs_entry_traits(entry);
        if (!traits.features || traits.layer != layer)
            forget_covers(covered);
        layer = traits.layer;
        uint32_t quad = tecs_entry_quad(order, entry);
        if ((traits.features & WHOLE_CHUNK) == WHOLE_CHUNK && quad % CELLS == 0 &&
            !meet_chunk(covered, scene, quad >> CELL_BITS))
            return false;
    }
    return true;
}

void tecs_covered_tiles_free(tecs_covered_tiles *covered)
{
    tecs_free(covered->of_chunks.at);
    tecs_free(covered->covers.at);
    tecs_index_free(&covered->covers_by_origin);
}

// Gathering and sorting a view's entries, and patching their order when only a few have changed.
#include "render/view/draw_order.h"

#include "render/scene/slices.h"

#include <string.h>

enum {
    PREFETCH_DISTANCE = 24, // in entries, whose keys lie scattered in memory
    PATCHED_SHARE = 16,     // the order is patched if no more than one instance in so many has changed
};

// The words of a key, from the most significant one.
typedef enum key_word {
    WORD_LAYER,
    WORD_Z,
    WORD_MAJOR,
    WORD_MINOR,
    KEY_WORDS,
} key_word;

// The bits that any of some keys has, and those that all have. Where they agree, there is nothing to sort.
typedef struct key_survey {
    union {
        tecs_sort_key key;
        uint64_t halves[2];
    } any, all;
} key_survey;

static const key_survey NO_KEYS = {.all.halves = {UINT64_MAX, UINT64_MAX}};

typedef struct sorter {
    tecs_draw_order *order;
    const tecs_scene *scene;
    const tecs_region *region;
    bool varies[KEY_WORDS];
    tecs_sort_key common; // has the traits of every entry, or no features if they differ

    // For work in slices.
    uint64_t *entries;
    key_word word;
    uint32_t slice_size;
    struct gathered_slice {
        uint32_t count;
        bool has_chunks;
        key_survey survey;
    } slices[MOST_SLICES];
} sorter;

static inline uint32_t word_of(const tecs_sort_key *key, key_word word)
{
    return word == WORD_LAYER ? key->layer
                              : tecs_sortable(word == WORD_Z       ? key->z
                                              : word == WORD_MAJOR ? key->major
                                                                   : key->minor);
}

static inline void survey_key(key_survey *survey, const tecs_sort_key *key)
{
    uint64_t halves[2];
    memcpy(halves, key, sizeof halves);
    for (int i = 0; i < 2; i++) {
        survey->any.halves[i] |= halves[i];
        survey->all.halves[i] &= halves[i];
    }
}

// ---- Gathering ----

// With one region, every near instance is in it.
static inline bool is_shown(const tecs_scene *scene, const tecs_region *region, uint32_t hidden_layers, uint32_t id)
{
    const tecs_sort_key *key = &scene->keys.at[id];
    if (hidden_layers >> key->layer & 1)
        return false;
    if (!tecs_has_several_regions(scene))
        return true;
    uint16_t only_view = scene->states.at[key->state].only_view;
    return (!only_view || only_view == region->request.view) && tecs_is_in_region(scene, id, region);
}

// Lists the instances that are shown, from the slice's start on. For now, an odd entry is a whole chunk.
static bool gather_slice(size_t first, size_t end, void *user)
{
    sorter *s = user;
    const tecs_scene scene = *s->scene;
    const uint32_t hidden_layers = s->order->options.hidden_layers;
    const bool shows_all = !hidden_layers && !tecs_has_several_regions(&scene);
    uint64_t *entries = s->order->gathered.at + first;
    struct gathered_slice slice = {.survey = NO_KEYS};
    for (size_t i = first; i < end; i++) {
        uint32_t id = (uint32_t)scene.near.at[i];
        if (i + PREFETCH_DISTANCE < end)
            __builtin_prefetch(&scene.keys.at[(uint32_t)scene.near.at[i + PREFETCH_DISTANCE]]);
        const tecs_sort_key *key = &scene.keys.at[id];
        if (!shows_all && hidden_layers >> key->layer & 1)
            continue;
        // A branch on which view shows it would often be mispredicted, so its entry is written in any case.
        bool shown = shows_all || is_shown(&scene, s->region, hidden_layers, id);
        bool chunk = !(key->features & FEATURE_SPRITES);
        survey_key(&slice.survey, key);
        slice.has_chunks |= chunk & shown;
        entries[slice.count] = (uint64_t)tecs_sortable(key->major) << 32 | id << CELL_BITS | chunk;
        slice.count += shown;
    }
    s->slices[first / s->slice_size] = slice;
    return true;
}

static bool append_slice(sorter *s, const uint64_t *gathered, uint32_t count)
{
    for (const uint64_t *entry = gathered; entry < gathered + count; entry++)
        if (*entry & 1 ? !tecs_add_chunk_entries(s->order, s->scene, (uint32_t)*entry >> CELL_BITS)
                       : !ARRAY_PUSH(s->order->entries, *entry))
            return false;
    return true;
}

// The entries come in spawn order, which the stable sort keeps among equal keys. Their high halves are their major
// keys.
static bool gather(sorter *s)
{
    tecs_draw_order *order = s->order;
    uint32_t count = s->scene->near.count, plain = 0;
    order->entries.count = order->extras.count = 0;
    if (!ARRAY_RESERVE(order->gathered, count))
        return false;
    s->slice_size = tecs_slice_size(count);
    tecs_parallel(count, s->slice_size, gather_slice, s);

    key_survey survey = NO_KEYS;
    uint32_t slices = (count + s->slice_size - 1) / s->slice_size;
    for (const struct gathered_slice *slice = s->slices; slice < s->slices + slices; slice++) {
        plain += slice->has_chunks ? 0 : slice->count;
        if (slice->count) {
            survey_key(&survey, &slice->survey.any.key);
            survey_key(&survey, &slice->survey.all.key);
        }
    }
    if (plain == count) { // no gaps to close, and nothing to insert
        tecs_sort_entries unused = order->entries;
        order->entries = order->gathered;
        order->entries.count = count;
        order->gathered = unused;
    }
    for (uint32_t i = 0; plain < count && i < slices; i++)
        if (!append_slice(s, order->gathered.at + (size_t)i * s->slice_size, s->slices[i].count))
            return false;
    for (uint32_t i = 0; i < order->options.divider_count; i++)
        if (!tecs_add_extra_entry(order, order->options.dividers[i], i))
            return false;

    ARRAY_EACH (extra, order->extras)
        survey_key(&survey, &extra->key);
    const tecs_sort_key *any = &survey.any.key, *all = &survey.all.key;
    s->common = any->traits == all->traits ? *all : (tecs_sort_key){0};
    s->varies[WORD_LAYER] = any->layer != all->layer;
    s->varies[WORD_Z] = !same_bits(&any->z, &all->z, sizeof any->z);
    s->varies[WORD_MAJOR] = !same_bits(&any->major, &all->major, sizeof any->major);
    s->varies[WORD_MINOR] = !same_bits(&any->minor, &all->minor, sizeof any->minor);
    return true;
}

// ---- Sorting ----

// Without an alpha, a premultiplied colour is added. A transparent target needs the alpha, and so does a material.
static bool find_normal_states(tecs_draw_order *order, const tecs_scene *scene)
{
    if (!ARRAY_RESERVE(order->normal_states, scene->states.count))
        return false;
    for (uint32_t i = 0; i < scene->states.count; i++) {
        tecs_draw_state state = scene->states.at[i];
        bool shares = state.blend == TECS_BLEND_ADD && !state.material && !order->options.transparent;
        state.blend = TECS_BLEND_NORMAL;
        if (!shares || !tecs_scene_has_state(scene, state, &order->normal_states.at[i]))
            order->normal_states.at[i] = i;
    }
    return true;
}

static inline uint32_t drawn_traits(const tecs_draw_order *order, tecs_sort_key key)
{
    bool needs_alpha = key.features & (FEATURE_EMISSION | FEATURE_OCCLUDER);
    if (key.features && order->normal_states.at[key.state] != key.state && !needs_alpha) {
        key.state = order->normal_states.at[key.state];
        key.features |= FEATURE_TINTED | FEATURE_TRANSLUCENT;
    }
    return key.traits;
}

// Gives the entries one word of their keys, or after the last word their traits.
static bool load_slice(size_t first, size_t end, void *user)
{
    const sorter *s = user;
    const tecs_draw_order order = *s->order;
    const tecs_scene scene = *s->scene;
    const key_word word = s->word;
    uint64_t *entries = s->entries;
    if (word == KEY_WORDS && s->common.features) {
        const uint64_t traits = (uint64_t)drawn_traits(&order, s->common) << 32;
        for (size_t i = first; i < end; i++)
            entries[i] = traits | (uint32_t)entries[i];
        return true;
    }
    for (size_t i = first; i < end; i++) {
        if (i + PREFETCH_DISTANCE < end)
            __builtin_prefetch(tecs_entry_key(&order, &scene, entries[i + PREFETCH_DISTANCE]));
        const tecs_sort_key *key = tecs_entry_key(&order, &scene, entries[i]);
        entries[i] = (uint64_t)(word == KEY_WORDS ? drawn_traits(&order, *key) : word_of(key, word)) << 32 |
                     (uint32_t)entries[i];
    }
    return true;
}

static void load(sorter *s, uint64_t *entries, uint32_t count, key_word word)
{
    s->entries = entries;
    s->word = word;
    tecs_parallel(count, tecs_slice_size(count), load_slice, s);
}

static key_word next_varying(const sorter *s, key_word word)
{
    while (word < KEY_WORDS && !s->varies[word])
        word++;
    return word;
}

// Sorts by one word, which the entries hold, and then each run that agrees in it by the next word.
static bool sort_from(sorter *s, uint64_t *entries, uint32_t count, key_word word)
{
    if (!tecs_radix_sort(entries, count, &s->order->spare))
        return false;
    key_word next = next_varying(s, word + 1);
    for (uint32_t first = 0, end = 1; next < KEY_WORDS && first < count; first = end++) {
        while (end < count && entries[end] >> 32 == entries[first] >> 32)
            end++;
        if (end - first == 1)
            continue;
        load(s, entries + first, end - first, next);
        if (!sort_from(s, entries + first, end - first, next))
            return false;
    }
    return true;
}

// The entries come with their major keys, and leave with their traits.
static bool sort(sorter *s, tecs_sort_entries *entries)
{
    key_word word = next_varying(s, WORD_LAYER);
    if (word != WORD_MAJOR && word != KEY_WORDS)
        load(s, entries->at, entries->count, word);
    if (word != KEY_WORDS && !sort_from(s, entries->at, entries->count, word))
        return false;
    load(s, entries->at, entries->count, KEY_WORDS);
    s->order->sorted = entries->count;
    return true;
}

// ---- Patching ----

static bool was_reordered(const tecs_scene *scene, uint32_t id)
{
    return scene->bits.at[id / 64].was_reordered >> id % 64 & 1;
}

// These three return false if the order cannot be patched after all. A chunk that has changed is such a case.
static bool remove_changed(tecs_draw_order *order, const tecs_scene *scene)
{
    uint64_t *entries = order->entries.at;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = order->entries.count; i < count; i++) {
        uint64_t entry = entries[i];
        bool changed = was_reordered(scene, tecs_entry_quad(order, entry) >> CELL_BITS);
        if (changed && entry & 1)
            return false;
        entries[kept] = entry;
        kept += !changed;
    }
    order->entries.count = kept;
    return true;
}

static bool gather_changed(sorter *s)
{
    s->order->gathered.count = 0;
    ARRAY_EACH (entry, s->scene->near) {
        uint32_t id = (uint32_t)*entry;
        if (was_reordered(s->scene, id) && is_shown(s->scene, s->region, s->order->options.hidden_layers, id) &&
            !(s->scene->keys.at[id].features & FEATURE_SPRITES && ARRAY_PUSH(s->order->gathered, id << CELL_BITS)))
            return false;
    }
    return true;
}

// Only the quads of one drawable can be equal.
static int compare(const sorter *s, uint64_t a, uint64_t b)
{
    const tecs_sort_key *a_key = tecs_entry_key(s->order, s->scene, a), *b_key = tecs_entry_key(s->order, s->scene, b);
    for (key_word word = WORD_LAYER; word < KEY_WORDS; word++)
        if (word_of(a_key, word) != word_of(b_key, word))
            return word_of(a_key, word) < word_of(b_key, word) ? -1 : 1;
    uint32_t a_spawned = s->scene->instances.at[tecs_entry_quad(s->order, a) >> CELL_BITS].spawn_order,
             b_spawned = s->scene->instances.at[tecs_entry_quad(s->order, b) >> CELL_BITS].spawn_order;
    return (a_spawned > b_spawned) - (a_spawned < b_spawned);
}

static bool merge_changed(sorter *s)
{
    tecs_sort_entries *entries = &s->order->entries, *changed = &s->order->gathered;
    uint32_t end = entries->count;
    if (!ARRAY_RESERVE(*entries, end + changed->count))
        return false;
    entries->count += changed->count;
    for (uint32_t left = changed->count; left; left--) {
        uint32_t place = 0;
        for (uint32_t high = end; place < high;) {
            uint32_t middle = (place + high) / 2;
            int side = compare(s, changed->at[left - 1], entries->at[middle]);
            if (!side)
                return false; // only the near list knows their order
            if (side < 0)
                high = middle;
            else
                place = middle + 1;
        }
        memmove(entries->at + place + left, entries->at + place, (end - place) * sizeof *entries->at);
        entries->at[place + left - 1] = changed->at[left - 1];
        end = place;
    }
    return true;
}

static bool patch(sorter *s)
{
    for (key_word word = WORD_LAYER; word < KEY_WORDS; word++)
        s->varies[word] = true;
    return remove_changed(s->order, s->scene) && gather_changed(s) && sort(s, &s->order->gathered) && merge_changed(s);
}

// ---- Updating ----

static bool has_same_options(const tecs_draw_order *order, const tecs_scene *scene, const tecs_order_options *options)
{
    const tecs_order_options *old = &order->options;
    return order->revision && options->divider_hash == old->divider_hash &&
           options->hidden_layers == old->hidden_layers && options->transparent == old->transparent &&
           (options->scale == old->scale || !scene->chunk_count);
}

bool tecs_draw_order_is_current(const tecs_draw_order *order, const tecs_scene *scene,
                                const tecs_order_options *options)
{
    return order->revision == scene->order_revision && has_same_options(order, scene, options);
}

bool tecs_draw_order_update(tecs_draw_order *order, const tecs_scene *scene, const tecs_region *region,
                            const tecs_order_options *options)
{
    bool few_changes = order->revision + 1 == scene->order_revision && has_same_options(order, scene, options) &&
                       !options->divider_count && scene->reordered_count <= order->entries.count / PATCHED_SHARE;
    order->options = *options;
    sorter s = {.order = order, .scene = scene, .region = region};
    bool ok =
        find_normal_states(order, scene) && ((few_changes && patch(&s)) || (gather(&s) && sort(&s, &order->entries)));
    order->revision = ok ? scene->order_revision : 0;
    return ok;
}

void tecs_draw_order_free(tecs_draw_order *order)
{
    tecs_free(order->entries.at);
    tecs_free(order->extras.at);
    tecs_free(order->normal_states.at);
    tecs_free(order->gathered.at);
    tecs_free(order->spare.at);
}

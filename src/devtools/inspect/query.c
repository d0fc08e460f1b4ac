// The request `query`. It goes through the entities by slot, which is an order that no change of components disturbs.
// In a large world that takes several frames, since it stops for each frame's deadline.
#include "devtools/inspect/entities.h"
#include "ecs/commands/pending.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"
#include "os/os.h"

enum {
    DEFAULT_LIMIT = 100,
    SLOTS_AT_ONCE = 4096, // between two looks at the clock
    FEW_CHILDREN = 4096,  // so many are found by their links, and more by going through all slots
};

// What lasts from frame to frame.
typedef struct query_progress {
    uint32_t next_slot;
    uint64_t total;
    uint32_t page_count;
    tecs_entity page[];
} query_progress;

typedef enum archetype_verdict {
    NOT_JUDGED,
    REJECTED,
    ACCEPTED,
    TEXTS_DECIDE, // the search is not in the name of any of its components
} archetype_verdict;

typedef ARRAY(const tecs_component *) component_list;

// The conditions, which are worked out anew in each frame, since a reload may come between.
typedef struct query_filter {
    const tecs_world *world;
    bool is_hopeless; // it needs a component that the world has never had
    component_list with, without, sparse_with, sparse_without;
    const tecs_component *child_of;
    tecs_entity parent;

    const char *search;
    tecs_entity searched_id;
    component_list sparse_found, texts; // those whose name holds the search, and Name and Key
    ARRAY(uint8_t) verdicts;            // by the id of an archetype
    uint64_t offset, limit;
} query_filter;

// ---- The filter ----

static bool add_terms(query_filter *filter, const tecs_json *names, component_list *dense, component_list *sparse)
{
    JSON_EACH (name, names) {
        const tecs_component *component = tecs_component_named(filter->world, name->text);
        filter->is_hopeless |= !component && dense == &filter->with;
        if (!component)
            continue;
        component_list *list = component->sparse ? sparse : dense;
        ARRAY_DROP(*list, component); // a name may be given many times
        if (!ARRAY_PUSH(*list, component))
            return false;
    }
    return true;
}

static bool add_search(query_filter *filter)
{
    ARRAY_EACH (component, filter->world->components.all) {
        const char *name = tecs_component_name(*component);
        bool is_text = !strcmp(name, "Name") || !strcmp(name, "Key");
        if (is_text && !ARRAY_PUSH(filter->texts, *component))
            return false;
        if ((*component)->sparse && tecs_text_holds(name, filter->search) &&
            !ARRAY_PUSH(filter->sparse_found, *component))
            return false;
    }
    return true;
}

static bool make_filter(const tecs_ask *ask, query_filter *filter)
{
    const tecs_json *with = tecs_json_member(ask->arguments, "with");
    const tecs_json *without = tecs_json_member(ask->arguments, "without");
    const char *search = tecs_json_text_at(ask->arguments, "search");
    *filter = (query_filter){.world = ask->world,
                             .child_of = tecs_component_named(ask->world, "ChildOf"),
                             .search = search && *search ? search : NULL,
                             .searched_id = tecs_json_entity_at(ask->arguments, "search"),
                             .offset = (uint64_t)tecs_json_number_at(ask->arguments, "offset", 0),
                             .limit = (uint64_t)tecs_json_number_at(ask->arguments, "limit", DEFAULT_LIMIT)};
    bool only_roots = tecs_json_bool_at(ask->arguments, "roots", false) && filter->child_of;
    return tecs_living_argument(ask, "parent", &filter->parent) && tecs_check_type_names(ask->world, with) &&
           tecs_check_type_names(ask->world, without) &&
           tecs_check_type_names(ask->world, tecs_json_member(ask->arguments, "values")) &&
           add_terms(filter, with, &filter->with, &filter->sparse_with) &&
           add_terms(filter, without, &filter->without, &filter->sparse_without) &&
           (!only_roots || ARRAY_PUSH(filter->sparse_without, filter->child_of)) &&
           (!filter->search || add_search(filter)) && ARRAY_COVER(filter->verdicts, ask->world->storage.tables.count);
}

static void free_filter(query_filter *filter)
{
    tecs_free(filter->with.at);
    tecs_free(filter->without.at);
    tecs_free(filter->sparse_with.at);
    tecs_free(filter->sparse_without.at);
    tecs_free(filter->sparse_found.at);
    tecs_free(filter->texts.at);
    tecs_free(filter->verdicts.at);
}

static archetype_verdict judge(const query_filter *filter, const tecs_table *archetype)
{
    ARRAY_EACH (component, filter->with)
        if (!tecs_table_column(archetype, *component))
            return REJECTED;
    ARRAY_EACH (component, filter->without)
        if (tecs_table_column(archetype, *component))
            return REJECTED;
    for (uint32_t i = 0; filter->search && i < archetype->column_count; i++)
        if (tecs_text_holds(tecs_component_name(archetype->columns[i].component), filter->search))
            return ACCEPTED;
    return filter->search ? TEXTS_DECIDE : ACCEPTED;
}

static bool is_found(const query_filter *filter, uint32_t slot)
{
    ARRAY_EACH (component, filter->sparse_found)
        if (tecs_sparse_has(*component, slot))
            return true;
    ARRAY_EACH (component, filter->texts) {
        const tecs_string *text = tecs_value_of(filter->world, &filter->world->slots.at[slot], *component);
        if (text && tecs_text_holds(*text, filter->search))
            return true;
    }
    return tecs_entity_in(filter->world, slot) == filter->searched_id;
}

static inline bool matches(const query_filter *filter, uint32_t slot)
{
    const tecs_slot *place = &filter->world->slots.at[slot];
    if (place->stamp & SLOT_DEAD)
        return false;
    const tecs_table *archetype = tecs_archetype_by_id(filter->world, place);
    uint8_t *verdict = &filter->verdicts.at[archetype->id];
    if (*verdict == NOT_JUDGED)
        *verdict = judge(filter, archetype);
    if (*verdict == REJECTED || (filter->parent && tecs_first_target(filter->child_of, slot) != filter->parent))
        return false;
    ARRAY_EACH (component, filter->sparse_with)
        if (!tecs_sparse_has(*component, slot))
            return false;
    ARRAY_EACH (component, filter->sparse_without)
        if (tecs_sparse_has(*component, slot))
            return false;
    return *verdict == ACCEPTED || is_found(filter, slot);
}

// ---- Searching ----

static inline void visit(const query_filter *filter, query_progress *progress, uint32_t slot)
{
    if (matches(filter, slot) && progress->total++ >= filter->offset && progress->page_count < filter->limit)
        progress->page[progress->page_count++] = tecs_entity_in(filter->world, slot);
}

static int rising(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

// Returns false, and visits none, if the parent has too many for this.
static bool visit_few_children(const query_filter *filter, query_progress *progress)
{
    uint32_t slots[FEW_CHILDREN], count = 0;
    tecs_edge *first =
        filter->child_of ? tecs_first_edge(filter->child_of, tecs_slot_of(filter->parent), RING_INCOMING) : NULL;
    EACH_EDGE (edge, first, RING_INCOMING) {
        if (count == FEW_CHILDREN)
            return false;
        slots[count++] = tecs_slot_of(edge->source);
    }
    qsort(slots, count, sizeof *slots, rising);
    for (uint32_t i = 0; i < count; i++)
        visit(filter, progress, slots[i]);
    return true;
}

// Returns whether it has finished.
static bool search_until(const query_filter *filter, query_progress *progress, double deadline)
{
    uint32_t end = filter->world->slots.count;
    if (!progress->next_slot) {
        bool is_finished = filter->is_hopeless || (filter->parent && visit_few_children(filter, progress));
        progress->next_slot = is_finished ? UINT32_MAX : 1;
    }
    while (progress->next_slot < end) {
        uint32_t first = progress->next_slot;
        progress->next_slot = end - first > SLOTS_AT_ONCE ? first + SLOTS_AT_ONCE : end;
        for (uint32_t slot = first; slot < progress->next_slot; slot++)
            visit(filter, progress, slot);
        if (tecs_os_seconds() > deadline)
            break;
    }
    return progress->next_slot >= end;
}

// ---- The answer ----

static bool write_row(tecs_ask *ask, tecs_entity entity)
{
    const tecs_json *values = tecs_json_given(ask->arguments, "values");
    const tecs_type **types = tecs_list_types_of(ask, entity);
    tecs_json_begin_object(ask->out, NULL);
    tecs_write_heading(ask, entity);
    tecs_json_begin_list(ask->out, "types");
    for (const tecs_type **type = types; type && *type; type++)
        tecs_json_put_text(ask->out, NULL, (*type)->name);
    tecs_json_end_list(ask->out);
    bool written = types && (!values || tecs_write_components(ask, entity, values));
    tecs_json_end_object(ask->out);
    return written;
}

static bool write_page(tecs_ask *ask, const query_progress *progress)
{
    bool written = true;
    tecs_json_put_uint(ask->out, "total", progress->total);
    tecs_json_begin_list(ask->out, "entities");
    for (uint32_t i = 0; written && i < progress->page_count; i++)
        written = !tecs_alive(ask->world, progress->page[i]) || write_row(ask, progress->page[i]);
    tecs_json_end_list(ask->out);
    return written;
}

bool tecs_answer_query(tecs_ask *ask, void *user)
{
    const tecs_inspector *inspector = user;
    query_filter filter;
    bool is_ready = make_filter(ask, &filter);
    if (is_ready && !ask->state)
        is_ready = (ask->state = tecs_ask_alloc(ask, sizeof(query_progress) + filter.limit * sizeof(tecs_entity)));
    ask->again = is_ready && !search_until(&filter, ask->state, inspector->deadline);
    free_filter(&filter);
    return is_ready && (ask->again || write_page(ask, ask->state));
}

// The requests `get` and `resources`, and what other answers say of an entity.
#include "devtools/inspect/entities.h"
#include "ecs/commands/pending.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"

enum {
    MAX_COUNTED_CHILDREN = 100000, // counting them takes a walk along all of their links
    MAX_ANCESTORS = 256,
};

bool tecs_living_argument(const tecs_ask *ask, const char *name, tecs_entity *entity)
{
    *entity = tecs_json_entity_at(ask->arguments, name);
    return !*entity || tecs_alive(ask->world, *entity) || tecs_fail_dead(*entity);
}

bool tecs_check_type_names(const tecs_world *world, const tecs_json *names)
{
    JSON_EACH (name, names)
        if (!tecs_inspected_type(world, name->text))
            return false;
    return true;
}

const tecs_type **tecs_list_types_of(tecs_ask *ask, tecs_entity entity)
{
    size_t count = tecs_types_of(ask->world, entity, NULL, 0);
    const tecs_type **types = tecs_ask_alloc(ask, (count + 1) * sizeof(const tecs_type *));
    if (types)
        tecs_types_of(ask->world, entity, types, count);
    return types;
}

// A Name and a Key are each one text.
static const char *text_of(const tecs_world *world, tecs_entity entity, const char *type_name)
{
    const tecs_component *component = tecs_component_named(world, type_name);
    const tecs_string *text = component ? tecs_value_of(world, tecs_slot_find(world, entity), component) : NULL;
    return text ? *text : NULL;
}

const char *tecs_entity_label(const tecs_world *world, tecs_entity entity)
{
    const char *name = text_of(world, entity, "Name");
    return name && *name ? name : text_of(world, entity, "Key");
}

// ---- The tree ----

static tecs_edge *first_child(const tecs_world *world, tecs_entity parent)
{
    const tecs_component *child_of = tecs_component_named(world, "ChildOf");
    return child_of ? tecs_first_edge(child_of, tecs_slot_of(parent), RING_INCOMING) : NULL;
}

void tecs_write_heading(tecs_ask *ask, tecs_entity entity)
{
    uint32_t children = 0;
    tecs_edge *first = first_child(ask->world, entity);
    EACH_EDGE (edge, first, RING_INCOMING)
        if (++children == MAX_COUNTED_CHILDREN)
            break;
    tecs_json_put_entity(ask->out, "id", entity);
    tecs_json_put_text(ask->out, "name", tecs_entity_label(ask->world, entity));
    tecs_json_put_entity(ask->out, "parent", tecs_parent(ask->world, entity));
    tecs_json_put_uint(ask->out, "children", children);
}

// Where `query` lists the entity among the roots, or among its parent's children. It lists them by slot.
static uint32_t index_among_siblings(tecs_world *world, tecs_entity entity)
{
    uint32_t index = 0, slot = tecs_slot_of(entity);
    tecs_entity parent = tecs_parent(world, entity);
    if (parent) {
        tecs_edge *first = first_child(world, parent);
        EACH_EDGE (edge, first, RING_INCOMING)
            index += tecs_slot_of(edge->source) < slot;
        return index;
    }
    const tecs_component *child_of = tecs_component_named(world, "ChildOf");
    for (uint32_t other = 1; other < slot; other++)
        index += !(world->slots.at[other].stamp & SLOT_DEAD) && !(child_of && tecs_sparse_has(child_of, other));
    return index;
}

static void write_index(tecs_ask *ask, tecs_entity entity)
{
    if (tecs_json_bool_at(ask->arguments, "indexes", false))
        tecs_json_put_uint(ask->out, "index", index_among_siblings(ask->world, entity));
}

static void write_ancestors(tecs_ask *ask, tecs_entity entity)
{
    tecs_entity ancestors[MAX_ANCESTORS];
    int count = 0;
    for (tecs_entity above = entity; count < MAX_ANCESTORS && (above = tecs_parent(ask->world, above));)
        ancestors[count++] = above;
    tecs_json_begin_list(ask->out, "ancestors");
    while (count--) {
        tecs_json_begin_object(ask->out, NULL);
        tecs_json_put_entity(ask->out, "id", ancestors[count]);
        tecs_json_put_text(ask->out, "name", tecs_entity_label(ask->world, ancestors[count]));
        write_index(ask, ancestors[count]);
        tecs_json_end_object(ask->out);
    }
    tecs_json_end_list(ask->out);
}

// ---- Values ----

static void write_links(tecs_ask *ask, tecs_entity entity, const tecs_type *type)
{
    tecs_edge *first = tecs_first_edge(tecs_component_known(ask->world, type), tecs_slot_of(entity), RING_OUTGOING);
    tecs_json_begin_list(ask->out, type->name);
    EACH_EDGE (edge, first, RING_OUTGOING)
        tecs_write_value(ask, NULL, type, edge->value);
    tecs_json_end_list(ask->out);
}

bool tecs_write_components(tecs_ask *ask, tecs_entity entity, const tecs_json *names)
{
    const tecs_type **types = tecs_list_types_of(ask, entity);
    tecs_json_begin_object(ask->out, "components");
    for (const tecs_type **type = types; type && *type; type++) {
        if (names && !tecs_json_lists(names, (*type)->name))
            continue;
        if (tecs_has_several_targets(*type))
            write_links(ask, entity, *type);
        else
            tecs_write_value(ask, (*type)->name, *type, tecs_get_raw(ask->world, entity, *type));
    }
    tecs_json_end_object(ask->out);
    return types;
}

bool tecs_answer_get(tecs_ask *ask, void *inspector)
{
    (void)inspector;
    tecs_entity entity;
    const tecs_json *names = tecs_json_given(ask->arguments, "types");
    if (!tecs_living_argument(ask, "entity", &entity) || !tecs_check_type_names(ask->world, names))
        return false;
    tecs_write_heading(ask, entity);
    write_ancestors(ask, entity);
    write_index(ask, entity);
    tecs_write_bounds(ask, entity);
    return tecs_write_components(ask, entity, names);
}

static bool has_resource(const tecs_world *world, const char *name)
{
    const tecs_component *component = tecs_component_named(world, name);
    return component && tecs_resource_is_set(component);
}

bool tecs_answer_resources(tecs_ask *ask, void *inspector)
{
    const tecs_json *names = tecs_json_given(ask->arguments, "types");
    const tecs_json *of_host = tecs_host_resource_names(ask, inspector);
    JSON_EACH (name, names)
        if (!has_resource(ask->world, name->text) && !tecs_json_lists(of_host, name->text))
            return tecs_fail("the world has no resource called %.100s", name->text);

    tecs_json_begin_object(ask->out, "resources");
    ARRAY_EACH (component, ask->world->components.all) {
        const tecs_type *type = &(*component)->schema->type;
        if (tecs_resource_is_set(*component) && (!names || tecs_json_lists(names, type->name)))
            tecs_write_value(ask, type->name, type, (*component)->resource);
    }
    JSON_EACH (name, of_host)
        if (!has_resource(ask->world, name->text) && (!names || tecs_json_lists(names, name->text)))
            tecs_json_put_raw(ask->out, name->text,
                              tecs_ask_host(ask, (tecs_host_question){TECS_TOPIC_RESOURCE, .name = name->text}));
    tecs_json_end_object(ask->out);
    return true;
}

// The requests `types` and `describe`, and finding a type by its name.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for strcasestr
#include "devtools/inspect/entities.h"
#include "ecs/storage/sparse.h"
#include "ecs/storage/table.h"

#include <string.h>

// The world's version counts, since a reload that was refused may have left a later one in the registry.
static const tecs_type *current_type(const tecs_world *world, const char *name)
{
    const tecs_component *component = tecs_component_named(world, name);
    return component ? &component->schema->type : tecs_type_find(name);
}

// Handles and the engine's plain structs, such as tecs_vec2, serve only as fields.
static bool is_only_for_fields(const tecs_type *type)
{
    return (type->flags & TECS_TYPE_HANDLE) || !strncmp(type->name, "tecs_", 5);
}

const tecs_type *tecs_inspected_type(const tecs_world *world, const char *name)
{
    const tecs_type *type = current_type(world, name);
    if (type && !is_only_for_fields(type))
        return type;
    tecs_fail("there is no component or resource called %.100s", name);
    return NULL;
}

bool tecs_is_host_table(const tecs_type *type)
{
    for (const tecs_field *field = type->fields; field->name; field++)
        if (field->nested && !strcmp(field->nested->name, "tecs_lua_value"))
            return true;
    return false;
}

bool tecs_has_several_targets(const tecs_type *type)
{
    return (type->flags & TECS_TYPE_RELATIONSHIP) && !(type->flags & TECS_TYPE_EXCLUSIVE);
}

bool tecs_text_holds(const char *text, const char *part)
{
    return text && strcasestr(text, part);
}

const tecs_json *tecs_host_resource_names(tecs_ask *ask, const tecs_inspector *inspector)
{
    const char *names =
        inspector->has_host ? tecs_ask_host(ask, (tecs_host_question){.topic = TECS_TOPIC_RESOURCE_NAMES}) : NULL;
    return names ? tecs_json_parse(ask->arena, names, strlen(names)) : NULL;
}

bool tecs_json_lists(const tecs_json *list, const char *text)
{
    JSON_EACH (item, list)
        if (!strcmp(item->text, text))
            return true;
    return false;
}

static const char *kind_of(const tecs_type *type)
{
    return type->flags & TECS_TYPE_RELATIONSHIP ? "relationship"
           : tecs_is_host_table(type)           ? "table"
           : type->size                         ? "component"
                                                : "tag";
}

// ---- types ----

static size_t count_entities(const tecs_world *world, const tecs_component *component)
{
    size_t count = 0;
    ARRAY_EACH (page, component->pages)
        for (int i = 0; *page && i < PAGE_SLOTS; i++)
            count += (*page)->presence[i] & SPARSE_HAS;
    ARRAY_EACH (table, world->storage.archetypes)
        count += tecs_table_column(*table, component) ? (*table)->count : 0;
    return count;
}

typedef struct listed_type {
    const char *name;
    const tecs_type *type; // NULL for a resource of the host's
} listed_type;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const listed_type *)a)->name, ((const listed_type *)b)->name);
}

static void write_listed(tecs_ask *ask, listed_type listed, const tecs_json *host_resources)
{
    const tecs_component *component = listed.type ? tecs_component_named(ask->world, listed.name) : NULL;
    tecs_json_begin_object(ask->out, NULL);
    tecs_json_put_text(ask->out, "name", listed.name);
    tecs_json_put_text(ask->out, "kind", listed.type ? kind_of(listed.type) : "table");
    tecs_json_put_uint(ask->out, "entities", component ? count_entities(ask->world, component) : 0);
    tecs_json_put_bool(ask->out, "resource",
                       (component && tecs_resource_is_set(component)) || tecs_json_lists(host_resources, listed.name));
    if (listed.type)
        tecs_json_put_uint(ask->out, "index", listed.type->index);
    tecs_json_end_object(ask->out);
}

bool tecs_answer_types(tecs_ask *ask, void *inspector)
{
    const tecs_json *host_resources = tecs_host_resource_names(ask, inspector);
    const char *search = tecs_json_text_at(ask->arguments, "search");
    ARRAY(listed_type) all = {0};
    bool listed = true;
    const tecs_type *type;
    for (uint32_t index = 1; listed && (type = tecs_type_at(index)); index++)
        if (type == current_type(ask->world, type->name) && !is_only_for_fields(type))
            listed = ARRAY_PUSH(all, (listed_type){type->name, type});
    JSON_EACH (name, host_resources)
        listed = listed && (current_type(ask->world, name->text) || ARRAY_PUSH(all, (listed_type){name->text, NULL}));
    if (all.count)
        qsort(all.at, all.count, sizeof *all.at, by_name);

    tecs_json_begin_list(ask->out, "types");
    ARRAY_EACH (each, all)
        if (!search || tecs_text_holds(each->name, search))
            write_listed(ask, *each, host_resources);
    tecs_json_end_list(ask->out);
    tecs_free(all.at);
    return listed;
}

// ---- describe ----

static void write_fields(tecs_json_writer *out, const tecs_field *fields)
{
    static const char *const kinds[] = {
        [TECS_FIELD_OPAQUE] = "opaque", [TECS_FIELD_BOOL] = "bool",     [TECS_FIELD_INT] = "int",
        [TECS_FIELD_UINT] = "uint",     [TECS_FIELD_FLOAT] = "float",   [TECS_FIELD_ENTITY] = "entity",
        [TECS_FIELD_STRING] = "text",   [TECS_FIELD_HANDLE] = "handle", [TECS_FIELD_STRUCT] = "struct"};
    tecs_json_begin_list(out, "fields");
    for (const tecs_field *field = fields; field && field->name; field++) {
        tecs_json_begin_object(out, NULL);
        tecs_json_put_text(out, "name", field->name);
        tecs_json_put_text(out, "type", field->type_name);
        tecs_json_put_text(out, "kind", kinds[field->kind]);
        if (field->count)
            tecs_json_put_uint(out, "count", field->count);
        if (field->kind == TECS_FIELD_STRUCT)
            write_fields(out, field->nested->fields);
        tecs_json_end_object(out);
    }
    tecs_json_end_list(out);
}

static void write_options(tecs_json_writer *out, const tecs_type *type)
{
    static const struct {
        tecs_type_flag flag;
        const char *name;
    } flags[] = {{TECS_TYPE_SPARSE, "sparse"},       {TECS_TYPE_TRANSIENT, "transient"},
                 {TECS_TYPE_DERIVED, "derived"},     {TECS_TYPE_PERSISTENT, "persistent"},
                 {TECS_TYPE_EXCLUSIVE, "exclusive"}, {TECS_TYPE_CASCADE, "cascade"},
                 {TECS_TYPE_TUNABLE, "tunable"}};
    tecs_json_begin_list(out, "flags");
    for (size_t i = 0; type && i < COUNT_OF(flags); i++)
        if (type->flags & flags[i].flag)
            tecs_json_put_text(out, NULL, flags[i].name);
    tecs_json_end_list(out);
    tecs_json_begin_list(out, "requires");
    for (int i = 0; type && i < TECS_MAX_TYPES && type->required.at[i]; i++)
        tecs_json_put_text(out, NULL, type->required.at[i]->name);
    tecs_json_end_list(out);
}

bool tecs_answer_describe(tecs_ask *ask, void *inspector)
{
    const char *name = tecs_json_text_at(ask->arguments, "type");
    const tecs_type *type = tecs_inspected_type(ask->world, name);
    if (!type && !tecs_json_lists(tecs_host_resource_names(ask, inspector), name))
        return false;
    bool is_table = !type || tecs_is_host_table(type);
    tecs_json_put_text(ask->out, "name", name);
    tecs_json_put_text(ask->out, "kind", type ? kind_of(type) : "table");
    write_options(ask->out, type);
    write_fields(ask->out, is_table ? NULL : type->fields); // a table's fields have no fixed kinds
    if (!type)
        tecs_json_put_raw(ask->out, "defaults", "{}");
    else if (is_table)
        tecs_json_put_raw(ask->out, "defaults",
                          tecs_ask_host(ask, (tecs_host_question){.topic = TECS_TOPIC_TABLE_DEFAULTS, .type = type}));
    else
        tecs_write_value(ask, "defaults", type, type->defaults);
    return true;
}

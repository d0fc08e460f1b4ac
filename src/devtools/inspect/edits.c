// The requests that change entities and resources. Each first makes drafts of all new values and has the host plan its
// share, so that a wrong request is refused before anything has changed.
#include "devtools/inspect/entities.h"
#include "ecs/commands/key.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/text.h"

#include <inttypes.h>

enum {
    MAX_LINKS = 1000,           // of one relationship, in one request
    MAX_DRAFT_BYTES = 64 << 20, // in one request
};

typedef enum change_kind {
    SET_COMPONENT, // or link
    UNLINK,        // `value` is the old link's
    REMOVE_COMPONENT,
    SET_RESOURCE,
} change_kind;

typedef struct planned_change {
    change_kind kind;
    const tecs_type *type;
    void *value;
    struct planned_change *next;
} planned_change;

typedef enum edit_stage {
    UNPLANNED,
    PLANNED,
    APPLIED,
} edit_stage;

typedef struct edit_plan {
    tecs_ask *ask;
    edit_stage stage;
    tecs_entity entity; // 0 for a spawn, until that is made
    planned_change *first, *last;
    size_t count, draft_bytes;
} edit_plan;

// ---- Planning ----

// Adds a change whose value is a copy of `base`, or of the defaults. Returns NULL after tecs_fail.
static planned_change *add_change(edit_plan *plan, change_kind kind, const tecs_type *type, const void *base)
{
    if ((plan->draft_bytes += type->size) > MAX_DRAFT_BYTES) {
        tecs_fail("the values would take more than %d MiB", MAX_DRAFT_BYTES >> 20);
        return NULL;
    }
    planned_change *change = tecs_ask_alloc(plan->ask, sizeof *change);
    void *value = change ? tecs_ask_alloc(plan->ask, type->size) : NULL;
    if (!value)
        return NULL;
    *change = (planned_change){kind, type, memcpy(value, base ? base : type->defaults, type->size), NULL};
    *(plan->last ? &plan->last->next : &plan->first) = change;
    plan->count++;
    return plan->last = change;
}

static bool plan_value(edit_plan *plan, const tecs_component *component, const tecs_json *given, const void *base)
{
    tecs_world *world = plan->ask->world;
    const planned_change *change = add_change(plan, SET_COMPONENT, &component->schema->type, base);
    return change && tecs_read_value(plan->ask, change->type, given, change->value) &&
           (!component->relationship || tecs_link_allowed(world, component, plan->entity, change->value)) &&
           (component != world->components.key ||
            tecs_key_free_for(world, plan->entity, ((const Key *)change->value)->value));
}

// Starts from the link to the given target, if the entity has one.
static bool plan_link(edit_plan *plan, const tecs_component *component, const tecs_json *given)
{
    tecs_entity target = tecs_json_entity_at(given, "target");
    const tecs_edge *edge = plan->entity && target ? tecs_edge_find(component, plan->entity, target) : NULL;
    if (given->kind == TECS_JSON_OBJECT && !target)
        return tecs_fail("%s: a link needs the id of its `target`", tecs_component_name(component));
    return plan_value(plan, component, given, edge ? edge->value : NULL);
}

static bool plan_link_at(edit_plan *plan, const tecs_component *component, const tecs_json *given)
{
    const tecs_type *type = &component->schema->type;
    uint32_t index;
    if (!tecs_read_index(given->key, (uint32_t)tecs_targets_raw(plan->ask->world, plan->entity, type, NULL, 0), &index))
        return tecs_wrap_error("%s", type->name);
    const tecs_edge *edge = tecs_first_edge(component, tecs_slot_of(plan->entity), RING_OUTGOING);
    while (index--)
        edge = edge->next[RING_OUTGOING];
    bool is_moved = tecs_json_member(given, "target") && tecs_json_entity_at(given, "target") != edge->target;
    return (!is_moved || add_change(plan, UNLINK, type, edge->value)) &&
           plan_value(plan, component, given, edge->value);
}

// A list replaces all links, an object of indices changes some, and an object of fields is one link.
static bool plan_links(edit_plan *plan, const tecs_component *component, const tecs_json *given)
{
    bool is_list = given->kind == TECS_JSON_LIST;
    if (!is_list && !(given->first && *given->first->key >= '0' && *given->first->key <= '9'))
        return plan_link(plan, component, given);
    if (given->count > MAX_LINKS)
        return tecs_fail("%s: a request may set at most %d links", tecs_component_name(component), MAX_LINKS);
    bool planned = !is_list || !plan->entity || add_change(plan, REMOVE_COMPONENT, &component->schema->type, NULL);
    JSON_EACH (link, given)
        planned = planned && (is_list ? plan_link : plan_link_at)(plan, component, link);
    return planned;
}

static bool is_given_once(const tecs_json *object, const tecs_json *member)
{
    return tecs_json_member(object, member->key) == member || tecs_fail("%.100s is given twice", member->key);
}

static bool plan_components(edit_plan *plan)
{
    tecs_world *world = plan->ask->world;
    const tecs_json *components = tecs_json_member(plan->ask->arguments, "components");
    JSON_EACH (given, components) {
        const tecs_type *type = tecs_inspected_type(world, given->key);
        const tecs_component *component = type ? tecs_component_of(world, type) : NULL;
        if (!component || !is_given_once(components, given) ||
            !(tecs_has_several_targets(type)
                  ? plan_links(plan, component, given)
                  : plan_value(plan, component, given, tecs_get_raw(world, plan->entity, type))))
            return false;
    }
    return true;
}

static bool plan_resources(edit_plan *plan, const tecs_inspector *inspector)
{
    const tecs_json *resources = tecs_json_member(plan->ask->arguments, "resources");
    JSON_EACH (given, resources) {
        const tecs_component *component = tecs_component_named(plan->ask->world, given->key);
        if (component && tecs_resource_is_set(component)) {
            const planned_change *change =
                is_given_once(resources, given)
                    ? add_change(plan, SET_RESOURCE, &component->schema->type, component->resource)
                    : NULL;
            if (!change || !tecs_read_value(plan->ask, change->type, given, change->value))
                return false;
        } else if (inspector->has_host) {
            tecs_ask_host(plan->ask,
                          (tecs_host_question){TECS_TOPIC_PLAN_RESOURCE, .name = given->key, .given = given});
        } else {
            return tecs_fail("the world has no resource called %.100s", given->key);
        }
    }
    return true;
}

static bool plan_set(edit_plan *plan, const tecs_inspector *inspector)
{
    bool has_components = tecs_json_given(plan->ask->arguments, "components");
    if (has_components != (plan->entity != 0) ||
        !(has_components || tecs_json_given(plan->ask->arguments, "resources")))
        return tecs_fail("give `entity` with `components`, or `resources`, or all three");
    return plan_components(plan) && plan_resources(plan, inspector);
}

static bool plan_spawn(edit_plan *plan, const tecs_inspector *inspector)
{
    (void)inspector;
    return plan_components(plan);
}

static bool plan_remove(edit_plan *plan, const tecs_inspector *inspector)
{
    (void)inspector;
    JSON_EACH (name, tecs_json_member(plan->ask->arguments, "types")) {
        const tecs_type *type = tecs_inspected_type(plan->ask->world, name->text);
        if (type && !tecs_get_raw(plan->ask->world, plan->entity, type))
            return tecs_fail("entity %" PRIu64 " has no %s", plan->entity, type->name);
        if (!type || !add_change(plan, REMOVE_COMPONENT, type, NULL))
            return false;
    }
    return true;
}

// ---- Applying ----

static bool apply_change(tecs_world *world, tecs_entity entity, const planned_change *change)
{
    size_t errors = world->errors;
    if (change->kind == SET_COMPONENT) {
        tecs_set_raw(world, entity, change->type, change->value);
    } else if (change->kind == UNLINK) {
        tecs_unlink_raw(world, entity, change->type, tecs_target_in(change->value));
    } else if (change->kind == REMOVE_COMPONENT) {
        tecs_remove_raw(world, entity, change->type);
    } else {
        // tecs_set_resource would make this the initial value too, before the first frame.
        memcpy(tecs_resource_raw(world, change->type), change->value, change->type->size);
    }
    return world->errors == errors;
}

static bool apply_changes(edit_plan *plan)
{
    bool applied = true;
    for (const planned_change *change = plan->first; applied && change; change = change->next)
        applied = tecs_adopt_text(plan->ask->world, tecs_schema_of(change->type), change->value);
    for (const planned_change *change = plan->first; applied && change; change = change->next)
        applied = apply_change(plan->ask->world, plan->entity, change);
    return applied;
}

static bool apply_spawn(edit_plan *plan)
{
    tecs_value *values = tecs_ask_alloc(plan->ask, plan->count * sizeof *values), *next = values;
    for (const planned_change *change = plan->first; values && change; change = change->next)
        *next++ = (tecs_value){.type = change->type, .data = change->value};
    return values && (plan->entity = tecs_spawn_raw(plan->ask->world, values, plan->count));
}

static bool apply_despawn(edit_plan *plan)
{
    tecs_despawn(plan->ask->world, plan->entity);
    return !tecs_alive(plan->ask->world, plan->entity) || tecs_staging(plan->ask->world);
}

// A game with a host comes here three times: to plan, to apply once the host has planned too, and to answer.
static bool edit(tecs_ask *ask, const tecs_inspector *inspector, bool (*make_plan)(edit_plan *, const tecs_inspector *),
                 bool (*apply)(edit_plan *))
{
    edit_plan *plan = ask->state ? ask->state : (ask->state = tecs_ask_alloc(ask, sizeof *plan));
    if (!plan)
        return false;
    if (plan->stage == UNPLANNED) {
        plan->ask = ask;
        if (!tecs_living_argument(ask, "entity", &plan->entity) || (make_plan && !make_plan(plan, inspector))) {
            tecs_ask_drop_questions(ask);
            return false;
        }
        plan->stage = PLANNED;
    }
    if (plan->stage == APPLIED || tecs_ask_waits(ask))
        return true;

    // Observers see the whole edit at once.
    int scope = tecs_scope_open(ask->world);
    bool applied = apply(plan);
    tecs_scope_close(ask->world, scope);
    plan->stage = APPLIED;
    tecs_ask_drop_questions(ask);
    if (applied && inspector->has_host)
        tecs_ask_host(ask, (tecs_host_question){TECS_TOPIC_COMMIT, .entity = plan->entity});
    return applied;
}

bool tecs_answer_set(tecs_ask *ask, void *inspector)
{
    return edit(ask, inspector, plan_set, apply_changes);
}

bool tecs_answer_remove(tecs_ask *ask, void *inspector)
{
    return edit(ask, inspector, plan_remove, apply_changes);
}

bool tecs_answer_despawn(tecs_ask *ask, void *inspector)
{
    return edit(ask, inspector, NULL, apply_despawn);
}

bool tecs_answer_spawn(tecs_ask *ask, void *inspector)
{
    if (!edit(ask, inspector, plan_spawn, apply_spawn))
        return false;
    tecs_json_put_entity(ask->out, "id", ((const edit_plan *)ask->state)->entity);
    return true;
}

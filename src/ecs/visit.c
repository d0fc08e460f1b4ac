// Going over every value that a world holds.
#include "ecs/commands/pending.h"
#include "ecs/storage/relation.h"

static void visit_component(const tecs_component *component, tecs_values_fn *visit, void *user)
{
    const tecs_type *type = &component->schema->type;
    EACH_EDGE (edge, component->edges, RING_ALL)
        visit(type, edge->value, 1, user);
    for (uint32_t slot = 0; !component->relationship && (slot = tecs_sparse_next(component, slot, true)); slot++)
        visit(type, tecs_sparse_value(component, slot), 1, user);
    if (component->resource)
        visit(type, component->resource, 1, user);
    if (component->initial_resource)
        visit(type, component->initial_resource, 1, user);
    if (component->plugin_resource)
        visit(type, component->plugin_resource, 1, user);
}

void tecs_visit_all(tecs_world *world, tecs_values_fn *visit, void *user)
{
    ARRAY_EACH (each, world->storage.tables) {
        const tecs_table *table = *each;
        for (uint32_t i = 0; table && tecs_table_used(table) && i < table->data_count; i++)
            visit(&table->columns[i].component->schema->type, table->columns[i].data, tecs_table_used(table), user);
    }
    ARRAY_EACH (pending, world->commands.pending)
        for (const tecs_staged_value *value = pending->values; value; value = value->next)
            visit(&value->component->schema->type, value->data, 1, user);
    ARRAY_EACH (component, world->components.all)
        if ((*component)->size)
            visit_component(*component, visit, user);
}

bool tecs_visit_values(tecs_world *world, tecs_values_fn *visit, void *user)
{
    if (tecs_is_staging(world) || world->commands.needs_barrier)
        return false;
    tecs_visit_all(world, visit, user);
    return true;
}

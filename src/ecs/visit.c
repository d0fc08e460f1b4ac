// Going over every value that a world holds.
#include "ecs/relation.h"
#include "ecs/table.h"

static void visit_sparse(const tecs_component *component, tecs_values_fn *visit, void *user)
{
    const tecs_type *type = &component->schema->type;
    EACH_EDGE (edge, component->edges, RING_ALL)
        visit(type, edge->value, 1, user);
    for (uint32_t slot = 0; !component->relationship && (slot = tecs_sparse_next(component, slot, false)); slot++)
        visit(type, tecs_sparse_value(component, slot), 1, user);
}

bool tecs_visit_values(tecs_world *world, tecs_values_fn *visit, void *user)
{
    if (tecs_is_staging(world) || world->unsettled)
        return false;
    ARRAY_EACH (each, world->archetypes) {
        const tecs_table *table = *each;
        for (uint32_t i = 0; table->count && i < table->data_count; i++)
            visit(&table->columns[i].component->schema->type, table->columns[i].data, table->count, user);
    }
    ARRAY_EACH (component, world->components) {
        if ((*component)->sparse && (*component)->size)
            visit_sparse(*component, visit, user);
        if ((*component)->resource)
            visit(&(*component)->schema->type, (*component)->resource, 1, user);
    }
    return true;
}

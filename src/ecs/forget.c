// Forgetting where things lie. Views serve the inline lookups; recipes and shortcuts, the ways, serve spawns and moves.
#include "ecs/table.h"

void tecs_ways_forget(tecs_world *world, tecs_table *table)
{
    if (table && !table->on_a_way)
        return;
    for (tecs_recipe_ *recipe = world->directory.recipes; recipe < world->directory.recipes + TECS_RECIPES_; recipe++)
        if (!table || recipe->table == table)
            recipe->value_count = 0;
    for (int adding = 0; adding < 2; adding++)
        for (tecs_shortcut *way = world->shortcuts[adding]; way < world->shortcuts[adding] + SHORTCUTS; way++)
            if (!table || way->from == table || way->to == table)
                way->key = 0;
    if (table)
        table->on_a_way = false;
}

void tecs_views_forget(tecs_table *table)
{
    tecs_ways_forget(table->world, table);
    for (uint32_t i = 0; table->world && i < table->column_count; i++) {
        uint64_t key = table->columns[i].component->schema->type.key_ + table->id;
        tecs_view_put(table->world, TECS_READ_VIEW_, key, NULL);
        tecs_view_put(table->world, TECS_WRITE_VIEW_, key, NULL);
    }
}

void tecs_forget_all(tecs_world *world)
{
    tecs_ways_forget(world, NULL);
    memset(world->directory.view_keys, 0, sizeof world->directory.view_keys);
}

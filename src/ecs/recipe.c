// The quick way to spawn. Whatever makes a spawn more than a new row in the same table forgets the recipes.
#include "ecs/recipe.h"

#include "ecs/slots.h"

void tecs_recipe_learn(tecs_world *world, const tecs_value *values, size_t count, tecs_table *table)
{
    if (count - 1 >= TECS_RECIPE_VALUES_ || table->column_count >= 64)
        return;
    tecs_recipe_ *recipe = tecs_recipe_place_(world, values, count);
    recipe->value_count = count;
    recipe->staged = table != table->archetype;
    recipe->table = table;
    recipe->unwritten = ((uint64_t)1 << table->data_count) - 1;
    for (size_t i = 0; i < count; i++) {
        int column = tecs_table_entry(table, values[i].type->index)->column;
        recipe->types[i] = values[i].type->index;
        recipe->columns[i] = table->columns[column].data;
        recipe->unwritten &= ~((uint64_t)1 << column);
    }
    table->on_a_way = true;
}

APART static tecs_new_row_ complete(const tecs_recipe_ *recipe, tecs_new_row_ made)
{
    tecs_mark_(&recipe->table->watchers, made.row);
    for (uint64_t columns = recipe->unwritten; columns; columns &= columns - 1) {
        const tecs_column *column = &recipe->table->columns[__builtin_ctzll(columns)];
        tecs_copy(tecs_cell(column, made.row), tecs_column_defaults(column), column->size);
    }
    return made;
}

tecs_new_row_ tecs_follow_recipe_(tecs_world *world, const tecs_recipe_ *recipe)
{
    tecs_table *table = recipe->table;
    uint32_t row = table->count;
    if (!LIKELY(recipe->staged == tecs_is_staging(world) && row < table->capacity && tecs_id_at_hand(world)))
        return (tecs_new_row_){0};
    tecs_new_row_ made = {tecs_id_take(world, table->id, row), row};
    tecs_table_ids(table)[row] = made.entity;
    table->count = row + 1;
    return recipe->unwritten | table->watchers.count ? complete(recipe, made) : made;
}

tecs_entity tecs_spawn_raw(tecs_world *world, const tecs_value *values, size_t value_count)
{
    const tecs_recipe_ *recipe = tecs_recipe_for_(world, values, value_count);
    tecs_new_row_ made = recipe ? tecs_follow_recipe_(world, recipe) : (tecs_new_row_){0};
    if (!LIKELY(made.entity))
        return tecs_spawn_slowly_(world, values, value_count);
    for (size_t i = 0; i < value_count; i++)
        tecs_copy(recipe->columns[i] + made.row * values[i].type->size, values[i].data, values[i].type->size);
    return made.entity;
}

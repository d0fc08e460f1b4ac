// The other tests rely on tecs_world_validate. This plants a fault of each kind, and expects it to be found.
#include "ecs/query/query.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"
#include "support.h"

TECS_COMPONENT(Poisoned, (int, frames), TECS_SPARSE);

static tecs_entity parent, child;
static tecs_query *hurt;

static tecs_table *table_of(tecs_entity entity)
{
    return world->storage.tables.at[tecs_slot_find(world, entity)->table];
}

static void populate(void)
{
    hurt = tecs_query_create(world, .include = TECS_TYPES(Health), .changed = TECS_TYPES(Health));
    parent = tecs_spawn(world, TECS(Health));
    child = tecs_spawn(world, TECS(Health), TECS(ChildOf, .target = parent));
    tecs_set(world, child, TECS(Poisoned));
    tecs_despawn(world, tecs_spawn(world, TECS(Health)));
    tecs_get_mut(world, parent, Health)->points = tecs_get(world, child, Health)->points;
}

// Overwrites a field, expects the named check to fail, and puts the field back.
#define assert_found(field, wrong_value, check)       \
    do {                                              \
        __typeof__(field) right_value = (field);      \
        (field) = (wrong_value);                      \
        bool is_valid = tecs_world_validate(world);   \
        (field) = right_value;                        \
        assert_false(is_valid);                       \
        assert_non_null(strstr(tecs_error(), check)); \
        assert_valid(world);                          \
    } while (0)

TEST(a_fault_in_the_ids_is_found)
{
    populate();
    assert_found(world->slots.at[tecs_slot_of(child)].row, 0, "check_archetype");
    assert_found(table_of(child)->count, 1, "check_tables");
    assert_found(world->storage.free_ids.at[0], child + GENERATION_STEP, "check_id_pool");
}

TEST(a_stale_cache_is_found)
{
    populate();
    uint8_t elsewhere[1];
    size_t at = (TECS_TYPE(Health)->key_ + table_of(parent)->id) % TECS_CACHE_ENTRIES_;
    assert_found(world->header.cached[TECS_READ_CACHE_][at], elsewhere, "check_cached_column");
    assert_found(world->header.trackers[at], NULL, "check_cached_column");
    assert_found(world->header.cached[TECS_PAGE_CACHE_][TECS_TYPE(Poisoned)->key_ % TECS_CACHE_ENTRIES_], elsewhere,
                 "check_cached_column");
    assert_found(world->commands.spawn_caches.at[0]->columns[0].cells, elsewhere, "check_spawn_cache");
    assert_found(world->storage.root, table_of(parent), "check_spawn_caches");
}

TEST(a_fault_in_a_query_is_found)
{
    populate();
    assert_found(hurt->matches.count, 0, "check_query");
    assert_found(hurt->matches.at[0].table, world->storage.empty_table, "check_match");
    assert_found(hurt->matches.at[0].changes->any, false, "check_change_bits");
}

TEST(a_fault_in_a_page_or_a_link_is_found)
{
    populate();
    tecs_component *poisoned = tecs_component_known(world, TECS_TYPE(Poisoned));
    tecs_component *child_of = tecs_component_known(world, TECS_TYPE(ChildOf));
    assert_found(poisoned->pages.at[0]->presence[tecs_slot_of(child)], SPARSE_HAS, "Poisoned: check_page");
    assert_found(child_of->edges->target, child, "ChildOf: check_links");
    assert_found(tecs_ends_of(child_of, tecs_slot_of(parent))->incoming, NULL, "ChildOf: check_links");
}

int main(void)
{
    const struct CMUnitTest tests[] = {CASE(a_fault_in_the_ids_is_found), CASE(a_stale_cache_is_found),
                                       CASE(a_fault_in_a_query_is_found), CASE(a_fault_in_a_page_or_a_link_is_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// A small world with some of everything that the ECS stores, and a check that a world hangs together.
#pragma once

#include <string.h>
#include <tecs/ecs.h>

TECS_HANDLE(emblem);
TECS_STRUCT(Corner, (float, x), (short, y));
TECS_COMPONENT(Memo, (void *, memory), (int, size, 7), TECS_TRANSIENT);
TECS_COMPONENT(Villager, (bool, awake), (emblem, badge), (tecs_string, motto, "none"), (tecs_entity, rival),
               TECS_ARRAY(Corner, plot, 2), TECS_UNSAVED(void *, buffer), TECS_REQUIRES(Memo));
TECS_COMPONENT(Purse, (int, coins, 3));
TECS_COMPONENT(Rumour, (double, age), (tecs_string, words), TECS_SPARSE, TECS_REQUIRES(Purse));
TECS_TAG(Asleep, TECS_SPARSE);
TECS_TAG(Elder, TECS_REQUIRES(Asleep));
TECS_TAG(Scenery, TECS_DERIVED);
TECS_RELATIONSHIP(Owes, (int, amount));
TECS_RELATIONSHIP(Follows, TECS_EXCLUSIVE);
TECS_RESOURCE(Calendar, (int, day), (tecs_string, season), TECS_PERSISTENT);

static inline const char *emblem_name(uint32_t id, void *user)
{
    (void)user;
    return id == 1 ? "oak" : NULL;
}

static inline uint32_t emblem_id(const char *name, void *user)
{
    (void)user;
    return !strcmp(name, "oak") || tecs_fail("there is no such emblem");
}

static inline void earn(tecs_rows *rows)
{
    Purse *purse = tecs_column_mut(rows, Purse);
    for (int i = 0; i < rows->count; i++)
        purse[i].coins ^= 1;
}

static size_t letters_heard;

static inline void look_at(tecs_rows *rows)
{
    const Rumour *rumour = tecs_column(rows, Rumour);
    for (int i = 0; i < rows->count; i++)
        letters_heard += rumour[i].words ? strlen(rumour[i].words) : 0;
}

static inline void village_rules(tecs_world *in)
{
    tecs_name_handles(in, emblem, .name_of = emblem_name, .id_of = emblem_id);
    tecs_create_state(in, .name = "Day", .on_blur.apply = TECS_STATE_PAUSE);
    tecs_create_state(in, .name = "Night");
    tecs_add_system(in, .name = "earn", .phase = TECS_UPDATE, .each = earn, .include = TECS_TYPES(Purse),
                    .run_if = tecs_every(0.05, 0.01));
    tecs_query_create(in, .include = TECS_TYPES(Rumour), .changed = TECS_TYPES(Purse, ChildOf), .entered = look_at,
                      .left = look_at);
}

static inline void village_people(tecs_world *in)
{
    tecs_despawn(in, tecs_spawn(in, TECS(Purse)));
    tecs_entity mayor = tecs_spawn(in, TECS(Transform2D, .x = 4), TECS(Key, .value = "mayor"), TECS(Elder),
                                   TECS(Villager, .awake = true, .badge = {1}, .motto = "Onward"));
    tecs_push_state(in, "Day");
    tecs_entity folk[20] = {0};
    tecs_spawn_batch(in, 20, folk, TECS(Purse), TECS(Name, .value = "folk"));
    for (int i = 0; i < 4; i++) {
        tecs_entity child = tecs_spawn(in, TECS(ChildOf, .target = mayor), TECS(RelativeTransform, .x = 2));
        tecs_set(in, child, TECS(Rumour, .words = "It will rain"));
        tecs_set(in, child, TECS(Follows, .target = folk[i]));
        tecs_set(in, folk[0], TECS(Owes, .target = child, .amount = i));
    }
    tecs_spawn(in, TECS(Scenery));
    tecs_spawn(in, TECS(TTL, .remaining = 1));
    tecs_despawn(in, folk[19]);
    tecs_set_resource(in, TECS(Calendar, .day = 9, .season = "spring"));
}

static inline bool same_bytes(const tecs_buffer *a, const tecs_buffer *b)
{
    return a->size == b->size && !memcmp(a->data, b->data, a->size);
}

static inline bool rows_agree_with_ids(tecs_world *in, const tecs_type *type)
{
    bool agree = true;
    tecs_query *query = tecs_query_create(in, .include = {{type}});
    tecs_each (rows, query) {
        for (size_t i = 0; i < (size_t)rows->count; i++) {
            const char *value = tecs_get_raw(in, rows->entities[i], type), *column = tecs_column_raw(rows, type);
            agree &= value && (!type->size || value == column + i * type->size);
        }
    }
    tecs_query_destroy(query);
    return query && agree;
}

// Empties the world. A restore checks ids, links and keys, so a world that survives one unchanged is sound.
static inline bool hangs_together(tecs_world *in)
{
    const tecs_types types = TECS_TYPES(Transform2D, Key, Villager, Purse, Rumour, Asleep, ChildOf, Owes, Follows);
    bool sound = true;
    for (const tecs_type *const *type = types.at; *type; type++)
        sound &= rows_agree_with_ids(in, *type);

    tecs_buffer saves[3] = {0};
    sound = sound && tecs_save(in, &saves[0], NULL);
    tecs_despawn_all(in);
    sound = sound && !tecs_stats(in).entities;
    for (int i = 1; i < 3; i++)
        sound = sound && tecs_restore(in, saves[i - 1].data, saves[i - 1].size) && tecs_save(in, &saves[i], NULL);
    sound = sound && same_bytes(&saves[1], &saves[2]);
    for (int i = 0; i < 3; i++)
        tecs_buffer_free(&saves[i]);
    tecs_despawn_all(in);
    return sound && !tecs_stats(in).entities;
}

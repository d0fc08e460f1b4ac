// A snapshot is refused and changes nothing, or it gives a world that runs and can be saved again.
#include "ecs/snapshot/format.h"
#include "ecs/village.h"
#include "fuzz.h"

// Each new state registers a type for as long as the process lasts, which millions of runs would feel.
static bool has_new_state(const uint8_t *bytes, size_t size)
{
    tecs_saved saved;
    bool found = false;
    for (uint32_t i = 0, parsed = tecs_snapshot_parse(&saved, bytes, size); parsed && i < saved.state_count; i++) {
        char tag[300];
        snprintf(tag, sizeof tag, "%sState", saved.states[i].name);
        found |= !tecs_type_find(tag);
    }
    tecs_arena_free(&saved.memory);
    return found;
}

static void restore_into_village(const uint8_t *bytes, size_t size)
{
    tecs_world *world = tecs_world_create();
    tecs_on_error(world, NULL, NULL);
    tecs_on_restore_note(world, NULL, NULL);
    village_rules(world);
    tecs_spawn(world, TECS(Key, .value = "mayor"), TECS(Rumour, .words = "old"));
    tecs_buffer before = {0}, after = {0};
    REQUIRE(tecs_save(world, &before, NULL));

    int scope = size % 3 ? 0 : tecs_scope_open(world); // as in a system
    bool restored = tecs_restore(world, bytes, size);
    tecs_scope_close(world, scope);
    if (restored) {
        tecs_update(world, 0.04);
        tecs_spawn(world, TECS(Purse));
        if (size % 2 && tecs_peek_state(world))
            tecs_pop_state(world);
        REQUIRE(hangs_together(world));
    } else {
        REQUIRE(tecs_save(world, &after, NULL) && same_bytes(&before, &after));
    }
    tecs_buffer_free(&before);
    tecs_buffer_free(&after);
    tecs_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tecs_blob blob;
    if (tecs_snapshot_blob(data, size, "title", &blob))
        REQUIRE((const uint8_t *)blob.data + blob.size <= data + size);
    if (size < SNAPSHOT_HEADER_SIZE)
        return 0;

    uint8_t *bytes = malloc(size);
    REQUIRE(bytes);
    memcpy(bytes, data, size);
    memcpy(bytes + SNAPSHOT_SIZE_AT, &(uint64_t){size}, sizeof(uint64_t));
    if (!tecs_type_at(500) || !has_new_state(bytes, size))
        restore_into_village(bytes, size);
    free(bytes);
    return 0;
}

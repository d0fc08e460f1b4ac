// Reading the spawn order, and keeping it in snapshots.
#include "render/scene/spawn_order.h"

#include <string.h>
#include <tecs/ecs/snapshot.h>

uint32_t tecs_spawn_order_of(tecs_world *world, tecs_entity entity)
{
    size_t count;
    return tecs_spawn_numbers(world, &count)[tecs_slot_of(entity)] % FIRST_IMMEDIATE_ORDER;
}

static bool save_numbers(tecs_world *world, tecs_buffer *out, void *user)
{
    (void)user;
    size_t count;
    const uint32_t *numbers = tecs_spawn_numbers(world, &count);
    return tecs_buffer_append(out, numbers, count * sizeof *numbers);
}

static void load_numbers(tecs_world *world, const void *data, size_t size, void *user)
{
    (void)user;
    size_t count;
    uint32_t *numbers = tecs_spawn_numbers(world, &count);
    size_t saved = size / sizeof *numbers < count ? size / sizeof *numbers : count;
    if (saved)
        memcpy(numbers, data, saved * sizeof *numbers);
    memset(numbers + saved, 0, (count - saved) * sizeof *numbers);

    // Format 1 does not say which number was the latest.
    for (size_t slot = 1; tecs_restore_version(world) == 1 && slot < count; slot++)
        numbers[0] = numbers[slot] > numbers[0] ? numbers[slot] : numbers[0];
}

bool tecs_spawn_order_install(tecs_world *world)
{
    return tecs_add_snapshot_handler(world, .name = "gfx.spawn_order", .save = save_numbers, .load = load_numbers);
}

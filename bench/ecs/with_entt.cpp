// EnTT at its quickest for each case: cached storages, all inlined, and an owning group only where it iterates.
#include "bench.h"
#include "contest/entt_archive.h"

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <memory>
#include <vector>

namespace
{

struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
struct Marked {
};

struct State {
    entt::registry registry;
    std::vector<entt::entity> ids = std::vector<entt::entity>(bench_size);
    std::vector<Position> positions;
    std::vector<Velocity> velocities;
    std::vector<char> snapshot;
};

std::unique_ptr<State> state;

void open_side()
{
    state = std::make_unique<State>();
    for (size_t i = 0; i < bench_size; i++) {
        state->positions.push_back({float(i), 0});
        state->velocities.push_back({1, 2});
    }
}

void close_side()
{
    state.reset();
}

double digest()
{
    const entt::registry &registry = state->registry;
    double sum = 0;
    for (auto [entity, position] : registry.view<Position>().each())
        sum += 1.0 + position.x;
    return sum;
}

[[gnu::flatten]] void spawn()
{
    auto &positions = state->registry.storage<Position>();
    auto &velocities = state->registry.storage<Velocity>();
    entt::registry &registry = state->registry;
    entt::entity *out = state->ids.data();
    for (size_t i = 0, count = bench_size; i < count; i++) {
        entt::entity entity = out[i] = registry.create();
        positions.emplace(entity, float(i), 0.0F);
        velocities.emplace(entity, 1.0F, 2.0F);
    }
}

[[gnu::flatten]] void spawn_batch()
{
    state->registry.create(state->ids.begin(), state->ids.end());
    state->registry.insert<Position>(state->ids.begin(), state->ids.end(), state->positions.begin());
    state->registry.insert<Velocity>(state->ids.begin(), state->ids.end(), state->velocities.begin());
}

void clear()
{
    state->registry.clear();
}

[[gnu::flatten]] void despawn()
{
    for (entt::entity entity : state->ids)
        state->registry.destroy(entity);
}

void move()
{
    state->registry.group<Position, Velocity>().each([](Position &position, const Velocity &velocity) {
        position.x += velocity.x * STEP;
        position.y += velocity.y * STEP;
    });
}

void fragment()
{
    spawn();
    for (int bit = 0; bit < FRAGMENT_TAGS; bit++)
        for (size_t i = 0; i < bench_size; i++)
            if (i >> bit & 1)
                state->registry.storage<Marked>(bit + 1).emplace(state->ids[i]);
}

[[gnu::flatten]] void save()
{
    state->snapshot.resize(28 * bench_size + 64);
    Writer writer{state->snapshot.data()};
    entt::snapshot{state->registry}.get<entt::entity>(writer).get<Position>(writer).get<Velocity>(writer);
    bench_tally = size_t(writer.at - state->snapshot.data()) > 24 * bench_size;
}

void spawn_and_save()
{
    spawn();
    save();
}

void forget_entities()
{
    state->registry.clear();
    state->registry.storage<entt::entity>().clear();
}

[[gnu::flatten]] void restore()
{
    Reader reader{state->snapshot.data()};
    entt::snapshot_loader{state->registry}.get<entt::entity>(reader).get<Position>(reader).get<Velocity>(reader);
}

const bench_work works[] = {
    {"spawn", spawn, clear, spawn, nullptr},
    {"spawn_batch", spawn, clear, spawn_batch, nullptr},
    {"iterate_fragmented", fragment, nullptr, move, nullptr},
    {"despawn", clear, spawn, despawn, nullptr},
    {"save", spawn, nullptr, save, nullptr},
    {"restore", spawn_and_save, forget_entities, restore, nullptr},
    {},
};

} // namespace

const bench_side with_entt = {"entt", open_side, close_side, digest, works};

// The battle on EnTT at its quickest, through storages that are looked up once. The functions marked `flatten` are a
// fifth slower if the compiler is left to choose what to inline.
#include "components.h"

#include "battle.h"
#include "contest/entt_archive.h"

#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>
#include <memory>
#include <vector>

namespace
{

struct Renderable2D {
};
struct Selected {
};

template <class... T> struct Registry : entt::registry {
    std::tuple<entt::storage_for_t<T> &...> storages{storage<T>()...};

    [[gnu::flatten]] void save(Writer writer) const
    {
        entt::snapshot snapshot{static_cast<const entt::registry &>(*this)};
        snapshot.get<entt::entity>(writer);
        (snapshot.get<T>(writer), ...);
    }

    [[gnu::flatten]] void restore(Reader reader)
    {
        clear();
        storage<entt::entity>().clear();
        entt::snapshot_loader loader{static_cast<entt::registry &>(*this)};
        loader.get<entt::entity>(reader);
        (loader.get<T>(reader), ...);
    }
};

struct World {
    Registry<Transform2D, Sprite, Tint, Renderable2D, Life, Velocity, Aim, Health, Team, Weapon, Gait, Brain, Burning,
             Slowed, Selected>
        registry;
    entt::sparse_set wounded; // stands for a query with `changed`
    std::vector<char> snapshot;
    entt::group<entt::owned_t<Velocity, Aim, Transform2D>, entt::get_t<>, entt::exclude_t<>>
        movers; // only in the cases where it pays
};

std::unique_ptr<World> world;
battle state;

template <class T> auto &all()
{
    return std::get<entt::storage_for_t<T> &>(world->registry.storages);
}

// In the roster and in Aim, zero is no entity.
uint64_t id_of(entt::entity entity)
{
    return uint32_t(entt::to_integral(entity) + 1);
}

entt::entity entity_of(uint64_t id)
{
    return entt::entity(uint32_t(id - 1));
}

[[gnu::flatten]] uint64_t spawn_unit(uint32_t seat)
{
    recruit unit = recruit_for(seat, state.frame);
    entt::entity entity = world->registry.create();
    all<Transform2D>().emplace(entity, transform_at(unit.x, unit.y));
    all<Sprite>().emplace(entity, sprite_in_row(8 * int(unit.kind)));
    all<Tint>().emplace(entity, WHITE);
    all<Renderable2D>().emplace(entity);
    all<Life>().emplace(entity, seat, unit.frames);
    all<Aim>().emplace(entity);
    if (unit.kind != TOWER)
        all<Velocity>().emplace(entity);
    if (unit.kind == SOLDIER) {
        all<Gait>().emplace(entity, unit.tick);
        all<Brain>().emplace(entity);
    }
    if (unit.kind != ARROW) {
        all<Health>().emplace(entity, FULL_HEALTH, FULL_HEALTH);
        all<Weapon>().emplace(entity, unit.wait, unit.damage, unit.effect);
        all<Team>().emplace(entity, unit.team);
    }
    return id_of(entity);
}

// ---- The systems ----
//
// Each walks the storage that decides who takes part, and gets the rest unchecked. A view is no quicker.

void seek()
{
    const auto &places = all<Transform2D>();
    for (auto [entity, aim] : all<Aim>().each()) {
        if (!places.contains(entity_of(aim.target)))
            aim.target = pick_target(&state, all<Life>().get(entity).seat);
        aim_at(&aim, &places.get(entity), &places.get(entity_of(aim.target)));
    }
}

void think()
{
    const auto &aims = all<Aim>();
    for (auto [entity, brain] : all<Brain>().each())
        think_about(&brain, &aims.get(entity), state.frame);
}

void steer()
{
    if (world->movers)
        return world->movers.each([](Velocity &velocity, Aim &aim, Transform2D &) { steer_along(&velocity, &aim); });
    const auto &aims = all<Aim>();
    for (auto [entity, velocity] : all<Velocity>().each())
        steer_along(&velocity, &aims.get(entity));
}

void slow()
{
    for (auto [entity, slowed] : all<Slowed>().each())
        if (slow_down(&all<Velocity>().get(entity), &slowed))
            all<Slowed>().erase(entity);
}

void move()
{
    if (world->movers)
        return world->movers.each([](Velocity &velocity, Aim &, Transform2D &place) { move_by(&place, &velocity); });
    auto &places = all<Transform2D>();
    for (auto [entity, velocity] : all<Velocity>().each())
        move_by(&places.get(entity), &velocity);
}

void animate()
{
    for (auto [entity, gait] : all<Gait>().each())
        if (take_step(&gait))
            all<Sprite>().get(entity).x = picture_x(&gait);
}

Health &health_to_change(entt::entity entity)
{
    if (!world->wounded.contains(entity))
        world->wounded.push(entity);
    return all<Health>().get(entity);
}

template <class Status> void afflict(entt::entity entity)
{
    auto &statuses = all<Status>();
    (statuses.contains(entity) ? statuses.get(entity) : statuses.emplace(entity)).frames = STATUS_FRAMES;
}

void attack()
{
    for (auto [entity, weapon] : all<Weapon>().each()) {
        if (!fires(&weapon))
            continue;
        entt::entity target = entity_of(all<Aim>().get(entity).target);
        health_to_change(target).points -= weapon.damage;
        if (weapon.effect == BURNS)
            afflict<Burning>(target);
        else if (weapon.effect == SLOWS && all<Velocity>().contains(target))
            afflict<Slowed>(target);
    }
}

void burn()
{
    for (auto [entity, burning] : all<Burning>().each())
        if (scorch(&health_to_change(entity), &burning))
            all<Burning>().erase(entity);
}

void show_wounds()
{
    for (entt::entity entity : world->wounded)
        redden(&all<Tint>().get(entity), &all<Health>().get(entity));
    world->wounded.clear();
}

void fall()
{
    for (auto [entity, health] : all<Health>().each())
        if (health.points <= 0)
            world->registry.destroy(entity);
}

void age()
{
    for (auto [entity, life] : all<Life>().each())
        if (--life.frames == 0)
            world->registry.destroy(entity);
}

void reinforce()
{
    state.frame++;
    while (state.vacancies) {
        uint32_t seat = state.vacant_seats[--state.vacancies];
        state.roster[seat] = spawn_unit(seat);
    }
}

void vacate(entt::registry &, entt::entity entity)
{
    state.vacant_seats[state.vacancies++] = all<Life>().get(entity).seat;
}

template <int change> void count_team(entt::registry &, entt::entity entity)
{
    state.census[all<Team>().get(entity).number] += change;
}

void frame()
{
    for (auto system : {seek, think, steer, slow, move, animate, attack, burn, show_wounds, fall, age, reinforce})
        system();
}

// ---- The cases ----

void open_side()
{
    battle_open(&state);
    world = std::make_unique<World>();
    all<Life>().on_destroy().connect<vacate>();
    all<Team>().on_construct().connect<count_team<1>>();
    all<Team>().on_destroy().connect<count_team<-1>>();
}

void close_side()
{
    world.reset();
    battle_close(&state);
}

void reopen()
{
    close_side();
    open_side();
}

template <class T> const T *find(uint64_t id)
{
    return all<T>().contains(entity_of(id)) ? &all<T>().get(entity_of(id)) : nullptr;
}

unit_parts parts_of(uint64_t id)
{
    return {find<Transform2D>(id),
            find<Sprite>(id),
            find<Tint>(id),
            find<Life>(id),
            find<Velocity>(id),
            find<Health>(id),
            find<Weapon>(id),
            find<Brain>(id),
            find<Burning>(id),
            find<Slowed>(id),
            all<Selected>().contains(entity_of(id))};
}

double digest()
{
    return battle_digest(&state, parts_of);
}

void spawn()
{
    state.vacancies = 0;
    for (uint32_t seat = 0; seat < bench_size; seat++)
        state.roster[seat] = spawn_unit(seat);
}

void despawn()
{
    for (size_t seat = 0; seat < bench_size; seat++)
        world->registry.destroy(entity_of(state.roster[seat]));
}

void start_battle()
{
    spawn();
    battle_warm_up(frame);
}

void start_with_group()
{
    world->movers = world->registry.group<Velocity, Aim, Transform2D>();
    start_battle();
}

[[gnu::flatten]] void hinder()
{
    auto &statuses = all<Slowed>();
    for (size_t seat = 0; seat < bench_size; seat++)
        statuses.emplace(entity_of(state.roster[seat]), STATUS_FRAMES);
}

[[gnu::flatten]] void release()
{
    auto &statuses = all<Slowed>();
    for (size_t seat = 0; seat < bench_size; seat++)
        statuses.erase(entity_of(state.roster[seat]));
}

void select_all()
{
    const entt::sparse_set &units = all<Life>();
    all<Selected>().insert(units.begin(), units.end());
}

void deselect_all()
{
    all<Selected>().clear();
}

void spawn_and_shuffle()
{
    spawn();
    battle_shuffle_ids(&state);
}

void get()
{
    const auto &places = all<Transform2D>();
    uint64_t sum = 0;
    for (const uint64_t *id = state.spare_ids, *end = id + bench_size; id < end; id++)
        sum += places.contains(entity_of(*id)) ? uint32_t(places.get(entity_of(*id)).x) : 0;
    bench_tally = double(sum);
}

void start_and_save()
{
    start_battle();
    world->snapshot.resize(300 * bench_size); // more than a soldier takes
    world->registry.save({world->snapshot.data()});
}

void mispredict()
{
    battle_play_mispredicted(&state, frame);
}

void roll_back()
{
    all<Life>().on_destroy().disconnect<vacate>();
    world->registry.restore({world->snapshot.data()});
    all<Life>().on_destroy().connect<vacate>();
    frame();
    world->registry.save({world->snapshot.data()});
}

const bench_work works[] = {
    {"frame", start_with_group, nullptr, frame, nullptr},
    {"frame_whole", start_with_group, nullptr, frame, nullptr},
    {"spawn", spawn, despawn, spawn, nullptr},
    {"spawn_cold", nullptr, reopen, spawn, nullptr},
    {"despawn", nullptr, spawn, despawn, nullptr},
    {"status_sparse", spawn, nullptr, hinder, release},
    {"tag", spawn, nullptr, select_all, deselect_all},
    {"get", spawn_and_shuffle, nullptr, get, nullptr},
    {"rollback", start_and_save, mispredict, roll_back, nullptr},
    {},
};

} // namespace

extern "C" const bench_side with_entt = {"entt", open_side, close_side, digest, works};

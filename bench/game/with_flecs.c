// The battle on flecs at its quickest. Units are made straight in their tables, a change is deferred only inside a
// loop over a query, the systems run without a pipeline, and reads use ecs_get_mut, which is quicker than ecs_get.
#include "components.h"

#include "battle.h"

#include <flecs.h>

#define COMPONENTS(X) \
    X(Transform2D)    \
    X(Sprite) X(Tint) X(Life) X(Velocity) X(Aim) X(Health) X(Team) X(Weapon) X(Gait) X(Brain) X(Burning) X(Slowed)

#define DECLARE(T) static ECS_COMPONENT_DECLARE(T);
COMPONENTS(DECLARE)

static ecs_world_t *world;
static battle state;
static ecs_table_t *tables[ARROW + 1];
static ecs_entity_t selected, systems[11];

static ecs_entity_t spawn_unit(uint32_t seat)
{
    recruit unit = recruit_for(seat, state.frame);
    ecs_entity_t entity = ecs_new_w_table(world, tables[unit.kind]);
#define PART(T) (*ecs_get_mut(world, entity, T))
    PART(Transform2D) = transform_at(unit.x, unit.y);
    PART(Sprite) = sprite_in_row(8 * (int)unit.kind);
    PART(Tint) = WHITE;
    PART(Life) = (Life){seat, unit.frames};
    PART(Aim) = (Aim){0};
    if (unit.kind != TOWER)
        PART(Velocity) = (Velocity){0};
    if (unit.kind == SOLDIER) {
        PART(Gait) = (Gait){unit.tick};
        PART(Brain) = (Brain){0};
    }
    if (unit.kind != ARROW) {
        PART(Health) = (Health){FULL_HEALTH, FULL_HEALTH};
        PART(Weapon) = (Weapon){unit.wait, unit.damage, unit.effect};
        ecs_set(world, entity, Team, {unit.team});
    }
    return entity;
}

// ---- The systems ----

static void seek(ecs_iter_t *it)
{
    Aim *aim = ecs_field(it, Aim, 0);
    const Transform2D *at = ecs_field(it, Transform2D, 1);
    const Life *life = ecs_field(it, Life, 2);
    for (int i = 0; i < it->count; i++) {
        if (!aim[i].target || !ecs_is_alive(world, aim[i].target))
            aim[i].target = pick_target(&state, life[i].seat);
        aim_at(&aim[i], &at[i], ecs_get_mut(world, aim[i].target, Transform2D));
    }
}

static void think(ecs_iter_t *it)
{
    Brain *brain = ecs_field(it, Brain, 0);
    const Aim *aim = ecs_field(it, Aim, 1);
    for (int i = 0; i < it->count; i++)
        think_about(&brain[i], &aim[i], state.frame);
}

static void steer(ecs_iter_t *it)
{
    Velocity *velocity = ecs_field(it, Velocity, 0);
    const Aim *aim = ecs_field(it, Aim, 1);
    for (int i = 0; i < it->count; i++)
        steer_along(&velocity[i], &aim[i]);
}

static void slow(ecs_iter_t *it)
{
    Velocity *velocity = ecs_field(it, Velocity, 0);
    Slowed *slowed = ecs_field(it, Slowed, 1);
    for (int i = 0; i < it->count; i++)
        if (slow_down(&velocity[i], &slowed[i]))
            ecs_remove(it->world, it->entities[i], Slowed);
}

static void move(ecs_iter_t *it)
{
    Transform2D *at = ecs_field(it, Transform2D, 0);
    const Velocity *velocity = ecs_field(it, Velocity, 1);
    for (int i = 0; i < it->count; i++)
        move_by(&at[i], &velocity[i]);
}

static void animate(ecs_iter_t *it)
{
    Gait *gait = ecs_field(it, Gait, 0);
    Sprite *sprite = ecs_field(it, Sprite, 1);
    for (int i = 0; i < it->count; i++)
        if (take_step(&gait[i]))
            sprite[i].x = picture_x(&gait[i]);
}

static void attack(ecs_iter_t *it)
{
    Weapon *weapon = ecs_field(it, Weapon, 0);
    const Aim *aim = ecs_field(it, Aim, 1);
    for (int i = 0; i < it->count; i++) {
        if (!fires(&weapon[i]))
            continue;
        ecs_get_mut(world, aim[i].target, Health)->points -= weapon[i].damage;
        if (weapon[i].effect == BURNS)
            ecs_set(it->world, aim[i].target, Burning, {STATUS_FRAMES});
        else if (weapon[i].effect == SLOWS && ecs_has(world, aim[i].target, Velocity))
            ecs_set(it->world, aim[i].target, Slowed, {STATUS_FRAMES});
    }
}

static void burn(ecs_iter_t *it)
{
    Health *health = ecs_field(it, Health, 0);
    Burning *burning = ecs_field(it, Burning, 1);
    for (int i = 0; i < it->count; i++)
        if (scorch(&health[i], &burning[i]))
            ecs_remove(it->world, it->entities[i], Burning);
}

// flecs detects changes by the table, and some unit of every table is wounded in every frame. So it visits them all,
// and is spared the cost of recording changes.
static void show_wounds(ecs_iter_t *it)
{
    Tint *tint = ecs_field(it, Tint, 0);
    const Health *health = ecs_field(it, Health, 1);
    for (int i = 0; i < it->count; i++)
        redden(&tint[i], &health[i]);
}

static void fall(ecs_iter_t *it)
{
    const Health *health = ecs_field(it, Health, 0);
    for (int i = 0; i < it->count; i++)
        if (health[i].points <= 0)
            ecs_delete(it->world, it->entities[i]);
}

static void age(ecs_iter_t *it)
{
    Life *life = ecs_field(it, Life, 0);
    for (int i = 0; i < it->count; i++)
        if (--life[i].frames == 0)
            ecs_delete(it->world, it->entities[i]);
}

static void reinforce(void)
{
    state.frame++;
    while (state.vacancies) {
        uint32_t seat = state.vacant_seats[--state.vacancies];
        state.roster[seat] = spawn_unit(seat);
    }
}

static void vacate(ecs_iter_t *it)
{
    const Life *life = ecs_field(it, Life, 0);
    for (int i = 0; i < it->count; i++)
        state.vacant_seats[state.vacancies++] = life[i].seat;
}

static void count_team(ecs_iter_t *it)
{
    const Team *team = ecs_field(it, Team, 0);
    for (int i = 0; i < it->count; i++)
        state.census[team[i].number] += it->event == EcsOnSet ? 1 : -1;
}

static void frame(void)
{
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++)
        ecs_run(world, systems[i], 0, NULL);
    reinforce();
}

// ---- The cases ----

static ecs_table_t *table_with(ecs_table_t *table, const ecs_id_t *ids)
{
    while (*ids)
        table = ecs_table_add_id(world, table, *ids++);
    return table;
}

static void add_systems(void)
{
    static const struct {
        ecs_iter_action_t run;
        const char *query;
    } all[] = {
        {seek, "Aim, Transform2D, Life"},
        {think, "Brain, Aim"},
        {steer, "Velocity, Aim"},
        {slow, "Velocity, Slowed"},
        {move, "Transform2D, Velocity"},
        {animate, "Gait, Sprite"},
        {attack, "Weapon, Aim"},
        {burn, "Health, Burning"},
        {show_wounds, "Tint, Health"},
        {fall, "Health"},
        {age, "Life"},
    };
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++)
        systems[i] = ecs_system(world, {.callback = all[i].run, .query.expr = all[i].query});
    ecs_observer(world, {.query.expr = "Life", .events = {EcsOnRemove}, .callback = vacate});
    ecs_observer(world, {.query.expr = "Team", .events = {EcsOnSet, EcsOnRemove}, .callback = count_team});
}

static void open_side(void)
{
    battle_open(&state);
    world = ecs_init();
#define DEFINE(T)  \
    ecs_id(T) = 0; \
    ECS_COMPONENT_DEFINE(world, T);
    COMPONENTS(DEFINE)
    selected = ecs_new_low_id(world);
    add_systems();

#define IDS(...) (const ecs_id_t[]){__VA_ARGS__, 0}
    ecs_entity_t renderable = ecs_new_low_id(world);
    ecs_table_t *common =
        table_with(NULL, IDS(ecs_id(Transform2D), ecs_id(Sprite), ecs_id(Tint), renderable, ecs_id(Life), ecs_id(Aim)));
    tables[ARROW] = table_with(common, IDS(ecs_id(Velocity)));
    tables[TOWER] = table_with(common, IDS(ecs_id(Health), ecs_id(Team), ecs_id(Weapon)));
    tables[SOLDIER] = table_with(tables[TOWER], IDS(ecs_id(Velocity), ecs_id(Gait), ecs_id(Brain)));
}

static void close_side(void)
{
    state.vacancies = 0;
    ecs_fini(world);
    battle_close(&state);
}

static void reopen(void)
{
    close_side();
    open_side();
}

static unit_parts parts_of(uint64_t entity)
{
    if (!ecs_is_alive(world, entity))
        return (unit_parts){0};
#define READ(T) ecs_get(world, entity, T)
    return (unit_parts){READ(Transform2D),
                        READ(Sprite),
                        READ(Tint),
                        READ(Life),
                        READ(Velocity),
                        READ(Health),
                        READ(Weapon),
                        READ(Brain),
                        READ(Burning),
                        READ(Slowed),
                        ecs_has_id(world, entity, selected)};
}

static double digest(void)
{
    return battle_digest(&state, parts_of);
}

static void spawn(void)
{
    state.vacancies = 0;
    for (uint32_t seat = 0; seat < bench_size; seat++)
        state.roster[seat] = spawn_unit(seat);
}

static void despawn(void)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        ecs_delete(world, state.roster[seat]);
}

static void start_battle(void)
{
    spawn();
    battle_warm_up(frame);
}

static void ignite(void)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        ecs_set(world, state.roster[seat], Burning, {STATUS_FRAMES});
}

static void quench(void)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        ecs_remove(world, state.roster[seat], Burning);
}

// Only here is Slowed kept outside the tables. A whole frame is quicker with it inside them.
static void spawn_with_sparse_status(void)
{
    ecs_id(Slowed) = ecs_component(world, {.type = {.size = sizeof(Slowed), .alignment = _Alignof(Slowed)}});
    ecs_add_id(world, ecs_id(Slowed), EcsDontFragment);
    spawn();
}

static void hinder(void)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        ecs_set(world, state.roster[seat], Slowed, {STATUS_FRAMES});
}

static void release(void)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        ecs_remove(world, state.roster[seat], Slowed);
}

// It has no call that adds to all of a query.
static void select_all(void)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        ecs_add_id(world, state.roster[seat], selected);
}

static void deselect_all(void)
{
    ecs_remove_all(world, selected);
}

static void spawn_and_shuffle(void)
{
    spawn();
    battle_shuffle_ids(&state);
}

static void get(void)
{
    uint64_t sum = 0;
    for (const uint64_t *id = state.spare_ids, *end = id + bench_size; id < end; id++) {
        const Transform2D *at = ecs_is_alive(world, *id) ? ecs_get_mut(world, *id, Transform2D) : NULL;
        sum += at ? (uint32_t)at->x : 0;
    }
    bench_tally = (double)sum;
}

static void spiral_rows(ecs_iter_t *it)
{
    Transform2D *at = ecs_field(it, Transform2D, 0);
    Velocity *velocity = ecs_field(it, Velocity, 1);
    for (int i = 0; i < it->count; i++)
        spiral(&at[i], &velocity[i]);
}

static void form_squads(void)
{
    for (size_t i = 0; i < bench_size; i++)
        state.roster[i] = spawn_unit(seat_of_arrow(i));
    for (int bit = 0; bit < SQUAD_TAGS; bit++) {
        ecs_entity_t tag = ecs_new_low_id(world);
        for (size_t i = 0; i < bench_size; i++)
            if (i >> bit & 1)
                ecs_add_id(world, state.roster[i], tag);
    }
    ecs_system(world, {.entity = ecs_new_w_pair(world, EcsDependsOn, EcsOnUpdate),
                       .callback = spiral_rows,
                       .query.expr = "Transform2D, Velocity",
                       .multi_threaded = true});
    ecs_set_threads(world, bench_threads);
}

static void run_pipeline(void)
{
    ecs_progress(world, 1.0F / 60);
}

static const bench_work works[] = {
    {"frame", start_battle, .first = frame},
    {"frame_whole", start_battle, .first = frame},
    {"spawn", spawn, despawn, .first = spawn},
    {"spawn_cold", NULL, reopen, .first = spawn},
    {"despawn", NULL, spawn, .first = despawn},
    {"status", spawn, .first = ignite, quench},
    {"status_sparse", spawn_with_sparse_status, .first = hinder, release},
    {"tag", spawn, .first = select_all, deselect_all},
    {"get", spawn_and_shuffle, .first = get},
    {"parallel", form_squads, .first = run_pipeline},
    {0},
};

const bench_side with_flecs = {"flecs", open_side, close_side, digest, works};

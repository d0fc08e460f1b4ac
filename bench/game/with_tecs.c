// The battle as the manual would have a game write it.
#include "contest/game_world.h"

TECS_COMPONENT(Life, (uint32_t, seat), (int32_t, frames));
TECS_COMPONENT(Velocity, (float, x), (float, y));
TECS_COMPONENT(Aim, (tecs_entity, target), (float, dx), (float, dy));
TECS_COMPONENT(Health, (int32_t, points), (int32_t, most));
TECS_COMPONENT(Team, (uint8_t, number));
TECS_COMPONENT(Weapon, (int32_t, wait), (int32_t, damage), (int32_t, effect));
TECS_COMPONENT(Gait, (uint16_t, tick));
TECS_COMPONENT(Brain, (float, fear), TECS_ARRAY(float, distances, 15));
TECS_COMPONENT(Burning, (int32_t, frames));
TECS_COMPONENT(Slowed, (int32_t, frames), TECS_SPARSE);
TECS_TAG(Selected);

#include "battle.h"

#include <stdio.h>

static tecs_world *game;
static battle state;
static tecs_image art;
static tecs_query *units;
static tecs_buffer snapshot;

static tecs_entity spawn_unit(tecs_world *world, uint32_t seat)
{
    recruit unit = recruit_for(seat, state.frame);
#define COMMON_PARTS                                                             \
    TECS(Transform2D, .x = unit.x, .y = unit.y),                                 \
        TECS(Sprite, .image = art, .y = 8 * unit.kind, .width = 8, .height = 8), \
        TECS(Life, .seat = seat, .frames = unit.frames), TECS(Aim)
#define FIGHTER_PARTS                                                                          \
    TECS(Health, .points = FULL_HEALTH, .most = FULL_HEALTH), TECS(Team, .number = unit.team), \
        TECS(Weapon, .wait = unit.wait, .damage = unit.damage, .effect = unit.effect)

    if (unit.kind == ARROW)
        return tecs_spawn(world, COMMON_PARTS, TECS(Velocity));
    if (unit.kind == TOWER)
        return tecs_spawn(world, COMMON_PARTS, FIGHTER_PARTS);
    return tecs_spawn(world, COMMON_PARTS, FIGHTER_PARTS, TECS(Velocity), TECS(Gait, .tick = unit.tick), TECS(Brain));
}

// ---- The systems ----

static void seek(tecs_rows *rows)
{
    Aim *aim = tecs_column_mut(rows, Aim);
    const Transform2D *at = tecs_column(rows, Transform2D);
    const Life *life = tecs_column(rows, Life);
    for (int i = 0; i < rows->count; i++) {
        const Transform2D *target = tecs_get(rows->world, aim[i].target, Transform2D);
        if (!target) {
            aim[i].target = pick_target(&state, life[i].seat);
            target = tecs_get(rows->world, aim[i].target, Transform2D);
        }
        aim_at(&aim[i], &at[i], target);
    }
}

static void think(tecs_rows *rows)
{
    Brain *brain = tecs_column_mut(rows, Brain);
    const Aim *aim = tecs_column(rows, Aim);
    for (int i = 0; i < rows->count; i++)
        think_about(&brain[i], &aim[i], state.frame);
}

static void steer(tecs_rows *rows)
{
    Velocity *velocity = tecs_column_mut(rows, Velocity);
    const Aim *aim = tecs_column(rows, Aim);
    for (int i = 0; i < rows->count; i++)
        steer_along(&velocity[i], &aim[i]);
}

static void slow(tecs_rows *rows)
{
    Velocity *velocity = tecs_column_mut(rows, Velocity);
    Slowed *slowed = tecs_column_mut(rows, Slowed);
    for (int i = 0; i < rows->count; i++)
        if (slow_down(&velocity[i], &slowed[i]))
            tecs_remove(rows->world, rows->entities[i], Slowed);
}

static void move(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    const Velocity *velocity = tecs_column(rows, Velocity);
    for (int i = 0; i < rows->count; i++)
        move_by(&at[i], &velocity[i]);
}

static void animate(tecs_rows *rows)
{
    Gait *gait = tecs_column_mut(rows, Gait);
    for (int i = 0; i < rows->count; i++)
        if (take_step(&gait[i]))
            tecs_get_mut(rows->world, rows->entities[i], Sprite)->x = picture_x(&gait[i]);
}

static void attack(tecs_rows *rows)
{
    Weapon *weapon = tecs_column_mut(rows, Weapon);
    const Aim *aim = tecs_column(rows, Aim);
    for (int i = 0; i < rows->count; i++) {
        if (!fires(&weapon[i]))
            continue;
        tecs_get_mut(rows->world, aim[i].target, Health)->points -= weapon[i].damage;
        if (weapon[i].effect == BURNS)
            tecs_set(rows->world, aim[i].target, TECS(Burning, .frames = STATUS_FRAMES));
        else if (weapon[i].effect == SLOWS && tecs_has(rows->world, aim[i].target, Velocity))
            tecs_set(rows->world, aim[i].target, TECS(Slowed, .frames = STATUS_FRAMES));
    }
}

static void burn(tecs_rows *rows)
{
    Health *health = tecs_column_mut(rows, Health);
    Burning *burning = tecs_column_mut(rows, Burning);
    for (int i = 0; i < rows->count; i++)
        if (scorch(&health[i], &burning[i]))
            tecs_remove(rows->world, rows->entities[i], Burning);
}

static void show_wounds(tecs_rows *rows)
{
    Tint *tint = tecs_column_mut(rows, Tint);
    const Health *health = tecs_column(rows, Health);
    for (int i = 0; i < rows->count; i++)
        redden(&tint[i], &health[i]);
}

static void fall(tecs_rows *rows)
{
    const Health *health = tecs_column(rows, Health);
    for (int i = 0; i < rows->count; i++)
        if (health[i].points <= 0)
            tecs_despawn(rows->world, rows->entities[i]);
}

static void age(tecs_rows *rows)
{
    Life *life = tecs_column_mut(rows, Life);
    for (int i = 0; i < rows->count; i++)
        if (--life[i].frames == 0)
            tecs_despawn(rows->world, rows->entities[i]);
}

static void reinforce(tecs_world *world, float dt)
{
    (void)dt;
    state.frame++;
    while (state.vacancies) {
        uint32_t seat = state.vacant_seats[--state.vacancies];
        state.roster[seat] = spawn_unit(world, seat);
    }
}

static void vacate(tecs_world *world, const void *event, void *user)
{
    (void)user;
    state.vacant_seats[state.vacancies++] = tecs_get(world, ((const OnDespawn *)event)->entity, Life)->seat;
}

static void enlist(tecs_rows *rows)
{
    const Team *team = tecs_column(rows, Team);
    for (int i = 0; i < rows->count; i++)
        state.census[team[i].number]++;
}

static void discharge(tecs_rows *rows)
{
    const Team *team = tecs_column(rows, Team);
    for (int i = 0; i < rows->count; i++)
        state.census[team[i].number]--;
}

// The systems stand still until a case enables their phase.
static void plugin(tecs_world *world)
{
    static const uint8_t pixels[32 * 24 * 4];
    art = tecs_image_upload(world, .name = "units", .width = 32, .height = 24, .pixels = pixels);
    units = tecs_query_create(world, .include = TECS_TYPES(Life));
    tecs_query_create(world, .include = TECS_TYPES(Team), .entered = enlist, .left = discharge);
    tecs_observe(world, 0, OnDespawn, .call = vacate);

    tecs_phase phase = TECS_FIXED_UPDATE;
    tecs_add_system(world, .phase = phase, .each = seek, .include = TECS_TYPES(Aim, Transform2D, Life));
    tecs_add_system(world, .phase = phase, .each = think, .include = TECS_TYPES(Brain, Aim));
    tecs_add_system(world, .phase = phase, .each = steer, .include = TECS_TYPES(Velocity, Aim));
    tecs_add_system(world, .phase = phase, .each = slow, .include = TECS_TYPES(Velocity, Slowed));
    tecs_add_system(world, .phase = phase, .each = move, .include = TECS_TYPES(Transform2D, Velocity));
    tecs_add_system(world, .phase = phase, .each = animate, .include = TECS_TYPES(Gait, Sprite));
    tecs_add_system(world, .phase = phase, .each = attack, .include = TECS_TYPES(Weapon, Aim));
    tecs_add_system(world, .phase = phase, .each = burn, .include = TECS_TYPES(Health, Burning));
    tecs_add_system(world, .phase = phase, .each = show_wounds, .include = TECS_TYPES(Tint, Health),
                    .changed = TECS_TYPES(Health));
    tecs_add_system(world, .phase = phase, .each = fall, .include = TECS_TYPES(Health));
    tecs_add_system(world, .phase = phase, .each = age, .include = TECS_TYPES(Life));
    tecs_add_system(world, .phase = phase, .run = reinforce);
    tecs_disable_phase(world, phase);
}

// ---- The cases ----

static void open_side(void)
{
    battle_open(&state);
    game = game_world_open(plugin);
}

static void close_side(void)
{
    game_world_close();
    battle_close(&state);
    tecs_buffer_free(&snapshot);
}

static void reopen(void)
{
    close_side();
    open_side();
}

static unit_parts parts_of(uint64_t entity)
{
#define GET(T) tecs_get(game, entity, T)
    return (unit_parts){GET(Transform2D), GET(Sprite), GET(Tint),    GET(Life),   GET(Velocity),        GET(Health),
                        GET(Weapon),      GET(Brain),  GET(Burning), GET(Slowed), GET(Selected) != NULL};
}

static double digest(void)
{
    return battle_digest(&state, parts_of);
}

IN_SYSTEM(spawn)
{
    state.vacancies = 0;
    for (uint32_t seat = 0; seat < bench_size; seat++)
        state.roster[seat] = spawn_unit(world, seat);
}

IN_SYSTEM(despawn)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        tecs_despawn(world, state.roster[seat]);
}

// With a frame, so that the renderer knows of the change before the next step is timed.
static void populate(void)
{
    spawn();
    game_world_frame();
}

static void clear(void)
{
    game_world_frame();
    despawn();
}

static void start_battle(void)
{
    populate();
    tecs_enable_phase(game, TECS_FIXED_UPDATE);
    battle_warm_up(game_world_frame);
}

static void start_clock(tecs_world *world, float dt)
{
    (void)world, (void)dt;
    bench_start_clock();
}

static void stop_clock(tecs_world *world, float dt)
{
    (void)world, (void)dt;
    bench_stop_clock();
}

// Frames stay whole, and only the battle's phase is timed.
static void start_timed_battle(void)
{
    tecs_add_system(game, .phase = TECS_FIXED_UPDATE, .order = -1, .run = start_clock);
    tecs_add_system(game, .phase = TECS_FIXED_UPDATE, .order = 1, .run = stop_clock);
    start_battle();
}

IN_SYSTEM(ignite)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        tecs_set(world, state.roster[seat], TECS(Burning, .frames = STATUS_FRAMES));
}

IN_SYSTEM(quench)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        tecs_remove(world, state.roster[seat], Burning);
}

IN_SYSTEM(hinder)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        tecs_set(world, state.roster[seat], TECS(Slowed, .frames = STATUS_FRAMES));
}

IN_SYSTEM(release)
{
    for (size_t seat = 0; seat < bench_size; seat++)
        tecs_remove(world, state.roster[seat], Slowed);
}

IN_SYSTEM(select_all)
{
    (void)world;
    tecs_set_batch(units, TECS(Selected));
}

IN_SYSTEM(deselect_all)
{
    (void)world;
    tecs_remove_batch(units, Selected);
}

static void populate_and_shuffle(void)
{
    populate();
    battle_shuffle_ids(&state);
}

IN_SYSTEM(get)
{
    uint64_t sum = 0;
    for (const tecs_entity *id = state.spare_ids, *end = id + bench_size; id < end; id++) {
        const Transform2D *at = tecs_get(world, *id, Transform2D);
        sum += at ? (uint32_t)at->x : 0;
    }
    bench_tally = (double)sum;
}

IN_SYSTEM(save)
{
    tecs_save(world, &snapshot, NULL);
}

IN_SYSTEM(restore)
{
    tecs_restore(world, snapshot.data, snapshot.size);
}

static void start_and_save(void)
{
    start_battle();
    save();
}

static void mispredict(void)
{
    battle_play_mispredicted(&state, game_world_frame);
}

static void roll_back(void)
{
    restore();
    game_world_frame();
    save();
}

static void spiral_rows(tecs_rows *rows)
{
    Transform2D *at = tecs_column_mut(rows, Transform2D);
    Velocity *velocity = tecs_column_mut(rows, Velocity);
    for (int i = 0; i < rows->count; i++)
        spiral(&at[i], &velocity[i]);
}

static void form_squads(void)
{
    for (size_t i = 0; i < bench_size; i++)
        state.roster[i] = spawn_unit(game, seat_of_arrow(i));
    for (int bit = 0; bit < SQUAD_TAGS; bit++) {
        char name[16];
        snprintf(name, sizeof name, "Squad%d", bit);
        tecs_value tag = {.type = tecs_type_register(&(tecs_type){.name = name})};
        for (size_t i = 0; i < bench_size; i++)
            if (i >> bit & 1)
                tecs_set(game, state.roster[i], tag);
    }
    game_world_frame();
    tecs_add_system(game, .phase = TECS_UPDATE, .each = spiral_rows, .include = TECS_TYPES(Transform2D, Velocity),
                    .parallel = true);
}

static void run_update_phase(void)
{
    tecs_run_phase(game, TECS_UPDATE, 0);
}

static const bench_work works[] = {
    {"frame", start_timed_battle, .first = game_world_frame},
    {"frame_whole", start_battle, .first = game_world_frame},
    {"spawn", spawn, clear, .first = spawn},
    {"spawn_cold", NULL, reopen, .first = spawn},
    {"despawn", NULL, populate, .first = despawn},
    {"status", populate, game_world_frame, .first = ignite, quench},
    {"status_sparse", populate, game_world_frame, .first = hinder, release},
    {"tag", populate, game_world_frame, .first = select_all, deselect_all},
    {"get", populate_and_shuffle, .first = get},
    {"rollback", start_and_save, mispredict, .first = roll_back},
    {"parallel", form_squads, .first = run_update_phase},
    {0},
};

const bench_side with_tecs = {"tecs", open_side, close_side, digest, works};

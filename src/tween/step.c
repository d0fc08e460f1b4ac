// Advances tweens and writes their fields. Those that are due start last, so that each finds the final values of the
// tween before it.
#include "tween/easing.h"
#include "tween/state.h"

#include <math.h>
#include <string.h>

static void drop_broken(tecs_world *world, tecs_entity entity)
{
    tecs_wrap_error("the tween %llu cannot play", (unsigned long long)entity);
    tecs_report_error(world, NULL);
    tecs_despawn(world, entity);
}

static const tecs_tween_binding *binding_of(const tecs_tweens *tweens, const FieldTween *tween)
{
    return tween->binding - 1 < tweens->bindings.list.count ? &tweens->bindings.list.at[tween->binding - 1] : NULL;
}

// ---- Playing ----

// Exactly `to` at the end.
static inline double value_at(const FieldTween *tween, uint32_t field, double progress)
{
    return tween->from[field] * (tween->relative ? 1 : 1 - progress) + tween->to[field] * progress;
}

// Returns false if the target has lost the component.
static bool write_fields(tecs_world *world, const tecs_slot_ *target, const tecs_tween_binding *binding,
                         const FieldTween *tween, double progress)
{
    if (tween->overridden == (1 << binding->count) - 1)
        return true;
    uint8_t *component = tween->target
                             ? tecs_slot_cell_(world, target, binding->type, binding->type->size, TECS_WRITE_CACHE_)
                             : tecs_resource_raw(world, binding->type);
    if (!component && !(component = tecs_get_mut_raw(world, tween->target, binding->type)))
        return false;
    for (uint32_t i = 0; i < binding->count; i++) {
        if (tween->overridden >> i & 1)
            continue;
        double value = value_at(tween, i, progress);
        if (binding->all_floats)
            memcpy(component + binding->fields[i].offset, &(float){(float)value}, sizeof(float));
        else
            tecs_bound_field_write(binding->fields[i], component, value);
    }
    return true;
}

// How far along the way it is, before easing, in a loop after the first.
static double share_of_later_loop(const FieldTween *tween, double passes)
{
    double share = passes - floor(passes);
    return tween->yoyo && fmod(passes, 2) >= 1 ? 1 - share : share;
}

static void end_round(tecs_tweens *tweens, tecs_entity entity, FieldTween *tween)
{
    if (tween->rounds < 0 || tween->rounds > 1) {
        tween->rounds -= tween->rounds > 1;
        tween->time -= tween->period;
        tween->running = false;
    } else {
        tween->finished = ARRAY_PUSH(tweens->finished, entity); // without memory, it ends in a later step
    }
}

static void play(tecs_tweens *tweens, tecs_world *world, tecs_entity entity, FieldTween *tween,
                 const tecs_slot_ *target, const tecs_tween_binding *binding, bool starts)
{
    double played = tween->time - tween->delay, progress;
    bool ends = false;
    if (played < tween->seconds)
        progress = eased(tween->ease, played / tween->seconds);
    else if (played < tecs_tween_length(tween))
        progress = eased(tween->ease, share_of_later_loop(tween, played / tween->seconds));
    else {
        progress = tween->yoyo ? 0 : 1;
        ends = true;
    }
    tween->progress = (float)progress;
    if (binding->type && !write_fields(world, target, binding, tween, progress)) {
        tecs_despawn(world, entity);
        return;
    }
    if (tween->by_host)
        tecs_emit(world, 0,
                  TECS(TweenStepped, .tween = entity, .progress = progress, .starts = starts,
                       .overridden = tween->overridden));
    if (ends)
        end_round(tweens, entity, tween);
}

static void advance(tecs_tweens *tweens, tecs_world *world, tecs_entity entity, FieldTween *tween, double dt)
{
    tween->time += dt;
    if (tween->running) {
        if (!binding_of(tweens, tween) && !tecs_tween_bind(&tweens->bindings, world, tween)) {
            drop_broken(world, entity);
            return;
        }
        play(tweens, world, entity, tween, tecs_living_slot_(world, tween->target), binding_of(tweens, tween), false);
    }
    if (!tween->running && !(tween->time < tween->delay)) // without memory, it starts in a later step
        (void)ARRAY_PUSH(tweens->starting, (tecs_starting_tween){tween, entity, 0});
}

// Where the floats of one binding lie for the targets in one table. Neighbouring tweens mostly share both.
typedef struct float_column {
    uint32_t table, binding, stride, count;
    uint32_t offsets[TECS_MAX_TWEENED_FIELDS];
    uint8_t *cells; // NULL if the fields are not floats of a table component
    const tecs_change_trackers_ *trackers;
    bool is_paused;
} float_column;

static float_column find_column(const tecs_tweens *tweens, tecs_world *world, const FieldTween *tween, uint32_t table)
{
    const tecs_tween_binding *binding = binding_of(tweens, tween);
    float_column column = {table, tween->running ? tween->binding : 0,
                           .is_paused =
                               tecs_has(world, tween->target, Paused) || tecs_has(world, tween->target, Disabled)};
    if (column.is_paused || !tween->running || !binding || !binding->type || !binding->all_floats ||
        !tecs_get_mut_raw(world, tween->target, binding->type)) // which fills the column cache
        return column;
    column.cells = tecs_cached_cell_(world, binding->type, table, 0, 0, TECS_WRITE_CACHE_);
    column.trackers = tecs_cached_trackers_(world, binding->type, table);
    column.stride = binding->type->size;
    column.count = binding->count;
    for (uint32_t i = 0; i < binding->count; i++)
        column.offsets[i] = binding->fields[i].offset;
    return column;
}

static void mark_changed(const tecs_change_trackers_ *trackers, uint32_t word, uint64_t rows)
{
    for (uint32_t i = 0; trackers && rows && i < trackers->count; i++) {
        trackers->at[i]->words[word] |= rows;
        trackers->at[i]->any = true;
    }
}

// The common case of `advance`: tweens that are well under way, on the floats of one column. Returns the first tween of
// another kind. `count` is a constant in each copy of this loop.
__attribute__((always_inline)) static inline FieldTween *advance_floats(const tecs_world *world, float_column column,
                                                                        uint32_t count, FieldTween *tween,
                                                                        const FieldTween *end, const double dts[2])
{
    uint32_t word = 0;
    uint64_t changed = 0; // the bits of 64 rows, which are marked together
    for (; tween < end; tween++) {
        const tecs_slot_ *target = tecs_living_slot_(world, tween->target);
        double time = tween->time + dts[tween->unscaled], share = (time - tween->delay) / tween->seconds;
        if (!target || target->table != column.table || tween->binding != column.binding || !tween->running ||
            tween->overridden || !(share < 1))
            break;
        uint32_t row = target->row;
        double progress = eased(tween->ease, share);
        for (uint32_t i = 0; i < count; i++)
            *(float *)(column.cells + (size_t)row * column.stride + column.offsets[i]) =
                (float)value_at(tween, i, progress);
        tween->time = time;
        tween->progress = (float)progress;
        if (row / 64 != word) {
            mark_changed(column.trackers, word, changed);
            word = row / 64;
            changed = 0;
        }
        changed |= (uint64_t)1 << row % 64;
    }
    mark_changed(column.trackers, word, changed);
    return tween;
}

static FieldTween *advance_run(const tecs_world *world, const float_column *column, FieldTween *first,
                               const FieldTween *end, const double dts[2])
{
    return column->count == 1   ? advance_floats(world, *column, 1, first, end, dts)
           : column->count == 2 ? advance_floats(world, *column, 2, first, end, dts)
                                : advance_floats(world, *column, column->count, first, end, dts);
}

// `dts` are the scaled and the unscaled step.
static void advance_rows(tecs_tweens *tweens, const tecs_rows *rows, const double dts[2])
{
    tecs_world *world = rows->world;
    FieldTween *first = tecs_column_mut(rows, FieldTween), *end = first + rows->count;
    float_column column = {.table = UINT32_MAX};
    for (FieldTween *tween = first, *next; tween<end; tween = next> tween ? next : tween + 1) {
        const tecs_slot_ *target = tecs_living_slot_(world, tween->target);
        if (target && (target->table != column.table || (tween->running && tween->binding != column.binding)))
            column = find_column(tweens, world, tween, target->table);
        next = target && column.cells ? advance_run(world, &column, tween, end, dts) : tween;
        if (next > tween || (target && column.is_paused))
            continue;
        if (target || !tween->target)
            advance(tweens, world, rows->entities[tween - first], tween, dts[tween->unscaled]);
        else
            tecs_despawn(world, rows->entities[tween - first]);
    }
}

// ---- Starting ----

static int by_start_time(const void *left, const void *right)
{
    const tecs_starting_tween *first = left, *second = right;
    const FieldTween *a = first->tween, *b = second->tween;
    double a_played = a->time - a->delay, b_played = b->time - b->delay;
    if (a_played > b_played || a_played < b_played)
        return a_played > b_played ? -1 : 1;
    if (a->serial != b->serial)
        return a->serial < b->serial ? -1 : 1;
    return first->entity < second->entity ? -1 : 1;
}

// Tweens that were made together are in order already.
static void sort_starting(tecs_tweens *tweens)
{
    tecs_starting_tween *starts = tweens->starting.at;
    uint32_t sorted = 1;
    while (sorted < tweens->starting.count && by_start_time(&starts[sorted - 1], &starts[sorted]) < 0)
        sorted++;
    if (sorted < tweens->starting.count)
        qsort(starts, tweens->starting.count, sizeof *starts, by_start_time);
}

static void take_over(const tecs_tweens *tweens, const FieldTween *later, FieldTween *earlier)
{
    const tecs_tween_binding *taking = binding_of(tweens, later), *losing = binding_of(tweens, earlier);
    if (!losing || taking->component_hash != losing->component_hash)
        return;
    for (uint32_t i = 0; i < losing->count; i++)
        for (uint32_t j = 0; j < taking->count; j++)
            earlier->overridden |= (losing->fields[i].offset == taking->fields[j].offset) << i;
}

static uint32_t latest_start_on(const tecs_tweens *tweens, tecs_entity target)
{
    return tecs_slot_of(target) < tweens->latest_start.count ? tweens->latest_start.at[tecs_slot_of(target)] : 0;
}

// Checks a tween that is due, and links it with the others that start on its target.
static bool prepare(tecs_tweens *tweens, tecs_world *world, tecs_starting_tween *start)
{
    FieldTween *tween = start->tween;
    if (!tecs_tween_check(tween) || !tecs_tween_bind(&tweens->bindings, world, tween) ||
        !ARRAY_COVER(tweens->latest_start, tecs_slot_of(tween->target)))
        return false;
    tween->overridden = 0;
    if (!binding_of(tweens, tween)->count)
        return true;
    start->earlier = latest_start_on(tweens, tween->target);
    tweens->latest_start.at[tecs_slot_of(tween->target)] = (uint32_t)(start - tweens->starting.at) + 1;
    return true;
}

static void override_running(tecs_tweens *tweens)
{
    tecs_each (rows, tweens->all) {
        FieldTween *column = tecs_column_mut(rows, FieldTween);
        for (FieldTween *tween = column; tween < column + rows->count; tween++)
            for (uint32_t n = tween->running ? latest_start_on(tweens, tween->target) : 0; n;
                 n = tweens->starting.at[n - 1].earlier)
                take_over(tweens, tweens->starting.at[n - 1].tween, tween);
    }
}

static void begin(tecs_tweens *tweens, tecs_world *world, const tecs_starting_tween *start)
{
    FieldTween *tween = start->tween;
    const tecs_tween_binding *binding = binding_of(tweens, tween);
    for (uint32_t n = start->earlier; n; n = tweens->starting.at[n - 1].earlier)
        take_over(tweens, tween, tweens->starting.at[n - 1].tween);
    const uint8_t *component = binding->type ? tecs_tweened_value(world, tween, binding->type) : NULL;
    for (uint32_t i = 0; component && !tween->has_from && i < binding->count; i++)
        tween->from[i] = tecs_bound_field_read(binding->fields[i], component);
    tween->running = true;
    play(tweens, world, start->entity, tween, tecs_living_slot_(world, tween->target), binding, true);
}

static void start_due(tecs_tweens *tweens, tecs_world *world)
{
    sort_starting(tweens);
    ARRAY_EACH (start, tweens->starting)
        if (!prepare(tweens, world, start)) {
            drop_broken(world, start->entity);
            start->tween = NULL;
        }
    override_running(tweens);
    ARRAY_EACH (start, tweens->starting)
        if (start->tween) {
            tweens->latest_start.at[tecs_slot_of(start->tween->target)] = 0;
            begin(tweens, world, start);
        }
    tweens->starting.count = 0;
}

// ---- A step ----

static void unbind_all(tecs_tweens *tweens)
{
    tecs_each (rows, tweens->all) {
        FieldTween *column = tecs_column_mut(rows, FieldTween);
        for (int i = 0; i < rows->count; i++)
            column[i].binding = 0;
    }
}

void tecs_tweens_advance(tecs_tweens *tweens, tecs_world *world, tecs_query *query, double dt, double unscaled_dt)
{
    tweens->made.count = 0;
    if (tecs_tween_bindings_expire(&tweens->bindings, world))
        unbind_all(tweens);
    tecs_each (rows, query)
        advance_rows(tweens, rows, (double[]){dt, unscaled_dt});
    if (tweens->starting.count)
        start_due(tweens, world);
}

void tecs_tweens_finish(tecs_tweens *tweens, tecs_world *world)
{
    ARRAY_EACH (entity, tweens->finished) {
        const FieldTween *tween = tecs_get(world, *entity, FieldTween);
        if (!tween || !tween->finished)
            continue;
        TweenFinished event = {*entity, tween->target};
        tecs_emit(world, event.tween, TECS_FROM(TweenFinished, &event));
        if (event.target)
            tecs_emit(world, event.target, TECS_FROM(TweenFinished, &event));
        tecs_emit(world, 0, TECS_FROM(TweenFinished, &event));
        tecs_despawn(world, event.tween);
    }
    tweens->finished.count = 0;
}

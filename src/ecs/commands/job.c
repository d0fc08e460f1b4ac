// What the ECS's calls do inside a parallel system: they record commands and write to copies of columns.
#include "ecs/commands/job.h"

#include "base/hash.h"
#include "base/memory.h"
#include "ecs/commands/pending.h"
#include "ecs/storage/slots.h"

static _Thread_local tecs_job *current;

void tecs_job_reset(tecs_job *job)
{
    job->commands.count = job->copies.count = job->spawns = 0;
    job->error = NULL;
    job->shared_random = NULL;
    tecs_arena_reset(&job->memory);
}

void tecs_job_call(tecs_job *job, tecs_rows_fn *each, const tecs_rows *rows)
{
    tecs_job *outer = current; // a job may update a world of its own
    tecs_rows given = *rows;
    job->rows = rows;
    job->first_copy = job->copies.count;
    current = job;
    each(&given);
    current = outer;
}

void tecs_job_free(tecs_job *job)
{
    tecs_free(job->commands.at);
    tecs_free(job->copies.at);
    tecs_arena_free(&job->memory);
}

void tecs_job_report(tecs_error_kind code, const char *message)
{
    if (current->error)
        return;
    const char *copy = tecs_arena_text(&current->memory, message);
    current->error = copy ? copy : "out of memory";
    current->error_code = copy ? code : TECS_ERROR_OUT_OF_MEMORY;
}

bool tecs_refuse_in_parallel(tecs_world *world, const char *call)
{
    return world->in_parallel && !tecs_report(world, "%s: a parallel system cannot call this", call);
}

uint64_t *tecs_random_state(tecs_world *world, uint64_t *shared)
{
    if (!world->in_parallel)
        return shared;
    if (current->shared_random != shared)
        current->random = tecs_hash_word(*shared + tecs_hash_word(current->number + 1));
    current->shared_random = shared;
    return &current->random;
}

// ---- Commands ----

static bool copy_text(const tecs_schema *schema, uint8_t *value)
{
    for (const tecs_leaf *leaf = schema->leaves; leaf < schema->leaves + schema->leaf_count; leaf++) {
        tecs_string *texts = (tecs_string *)(value + leaf->offset);
        for (uint32_t i = 0; leaf->kind == TECS_FIELD_STRING && i < leaf->count; i++)
            if (texts[i] && !(texts[i] = tecs_arena_text(&current->memory, texts[i])))
                return false;
    }
    return true;
}

// The copy outlives the caller's data, and the text that it points to.
static bool copy_value(tecs_value *copy, const tecs_value *value, size_t nth)
{
    const tecs_type *type = value->type;
    *copy = (tecs_value){.type = type};
    if (!value->data || !type->size)
        return true;
    const tecs_component *known = tecs_component_known(current->world, type);
    const tecs_schema *schema = known ? known->schema : tecs_schema_of(type);
    uint8_t *data = tecs_arena_alloc(&current->memory, type->size, schema ? schema->type.alignment : 1);
    if (!data)
        return false;
    copy->data = memcpy(data, (const uint8_t *)value->data + (value->each ? nth * type->size : 0), type->size);
    return !schema || !schema->has_text || copy_text(schema, data);
}

static bool record(tecs_job_command command, const tecs_value *values, size_t nth)
{
    tecs_value *copies = tecs_arena_alloc(&current->memory, command.value_count * sizeof *copies, _Alignof(tecs_value));
    bool ok = copies != NULL;
    for (uint32_t i = 0; ok && i < command.value_count; i++)
        ok = copy_value(&copies[i], &values[i], nth);
    command.values = copies;
    return (ok && ARRAY_PUSH(current->commands, command)) || tecs_report_error(current->world, "a parallel system");
}

bool tecs_job_record(tecs_job_command_kind kind, tecs_entity entity, tecs_value value)
{
    return record((tecs_job_command){kind, value.type != NULL, entity, NULL}, &value, 0);
}

tecs_entity tecs_job_spawn(const tecs_value *values, size_t value_count, size_t nth)
{
    tecs_world *world = current->world;
    size_t turn = tecs_job_turn(current, current->spawns), free_count = world->storage.free_ids.count;
    if (turn >= free_count && turn - free_count >= MAX_SLOTS - world->slots.count)
        return tecs_report(world, "tecs_spawn: a world holds at most %d entities", MAX_SLOTS - 1);
    tecs_entity entity = turn < free_count ? world->storage.free_ids.at[free_count - 1 - turn]
                                           : world->slots.count + (turn - free_count);
    if (!record((tecs_job_command){COMMAND_SPAWN, value_count, entity, NULL}, values, nth))
        return 0;
    current->spawns++;
    return entity;
}

// ---- Columns ----

static void *copy_of_column(const tecs_type *type, const char *call)
{
    tecs_job *job = current;
    for (uint32_t i = job->first_copy; i < job->copies.count; i++)
        if (job->copies.at[i].type->index == type->index)
            return job->copies.at[i].copy;
    void *original = (void *)tecs_column_raw(job->rows, type);
    if (!original || !type->size)
        return original;
    if (type->index == job->world->components.key->index) {
        tecs_report(job->world, "%s: a Key is changed by tecs_set alone", call);
        return NULL;
    }
    size_t bytes = (size_t)job->rows->count * type->size;
    void *copy = tecs_arena_alloc(&job->memory, bytes, 64);
    if (copy && ARRAY_PUSH(job->copies, (tecs_column_copy){job->rows, type, original, copy}))
        return memcpy(copy, original, bytes);
    tecs_report_error(job->world, call);
    return NULL;
}

// After a misuse has been reported, the caller still gets memory to write to, which is then thrown away.
static void *scratch_copy(const void *values, size_t bytes)
{
    void *copy = values ? tecs_arena_alloc(&current->memory, bytes, 64) : NULL;
    return copy ? memcpy(copy, values, bytes) : NULL;
}

void *tecs_job_column_mut(const tecs_rows *rows, const tecs_type *type)
{
    if (rows->entities == current->rows->entities && !rows->cursor.scope)
        return copy_of_column(type, "tecs_column_mut");
    tecs_report(rows->world, "tecs_column_mut: a parallel system can write only its own rows of %s", type->name);
    return scratch_copy(tecs_column_raw(rows, type), (size_t)rows->count * type->size);
}

void *tecs_job_get_mut(tecs_entity entity, const tecs_type *type)
{
    tecs_world *world = current->world;
    const void *value = tecs_get_raw(world, entity, type);
    if (!value)
        return NULL;
    const tecs_rows *rows = current->rows;
    tecs_location place = tecs_location_of(world, tecs_slot_of(entity));
    size_t row = (size_t)place.row - rows->cursor.row;
    bool is_own = place.table == rows->cursor.table && row < (size_t)rows->count;
    if (is_own && tecs_table_column(place.table, tecs_component_known(world, type))) {
        uint8_t *cells = copy_of_column(type, "tecs_get_mut");
        return cells ? cells + row * type->size : NULL;
    }
    tecs_report(world,
                "tecs_get_mut: a parallel system can write only the columns of its own rows; change this %s with "
                "tecs_set, or with tecs_emit and an observer",
                type->name);
    return scratch_copy(value, type->size);
}

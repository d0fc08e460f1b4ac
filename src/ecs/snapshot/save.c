// Writing a snapshot, part by part in the order of docs/snapshots.md.
#include "base/buffer.h"
#include "base/hash.h"
#include "base/memory.h"
#include "ecs/schedule/state.h"
#include "ecs/schedule/system.h"
#include "ecs/snapshot/format.h"
#include "ecs/snapshot/selection.h"
#include "ecs/snapshot/whole.h"
#include "ecs/snapshot/writer.h"
#include "ecs/storage/relation.h"
#include "ecs/storage/slots.h"
#include "os/os.h"

// The values of a sparse component that are saved.
typedef struct sparse_column {
    const tecs_component *component;
    tecs_entity_list ids;
    tecs_buffer values;
} sparse_column;

typedef ARRAY(sparse_column) sparse_columns;
typedef ARRAY(const tecs_component *) component_list;

// ---- Gathering ----

static bool is_saved(const tecs_component *component)
{
    return !tecs_component_is(component, TECS_TYPE_TRANSIENT);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(tecs_component_name(*(tecs_component *const *)a), tecs_component_name(*(tecs_component *const *)b));
}

static bool add_value(sparse_column *column, tecs_entity entity, const void *value)
{
    uint8_t *copy = tecs_buffer_extend(&column->values, column->component->size);
    if (copy)
        tecs_copy(copy, value, column->component->size);
    return copy && ARRAY_PUSH(column->ids, entity);
}

static bool gather_values(const tecs_world *world, sparse_column *column)
{
    const tecs_component *component = column->component;
    EACH_EDGE (edge, component->edges, RING_ALL) {
        *(tecs_entity *)edge->value = edge->target; // whatever the game wrote there, the link has not moved
        if (tecs_selected(world, tecs_slot_of(edge->source)) && tecs_selected(world, tecs_slot_of(edge->target)) &&
            !add_value(column, edge->source, edge->value))
            return false;
    }
    for (uint32_t slot = 0; !component->relationship && (slot = tecs_sparse_next(component, slot, true)); slot++)
        if (tecs_selected(world, slot) &&
            !add_value(column, tecs_entity_in(world, slot), tecs_sparse_value(component, slot)))
            return false;
    return true;
}

// Both lists are sorted by name, so that the bytes do not depend on the order in which the world met its types.
static bool gather(const tecs_world *world, sparse_columns *sparse, component_list *resources)
{
    component_list all = {0};
    bool ok = true;
    ARRAY_EACH (each, world->components.all)
        ok = ok && (!((*each)->sparse || (*each)->resource) || ARRAY_PUSH(all, *each));
    if (all.at)
        qsort(all.at, all.count, sizeof(tecs_component *), compare_names);
    for (uint32_t i = 0; ok && i < all.count; i++) {
        if (tecs_resource_is_set(all.at[i]) && tecs_snapshot_covers(world, all.at[i]))
            ok = ARRAY_PUSH(*resources, all.at[i]);
        if (ok && all.at[i]->sparse && is_saved(all.at[i]) &&
            (ok = ARRAY_PUSH(*sparse, (sparse_column){.component = all.at[i]}))) {
            ok = gather_values(world, &sparse->at[sparse->count - 1]);
            sparse->count -= ok && !sparse->at[sparse->count - 1].ids.count;
        }
    }
    tecs_free(all.at);
    return ok;
}

// ---- Writing ----

static void put_clock(tecs_snapshot_writer *writer, const tecs_world *world)
{
    tecs_put(writer, (double[]){world->schedule.timing.accumulator, world->schedule.timing.time}, 2 * sizeof(double));
    tecs_put(writer, (uint64_t[]){world->schedule.timing.frames, world->schedule.timing.fixed_steps},
             2 * sizeof(uint64_t));
    size_t count_at = writer->out->size, count = 0;
    tecs_put_number(writer, 0, 4);
    ARRAY_EACH (each, world->schedule.systems) {
        const tecs_system *system = *each;
        if (!system->identity.timed || system->status == SYSTEM_REMOVED)
            continue;
        tecs_put_text(writer, system->name);
        tecs_put_number(writer, system->status == SYSTEM_SPENT, 1);
        const tecs_system_identity *identity = &system->identity;
        tecs_put_number(writer, identity->unnamed, 1);
        tecs_put(writer, (uint64_t[]){identity->function, identity->terms, identity->condition}, 3 * sizeof(uint64_t));
        tecs_put_number(writer, system->test_count, 4);
        for (uint32_t i = 0; i < system->test_count; i++) {
            tecs_put(writer, &system->tests[i].elapsed, 8);
            tecs_put_number(writer, system->tests[i].passes, 8);
        }
        tecs_put_at(writer, count_at, ++count, 4);
    }
}

static void put_members(tecs_snapshot_writer *writer, const tecs_game_state *state)
{
    size_t count_at = writer->out->size, count = 0;
    tecs_put_number(writer, 0, 4);
    ARRAY_EACH (member, state->members.list) {
        if (!tecs_member_is_blank(member) && tecs_alive(writer->world, member->entity)) {
            tecs_put(writer, member, sizeof *member);
            count++;
        }
    }
    tecs_put_at(writer, count_at, count, 4);
}

static void put_states(tecs_snapshot_writer *writer, const tecs_world *world)
{
    tecs_put_number(writer, world->schedule.states.count, 4);
    ARRAY_EACH (state, world->schedule.states) {
        tecs_put_text(writer, (*state)->options.name);
        put_members(writer, *state);
    }
    tecs_put_number(writer, world->schedule.state_stack.count, 4);
    ARRAY_EACH (stacked, world->schedule.state_stack)
        for (uint32_t i = 0; i < world->schedule.states.count; i++)
            if (world->schedule.states.at[i] == *stacked)
                tecs_put_number(writer, i, 4);
}

// Derived entities, such as a map's, mostly have consecutive ids, so these are written as runs.
static void put_id_runs(tecs_snapshot_writer *writer, const tecs_entity_list *ids)
{
    size_t count_at = writer->out->size, count = 0;
    tecs_put_number(writer, 0, 4);
    for (uint32_t first = 0, length; first < ids->count; first += length) {
        const tecs_entity *run = ids->at + first;
        uint32_t most = ids->count - first < MAX_ID_RUN ? ids->count - first : MAX_ID_RUN;
        int step = most > 1 && run[1] < run[0] ? -1 : 1;
        for (length = 1; length < most && run[length] == run[length - 1] + step;)
            length++;
        tecs_put_number(writer, run[0], 8);
        tecs_put_number(writer, step * (int64_t)length, 1);
        tecs_put_at(writer, count_at, ++count, 4);
    }
}

// The ids of entities that are left out go last, and so are reused first: respawning those entities takes no others.
static void put_free_ids(tecs_snapshot_writer *writer, const tecs_world *world, const tecs_selection *selection)
{
    tecs_entity_list freed = {0}, derived = {0};
    ARRAY_EACH (entity, world->storage.derived_ids)
        writer->failed |= !ARRAY_PUSH(derived, *entity);
    ARRAY_EACH (entity, selection->left_out) {
        tecs_entity_list *list = world->slots.at[tecs_slot_of(*entity)].stamp & SLOT_DERIVED ? &derived : &freed;
        if (*entity >> 32 < world->storage.last_generation)
            writer->failed |= !ARRAY_PUSH(*list, *entity + GENERATION_STEP);
    }
    uint32_t free_count = world->storage.free_ids.count + freed.count, living = 0;
    ARRAY_EACH (run, selection->runs)
        living += run->count;
    uint32_t retired = world->slots.count - 1 - living - free_count - derived.count;
    tecs_put(writer, (uint32_t[]){world->slots.count, retired, free_count}, 3 * sizeof(uint32_t));
    tecs_put(writer, world->storage.free_ids.at, world->storage.free_ids.count * sizeof(tecs_entity));
    tecs_put(writer, freed.at, freed.count * sizeof(tecs_entity));
    put_id_runs(writer, &derived);
    tecs_free(freed.at);
    tecs_free(derived.at);
}

// The runs from `first` up to `end` are of one archetype, whose spawn buffers and copies have its columns.
static void put_block(tecs_snapshot_writer *writer, const tecs_row_run *first, const tecs_row_run *end)
{
    const tecs_table *table = first->table->archetype;
    size_t count = 0, column_count = 0;
    for (const tecs_row_run *run = first; run < end; run++)
        count += run->count;
    tecs_put_number(writer, count, 4);
    for (const tecs_row_run *run = first; run < end; run++)
        tecs_put(writer, tecs_table_ids(run->table) + run->row, run->count * sizeof(tecs_entity));

    size_t count_at = writer->out->size;
    tecs_put_number(writer, 0, 4);
    for (const tecs_column *column = table->columns; column < table->columns + table->column_count; column++) {
        if (!is_saved(column->component))
            continue;
        const tecs_written_type *type = tecs_put_type(writer, column->component);
        for (const tecs_row_run *run = first; run < end; run++)
            tecs_put_values(writer, type, tecs_cell(&run->table->columns[column - table->columns], run->row),
                            run->count);
        tecs_put_at(writer, count_at, ++column_count, 4);
    }
}

static void put_blocks(tecs_snapshot_writer *writer, const tecs_selection *selection)
{
    size_t count_at = writer->out->size, count = 0;
    tecs_put_number(writer, 0, 4);
    const tecs_row_run *runs = selection->runs.at;
    for (uint32_t first = 0, end = 0; first < selection->runs.count; first = end) {
        while (end < selection->runs.count && runs[end].table->archetype == runs[first].table->archetype)
            end++;
        put_block(writer, runs + first, runs + end);
        tecs_put_at(writer, count_at, ++count, 4);
    }
}

// Lists the persistent resources that are not set, so that a restore can tell them from those that an update has added.
static void put_unset_resources(tecs_snapshot_writer *writer)
{
    size_t count_at = writer->out->size, count = 0;
    tecs_put_number(writer, 0, 4);
    const char *name;
    for (uint32_t i = 0; (name = tecs_persistent_name_at(i)); i++) {
        const tecs_component *component = tecs_component_named(writer->world, name);
        if (!component || !tecs_resource_is_set(component)) {
            tecs_put_text(writer, name);
            tecs_put_at(writer, count_at, ++count, 4);
        }
    }
}

static void put_data(tecs_snapshot_writer *writer, const tecs_selection *selection, sparse_columns sparse,
                     component_list resources)
{
    const tecs_table *last = NULL;
    ARRAY_EACH (run, selection->runs) {
        for (uint32_t i = 0; run->table->archetype != last && i < run->table->column_count; i++)
            if (is_saved(run->table->columns[i].component))
                tecs_writer_use(writer, run->table->columns[i].component);
        last = run->table->archetype;
    }
    ARRAY_EACH (column, sparse)
        tecs_writer_use(writer, column->component);
    ARRAY_EACH (resource, resources)
        tecs_writer_use(writer, *resource);
    tecs_put_types(writer);

    put_free_ids(writer, writer->world, selection);
    put_blocks(writer, selection);
    tecs_put_number(writer, sparse.count, 4);
    ARRAY_EACH (column, sparse) {
        tecs_put_number(writer, column->ids.count, 4);
        tecs_put(writer, column->ids.at, column->ids.count * sizeof(tecs_entity));
        const tecs_written_type *type = tecs_put_type(writer, column->component);
        tecs_put_values(writer, type, column->values.data, column->ids.count);
    }
    tecs_put_number(writer, resources.count, 4);
    ARRAY_EACH (resource, resources)
        tecs_put_values(writer, tecs_put_type(writer, *resource), (*resource)->resource, 1);
    put_unset_resources(writer);
    tecs_put_texts(writer);
}

static void put_world(tecs_snapshot_writer *writer, const tecs_save_options *options)
{
    tecs_selection selection = {0};
    sparse_columns sparse = {0};
    component_list resources = {0};
    if (tecs_select(writer->world, options, &selection) && gather(writer->world, &sparse, &resources))
        put_data(writer, &selection, sparse, resources);
    else
        writer->failed = true;
    tecs_selection_end(writer->world, &selection);
    ARRAY_EACH (column, sparse) {
        tecs_free(column->ids.at);
        tecs_buffer_free(&column->values);
    }
    tecs_free(sparse.at);
    tecs_free(resources.at);
}

static bool check_blob_names(const tecs_world *world, const tecs_save_options *options)
{
    for (const tecs_blob *blob = options->blobs; blob && blob < options->blobs + options->blob_count; blob++) {
        bool taken = !blob->name;
        for (const tecs_blob *other = options->blobs; !taken && other < blob; other++)
            taken = !strcmp(other->name, blob->name);
        ARRAY_EACH (handler, world->snapshot.handlers)
            taken = taken || (handler->save && !strcmp(handler->name, blob->name));
        if (taken)
            return tecs_fail("each blob needs a name of its own, which %s is not", blob->name ? blob->name : "NULL");
    }
    return true;
}

static void put_blobs(tecs_snapshot_writer *writer, const tecs_save_options *options)
{
    size_t count_at = writer->out->size, count = options->blob_count;
    tecs_put_number(writer, count, 4);
    for (size_t i = 0; i < options->blob_count; i++) {
        tecs_put_text(writer, options->blobs[i].name);
        tecs_put_number(writer, options->blobs[i].size, 8);
        tecs_put(writer, options->blobs[i].data, options->blobs[i].size);
    }
    for (uint32_t i = 0; !writer->failed && i < writer->world->snapshot.handlers.count; i++) {
        tecs_snapshot_handler handler = writer->world->snapshot.handlers.at[i];
        if (!handler.save)
            continue;
        tecs_put_text(writer, handler.name);
        tecs_put_number(writer, 0, 8);
        size_t start = writer->out->size;
        if (!writer->failed && !handler.save(writer->world, writer->out, handler.user))
            writer->failed = !tecs_wrap_error("%s", handler.name);
        tecs_put_at(writer, start - 8, writer->out->size - start, 8);
        tecs_put_at(writer, count_at, ++count, 4);
    }
    tecs_put_number(writer, options->blob_count, 4);
}

static bool save(tecs_world *world, tecs_buffer *snapshot, const tecs_save_options *given)
{
    static const tecs_save_options everything;
    const tecs_save_options *options = given ? given : &everything;
    if (!check_blob_names(world, options))
        return false;

    tecs_snapshot_writer writer = {.world = world, .out = snapshot};
    snapshot->size = 0;
    world->scopes++; // the handlers are the game's code
    tecs_put(&writer, SNAPSHOT_MAGIC, strlen(SNAPSHOT_MAGIC));
    tecs_put_number(&writer, SNAPSHOT_VERSION, 4);
    tecs_put_number(&writer, 0, 8);
    put_clock(&writer, world);
    put_states(&writer, world);
    put_world(&writer, options);
    world->snapshot.whole = false;
    put_blobs(&writer, options);
    tecs_put_at(&writer, SNAPSHOT_SIZE_AT, snapshot->size, 8);
    world->scopes--;
    tecs_writer_free(&writer);
    if (writer.failed)
        snapshot->size = 0;
    return !writer.failed;
}

bool tecs_save(tecs_world *world, tecs_buffer *snapshot, const tecs_save_options *options)
{
    if (tecs_refuse_in_parallel(world, "tecs_save"))
        return false;
    bool ok = save(world, snapshot, options) || tecs_report_error(world, "tecs_save");
    tecs_flush_if_needed(world);
    return ok;
}

bool tecs_snapshot_write(const char *path, tecs_buffer *snapshot)
{
    uint64_t checksum = tecs_hash(snapshot->data, snapshot->size);
    return tecs_buffer_append(snapshot, &checksum, sizeof checksum) &&
           (!path || tecs_os_replace_file(path, snapshot->data, snapshot->size));
}

bool tecs_save_file(tecs_world *world, const char *path, const tecs_save_options *options)
{
    if (tecs_refuse_in_parallel(world, "tecs_save_file"))
        return false;
    tecs_buffer file = {0};
    bool ok = save(world, &file, options) || tecs_report_error(world, path);
    if (ok && !tecs_snapshot_write(path, &file))
        ok = tecs_report_error(world, NULL);
    tecs_buffer_free(&file);
    tecs_flush_if_needed(world);
    return ok;
}

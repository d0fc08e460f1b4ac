// One table's layout and memory, and copying rows within it and between tables.
#include "ecs/storage/table.h"

#include "base/memory.h"
#include "ecs/storage/column_memory.h"

enum {
    MIN_ROWS = 8
};

static uint8_t no_data[1]; // the data of a tag's column, since NULL would mean that there is no column

// ---- Layout ----

static int compare_columns(const void *a, const void *b)
{
    const tecs_column *x = a, *y = b;
    if (!x->size != !y->size)
        return x->size ? -1 : 1;
    return strcmp(tecs_component_name(x->component), tecs_component_name(y->component));
}

// Keeps the entries at most a quarter full, so that most lookups take one probe.
static bool make_room(tecs_table *table, uint32_t entry_count)
{
    uint32_t old_size = table->entries ? table->entry_mask + 1 : 0, size = 8;
    if (table->entries && entry_count * 4 <= old_size)
        return true;
    while (size < entry_count * 4)
        size *= 2;
    tecs_table_type *old = table->entries, *entries = tecs_malloc(size * sizeof *entries);
    if (!entries)
        return tecs_out_of_memory(NULL);
    for (uint32_t i = 0; i < size; i++)
        entries[i] = (tecs_table_type){.column = -1};
    table->entries = entries;
    table->entry_mask = size - 1;
    for (uint32_t i = 0; i < old_size; i++)
        if (old[i].type)
            *tecs_table_entry(table, old[i].type) = old[i];
    tecs_free(old);
    return true;
}

static tecs_table_type *add_entry(tecs_table *table, const tecs_component *component)
{
    tecs_table_type *entry = tecs_table_entry(table, component->index);
    table->entry_count += !entry->type;
    entry->type = component->index;
    entry->plain = component->plain && !component->sparse;
    return entry;
}

bool tecs_table_index(tecs_table *table)
{
    if (!make_room(table, table->column_count))
        return false;
    for (uint32_t i = 0; i <= table->entry_mask; i++)
        table->entries[i] = (tecs_table_type){.column = -1};
    table->entry_count = table->data_count = 0;

    qsort(table->columns, table->column_count, sizeof(tecs_column), compare_columns);
    for (uint32_t i = 0; i < table->column_count; i++) {
        table->columns[i].type = table->columns[i].component->index;
        add_entry(table, table->columns[i].component)->column = (int16_t)i;
        if (table->columns[i].size)
            table->data_count++;
        else
            table->columns[i].data = no_data;
    }
    return true;
}

bool tecs_table_cache_toggle(tecs_table *table, const tecs_component *component, tecs_table *toggle)
{
    if (!make_room(table, table->entry_count + 1))
        return false;
    add_entry(table, component)->toggle = toggle;
    return true;
}

static tecs_table *allocate(uint32_t column_count)
{
    tecs_table *table =
        column_count > INT16_MAX ? NULL : tecs_calloc(1, sizeof *table + column_count * sizeof(tecs_column));
    if (!table) {
        if (column_count > INT16_MAX)
            tecs_fail("an entity has at most 32767 table components");
        else
            tecs_out_of_memory(NULL);
        return NULL;
    }
    table->column_count = column_count;
    table->ids.size = sizeof(tecs_entity);
    return table;
}

static tecs_table *finish_layout(tecs_table *table)
{
    for (uint32_t i = 0; i < table->column_count; i++) {
        table->columns[i].size = table->columns[i].component->size;
        table->signature += tecs_signature_part(table->columns[i].component);
    }
    if (tecs_table_index(table))
        return table;
    tecs_free(table);
    return NULL;
}

tecs_table *tecs_table_create(tecs_component *const *components, uint32_t count)
{
    tecs_table *table = allocate(count);
    for (uint32_t i = 0; table && i < count; i++)
        table->columns[i].component = components[i];
    return table ? finish_layout(table) : NULL;
}

tecs_table *tecs_table_create_like(const tecs_table *model)
{
    tecs_table *table = allocate(model->column_count);
    if (!table)
        return NULL;
    for (uint32_t i = 0; i < model->column_count; i++)
        table->columns[i].component = model->columns[i].component;
    table->archetype = model->archetype;
    return finish_layout(table);
}

void tecs_table_free(tecs_table *table)
{
    if (!table)
        return;
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].size)
            tecs_column_release(table->world, &table->columns[i]);
        tecs_free(table->columns[i].trackers.at);
    }
    tecs_column_release(table->world, &table->ids);
    tecs_free(table->trackers.at);
    tecs_free(table->callback_queries.at);
    tecs_free(table->entries);
    tecs_free(table);
}

// ---- Room ----

void tecs_column_cache_evict(tecs_table *table)
{
    if (!table->world)
        return;
    if (table->archetype)
        table->archetype->layout++;
    for (uint32_t i = 0; i < table->column_count; i++) {
        uint64_t key = table->columns[i].component->schema->type.key_ + table->id;
        tecs_column_cache_put(table->world, TECS_READ_CACHE_, key, NULL);
        tecs_column_cache_put(table->world, TECS_WRITE_CACHE_, key, NULL);
    }
}

static bool is_cached(const tecs_table *table, const tecs_column *column)
{
    if (!table->world || column == &table->ids)
        return false;
    const tecs_type *type = &column->component->schema->type;
    return tecs_cached_cell_(table->world, type, table->id, 0, 0, TECS_READ_CACHE_) ||
           tecs_cached_cell_(table->world, type, table->id, 0, 0, TECS_WRITE_CACHE_);
}

static bool resize(tecs_table *table, tecs_column *column, uint32_t capacity)
{
    ASSERT(!is_cached(table, column) && capacity >= tecs_table_used(table));
    uint8_t *data = capacity ? tecs_column_allocate(table->world, column, capacity) : NULL;
    if (capacity && !data)
        return false;
    if (data && tecs_table_used(table))
        memcpy(data, column->data, (size_t)tecs_table_used(table) * column->size);
    tecs_column_release(table->world, column);
    column->data = data;
    column->capacity = capacity;
    return true;
}

static bool column_reserve(tecs_table *table, tecs_column *column, uint32_t capacity)
{
    return column->capacity >= capacity || resize(table, column, capacity);
}

static bool trackers_reserve(tecs_table *table, uint32_t capacity)
{
    ARRAY_EACH (changes, table->trackers)
        if (!tecs_changes_reserve(*changes, capacity))
            return false;
    return true;
}

// Tables swap columns with each other, so each column has its own capacity, and the table's is the smallest.
static void update_capacity(tecs_table *table)
{
    table->capacity = table->ids.capacity;
    for (uint32_t i = 0; i < table->data_count; i++)
        if (table->capacity > table->columns[i].capacity)
            table->capacity = table->columns[i].capacity;
    ARRAY_EACH (changes, table->trackers)
        if (table->capacity > (*changes)->capacity)
            table->capacity = (*changes)->capacity;
}

bool tecs_table_reserve(tecs_table *table, size_t more_rows)
{
    if (more_rows <= table->capacity - table->count)
        return true;
    if (more_rows > MAX_SLOTS - table->count)
        return tecs_fail("a world holds at most %d entities", MAX_SLOTS - 1);
    uint32_t capacity = table->capacity * 2 > MIN_ROWS ? table->capacity * 2 : MIN_ROWS;
    if (capacity < table->count + more_rows)
        capacity = table->count + more_rows;

    tecs_column_cache_evict(table);
    bool ok = column_reserve(table, &table->ids, capacity) && trackers_reserve(table, capacity);
    for (uint32_t i = 0; ok && i < table->data_count; i++)
        ok = column_reserve(table, &table->columns[i], capacity);
    update_capacity(table);
    return ok;
}

size_t tecs_table_bytes(const tecs_table *table)
{
    size_t bytes = (size_t)table->ids.capacity * table->ids.size;
    for (uint32_t i = 0; i < table->data_count; i++)
        bytes += (size_t)table->columns[i].capacity * table->columns[i].size;
    return bytes;
}

void tecs_table_shrink(tecs_table *table)
{
    tecs_column_cache_evict(table);
    if (table->ids.capacity > table->count)
        resize(table, &table->ids, table->count);
    for (uint32_t i = 0; i < table->data_count; i++)
        if (table->columns[i].capacity > table->count)
            resize(table, &table->columns[i], table->count);
    update_capacity(table);
}

// ---- Runs of rows ----

void tecs_touch_column(const tecs_table *table, const tecs_column *column)
{
    ARRAY_EACH (changes, column->trackers)
        tecs_changes_fill(*changes, 0, table->count, true);
}

void tecs_table_extend(tecs_table *table, uint32_t count)
{
    ASSERT(count <= table->ids.capacity - table->count);
    ARRAY_EACH (changes, table->trackers)
        tecs_changes_fill(*changes, table->count, count, true);
    table->count += count;
    table->idle = false;
}

void tecs_table_clear(tecs_table *table)
{
    table->count = 0;
}

// Copies ever longer runs of what is already written, up to a length that stays in the CPU's cache.
void tecs_cells_fill(uint8_t *cells, size_t size, size_t count, const void *value)
{
    size_t total = count * size, stretch = size;
    if (!total)
        return;
    tecs_copy(cells, value, stretch);
    for (size_t done = stretch; done < total;) {
        size_t length = total - done < stretch ? total - done : stretch;
        memcpy(cells + done, cells, length);
        done += length;
        if (stretch < 8192)
            stretch = done;
    }
}

void tecs_column_fill(const tecs_column *column, uint32_t row, uint32_t count, const void *value)
{
    if (count)
        tecs_cells_fill(tecs_cell(column, row), column->size, count, value);
}

void tecs_table_append(tecs_table *table, const tecs_table *from, uint32_t from_row, uint32_t count)
{
    uint32_t row = table->count;
    tecs_table_extend(table, count);
    memmove(tecs_table_ids(table) + row, tecs_table_ids(from) + from_row, count * sizeof(tecs_entity));
    for (tecs_column *column = table->columns; column < table->columns + table->data_count; column++) {
        const tecs_column *source = tecs_table_column(from, column->component);
        if (source)
            memmove(tecs_cell(column, row), tecs_cell(source, from_row), (size_t)count * column->size);
        else
            tecs_column_fill(column, row, count, tecs_column_defaults(column));
    }
}

// With a size that the compiler knows, or knows the range of, the choice of how to copy is made outside the loop.
ALWAYS_INLINE void copy_cells_by(uint8_t *to, const uint32_t *to_rows, const uint8_t *from, const uint32_t *from_rows,
                                 size_t count, size_t size, size_t part)
{
    for (size_t i = 0; i < count; i++) {
        if (part)
            tecs_copy_ends(to + to_rows[i] * size, from + from_rows[i] * size, size, part);
        else
            tecs_copy(to + to_rows[i] * size, from + from_rows[i] * size, size);
    }
}

static void copy_cells(uint8_t *to, const uint32_t *to_rows, const uint8_t *from, const uint32_t *from_rows,
                       size_t count, size_t size)
{
    if (size == 8)
        copy_cells_by(to, to_rows, from, from_rows, count, 8, 8);
    else if (size == 16)
        copy_cells_by(to, to_rows, from, from_rows, count, 16, 16);
    else if (size - 33 < 32)
        copy_cells_by(to, to_rows, from, from_rows, count, (size - 33) % 32 + 33, 0);
    else if (size - 16 <= 16)
        copy_cells_by(to, to_rows, from, from_rows, count, size, 16);
    else if (size - 8 <= 8)
        copy_cells_by(to, to_rows, from, from_rows, count, size, 8);
    else if (size - 4 <= 4)
        copy_cells_by(to, to_rows, from, from_rows, count, size, 4);
    else if (size - 2 <= 2)
        copy_cells_by(to, to_rows, from, from_rows, count, size, 2);
    else if (size == 1)
        copy_cells_by(to, to_rows, from, from_rows, count, 1, 1);
    else
        copy_cells_by(to, to_rows, from, from_rows, count, size, 0);
}

void tecs_table_gather(tecs_table *table, const tecs_table *from, const tecs_entity *entities, const uint32_t *rows,
                       uint32_t count)
{
    ASSERT(count <= MOST_LISTED_ROWS);
    uint32_t new_rows[MOST_LISTED_ROWS];
    for (uint32_t i = 0; i < count; i++)
        tecs_table_ids(table)[new_rows[i] = table->count + i] = entities[i];
    tecs_table_extend(table, count);
    for (const tecs_column *column = table->columns; column < table->columns + table->data_count; column++) {
        int source = tecs_table_entry(from, column->type)->column;
        if (source >= 0)
            copy_cells(column->data, new_rows, from->columns[source].data, rows, count, column->size);
    }
}

void tecs_table_copy_rows(tecs_table *table, const uint32_t *to, const uint32_t *from, uint32_t count)
{
    ARRAY_EACH (changes, table->trackers)
        if ((*changes)->any)
            tecs_changes_copy_rows(*changes, to, from, count);
    for (const tecs_column *column = table->columns; column < table->columns + table->data_count; column++)
        copy_cells(column->data, to, column->data, from, count, column->size);
}

void tecs_table_drop(tecs_table *table, uint32_t row)
{
    ASSERT(row < table->count);
    uint32_t last = --table->count;
    tecs_table_ids(table)[row] = tecs_table_ids(table)[last];
    tecs_table_copy_rows(table, &row, &last, 1);
}

static void swap_storage(tecs_column *a, tecs_column *b)
{
    uint8_t *data = a->data;
    uint32_t capacity = a->capacity;
    a->data = b->data;
    a->capacity = b->capacity;
    b->data = data;
    b->capacity = capacity;
}

bool tecs_table_hand_over(tecs_table *from, tecs_table *to)
{
    ASSERT(!to->count && !from->staged_end && !to->staged_end);
    tecs_column *end = to->columns + to->data_count;
    tecs_column_cache_evict(from);
    tecs_column_cache_evict(to);
    if (!trackers_reserve(to, from->capacity))
        return false;
    for (tecs_column *column = to->columns; column < end; column++)
        if (!tecs_table_column(from, column->component) && !column_reserve(to, column, from->capacity))
            return false;

    swap_storage(&from->ids, &to->ids);
    for (tecs_column *column = to->columns; column < end; column++) {
        tecs_column *source = tecs_table_column(from, column->component);
        if (source)
            swap_storage(source, column);
        else
            tecs_column_fill(column, 0, from->count, tecs_column_defaults(column));
    }
    tecs_table_extend(to, from->count);
    tecs_table_clear(from);
    update_capacity(from);
    update_capacity(to);
    return true;
}

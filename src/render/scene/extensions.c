// Handing out the extensions of instances, and uploading those that have changed.
#include "render/scene/extensions.h"

// Also makes room in the free list, so that releasing cannot fail.
static uint32_t take_record(tecs_extension_pool *pool)
{
    if (pool->free.count)
        return pool->free.at[--pool->free.count];
    size_t count = (size_t)pool->records.count + 1;
    return ARRAY_RESERVE(pool->free, count) && ARRAY_RESERVE(pool->records, count) ? ++pool->records.count : 0;
}

bool tecs_extensions_store(tecs_extension_pool *pool, uint32_t *number, const tecs_instance_extension *extension)
{
    if (*number && same_bits(&pool->records.at[*number - 1], extension, sizeof *extension))
        return true;
    if (!*number && !(*number = take_record(pool)))
        return false;
    pool->records.at[*number - 1] = *extension;
    if (!pool->first_dirty || *number < pool->first_dirty)
        pool->first_dirty = *number;
    if (*number > pool->last_dirty)
        pool->last_dirty = *number;
    return true;
}

void tecs_extensions_release(tecs_extension_pool *pool, uint32_t *number)
{
    if (*number)
        pool->free.at[pool->free.count++] = *number;
    *number = 0;
}

bool tecs_extensions_upload(tecs_extension_pool *pool, tecs_device *device, size_t *uploaded_bytes)
{
    const size_t record_size = sizeof(tecs_instance_extension);
    if (!pool->first_dirty)
        return true;
    if (!tecs_gpu_buffer_reserve(device, &pool->buffer, GPU_RGBA32UI, pool->records.count * record_size))
        return false;
    size_t first = pool->first_dirty - 1, size = (pool->last_dirty - first) * record_size;
    tecs_gpu_buffer_write(&pool->buffer, first * record_size, &pool->records.at[first], size);
    *uploaded_bytes += size;
    pool->first_dirty = pool->last_dirty = 0;
    return true;
}

void tecs_extensions_clear(tecs_extension_pool *pool)
{
    pool->records.count = pool->free.count = pool->first_dirty = pool->last_dirty = 0;
}

void tecs_extensions_free(tecs_extension_pool *pool)
{
    tecs_free(pool->records.at);
    tecs_free(pool->free.at);
}

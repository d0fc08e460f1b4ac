// The pool of a scene's tecs_instance_extension records, and its copy on the GPU.
#pragma once

#include "base/array.h"
#include "gpu/device.h"
#include "render/scene/instance.h"

typedef struct tecs_extension_pool {
    ARRAY(tecs_instance_extension) records; // record n lies at n - 1
    ARRAY(uint32_t) free;
    uint32_t first_dirty, last_dirty; // the records that the GPU lacks lie between these; 0 if there are none
    tecs_gpu_buffer buffer;
} tecs_extension_pool;

// Writes record `*number`, or a new one if that is 0. Returns false after tecs_fail.
bool tecs_extensions_store(tecs_extension_pool *pool, uint32_t *number, const tecs_instance_extension *extension);
void tecs_extensions_release(tecs_extension_pool *pool, uint32_t *number); // and sets it to 0, which it may be already

bool tecs_extensions_upload(tecs_extension_pool *pool, tecs_device *device, size_t *uploaded_bytes);
void tecs_extensions_clear(tecs_extension_pool *pool);
void tecs_extensions_free(tecs_extension_pool *pool);

// Gives yajl an allocator that jumps out when memory runs out, and frees what yajl held.
#include "files/json.h"

#include "base/array.h"

#include <setjmp.h>

typedef struct json_guard {
    jmp_buf out_of_memory;
    void *blocks[16]; // that yajl holds
} json_guard;

static void *reallocate(void *user, void *old, size_t size)
{
    json_guard *memory = user;
    for (size_t i = 0; i < COUNT_OF(memory->blocks); i++) {
        if (memory->blocks[i] != old)
            continue;
        void *block = tecs_realloc(old, size);
        if (block)
            return memory->blocks[i] = block;
        break;
    }
    longjmp(memory->out_of_memory, 1);
}

static void *allocate(void *user, size_t size)
{
    return reallocate(user, NULL, size);
}

static void release(void *user, void *block)
{
    json_guard *memory = user;
    for (size_t i = 0; i < COUNT_OF(memory->blocks); i++)
        if (memory->blocks[i] == block)
            memory->blocks[i] = NULL;
    tecs_free(block);
}

// The guard belongs to the caller, since longjmp leaves this function's own variables undefined.
static bool run(json_guard *memory, const char *path, const yajl_callbacks *callbacks, tecs_json_fn *parse, void *user)
{
    if (setjmp(memory->out_of_memory))
        return tecs_out_of_memory(path);
    return parse(yajl_alloc(callbacks, &(yajl_alloc_funcs){allocate, reallocate, release, memory}, user), user);
}

bool tecs_json_run(const char *path, const yajl_callbacks *callbacks, tecs_json_fn *parse, void *user)
{
    json_guard memory = {0};
    bool parsed = run(&memory, path, callbacks, parse, user);
    for (size_t i = 0; i < COUNT_OF(memory.blocks); i++)
        tecs_free(memory.blocks[i]);
    return parsed;
}

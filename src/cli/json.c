// Writes JSON through yajl's generator.
#include "cli/json.h"

#include <yajl/yajl_gen.h>

static void append(void *json, const char *characters, size_t length)
{
    tecs_text_append(json, characters, length);
}

bool tecs_json_print_string(tecs_buffer *json, const char *text)
{
    yajl_gen generator = yajl_gen_alloc(NULL);
    if (!generator)
        return tecs_out_of_memory(NULL);
    yajl_gen_config(generator, yajl_gen_print_callback, append, json);
    bool printed = yajl_gen_string(generator, (const unsigned char *)text, strlen(text)) == yajl_gen_status_ok;
    yajl_gen_free(generator);
    return printed;
}

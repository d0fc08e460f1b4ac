// Running yajl safely. It never checks what it allocates, so a failure has to jump out of it.
#pragma once

#include <tecs/base.h>
#include <yajl/yajl_parse.h>

// Makes a parser that calls `callbacks` with `user`, and returns what `parse` does with it. If yajl runs out of memory,
// `parse` is cut short and this fails, naming `path`; so `parse` must keep whatever it allocates in `user`.
typedef bool tecs_json_fn(yajl_handle json, void *user);
bool tecs_json_run(const char *path, const yajl_callbacks *callbacks, tecs_json_fn *parse, void *user);

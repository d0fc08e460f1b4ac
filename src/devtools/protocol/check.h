// Parsing a request, and checking it against the table.
#pragma once

#include "devtools/protocol/json_tree.h"
#include "devtools/protocol/requests.h"

// Returns the request's row of the table, and its object in `arguments`; or NULL after tecs_fail.
const tecs_request_info *tecs_request_parse(tecs_arena *arena, const char *text, const tecs_json **arguments);

// Turning a tree of JSON back into text.
#pragma once

#include "devtools/protocol/json_tree.h"
#include "devtools/protocol/json_writer.h"

#include <stdio.h>

void tecs_json_put_tree(tecs_json_writer *out, const char *key, const tecs_json *value);

// For people to read: whatever fits on a line stays on one, and the rest is indented.
bool tecs_json_print_tree(FILE *out, const tecs_json *value);

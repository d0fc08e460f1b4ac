// Writing JSON into a text buffer, on yajl.
#pragma once

#include "cli/text.h"

bool tecs_json_print_string(tecs_buffer *json, const char *text); // quoted and escaped

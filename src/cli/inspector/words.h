// A request as it is typed for `tecs inspect`, in words that need no quotes:
//
//     get 12                       values go to the arguments in their order
//     query with=Player,Sprite     or by name; a list has commas
//     query roots                  a bool's name alone means true
//     set 12 Transform2D.x=10      other names are paths in the request's first object
#pragma once

#include "devtools/protocol/json_writer.h"
#include "devtools/protocol/requests.h"

// Writes the request's JSON. Whether the values suit their arguments is left to tecs_request_parse.
bool tecs_request_from_words(tecs_json_writer *out, const tecs_request_info *request, char *const *words, int count);

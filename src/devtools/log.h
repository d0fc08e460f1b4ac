// The last lines that the process has printed through C's stdout and stderr, as printf, tecs_log and Lua's print do.
#pragma once

#include "devtools/protocol/json_tree.h"
#include "devtools/protocol/json_writer.h"

void tecs_dev_log_start(void);                                              // for the rest of the process
uint64_t tecs_dev_log_size(void);                                           // in lines, forgotten ones included
void tecs_dev_log_write(const tecs_json *arguments, tecs_json_writer *out); // the answer to the request `log`

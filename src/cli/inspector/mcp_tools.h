// The inspector's requests as the tools of the Model Context Protocol. Each function writes into an open object.
#pragma once

#include "devtools/protocol/json_tree.h"
#include "devtools/protocol/json_writer.h"
#include "devtools/protocol/requests.h"

void tecs_mcp_put_tools(tecs_json_writer *out); // the result of tools/list
void tecs_mcp_put_tool_result(tecs_json_writer *out, const tecs_request_info *tool,
                              const char *answer); // of tools/call

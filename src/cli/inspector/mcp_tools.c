// Describes the requests in JSON Schema, and turns the game's answers into content.
#include "cli/inspector/mcp_tools.h"

#include "cli/inspector/client.h"
#include "cli/text.h"

// ---- The list ----

static void put_argument(tecs_json_writer *out, const tecs_argument_info *argument)
{
    static const char *const types[] = {
        [TECS_ARGUMENT_BOOL] = "boolean",  [TECS_ARGUMENT_INTEGER] = "integer", [TECS_ARGUMENT_NUMBER] = "number",
        [TECS_ARGUMENT_TEXT] = "string",   [TECS_ARGUMENT_TEXTS] = "array",     [TECS_ARGUMENT_ENTITY] = "string",
        [TECS_ARGUMENT_OBJECT] = "object",
    };
    tecs_json_begin_object(out, argument->name);
    tecs_json_put_text(out, "type", types[argument->kind]);
    tecs_json_put_text(out, "description", argument->description);
    if (argument->kind == TECS_ARGUMENT_TEXTS)
        tecs_json_put_raw(out, "items", "{\"type\":\"string\"}");
    if (argument->kind == TECS_ARGUMENT_INTEGER || argument->kind == TECS_ARGUMENT_NUMBER) {
        tecs_json_put_number(out, "minimum", argument->least);
        tecs_json_put_number(out, "maximum", argument->most);
    }
    if (argument->choices) {
        tecs_json_begin_list(out, "enum");
        for (const char *const *choice = argument->choices; *choice; choice++)
            tecs_json_put_text(out, NULL, *choice);
        tecs_json_end_list(out);
    }
    tecs_json_end_object(out);
}

static void put_schema(tecs_json_writer *out, const tecs_argument_info *arguments)
{
    tecs_json_begin_object(out, "inputSchema");
    tecs_json_put_text(out, "type", "object");
    tecs_json_begin_object(out, "properties");
    for (const tecs_argument_info *argument = arguments; argument->name; argument++)
        put_argument(out, argument);
    tecs_json_end_object(out);
    tecs_json_begin_list(out, "required");
    for (const tecs_argument_info *argument = arguments; argument->name; argument++)
        if (argument->required)
            tecs_json_put_text(out, NULL, argument->name);
    tecs_json_end_list(out);
    tecs_json_put_bool(out, "additionalProperties", false);
    tecs_json_end_object(out);
}

static bool gives_picture(const tecs_request_info *tool)
{
    return !strcmp(tool->name, "screenshot");
}

static void put_tool(tecs_json_writer *out, const tecs_request_info *tool)
{
    tecs_buffer description = {0};
    tecs_text_print(&description, "%s Answer: %s", tool->description, gives_picture(tool) ? "an image" : tool->answer);
    tecs_json_begin_object(out, NULL);
    tecs_json_put_text(out, "name", tool->name);
    tecs_json_put_text(out, "description", tecs_text_of(&description));
    put_schema(out, tool->arguments);
    tecs_json_begin_object(out, "annotations");
    tecs_json_put_bool(out, "readOnlyHint", !tool->changes_game);
    tecs_json_put_bool(out, "openWorldHint", false);
    tecs_json_end_object(out);
    tecs_json_end_object(out);
    tecs_buffer_free(&description);
}

void tecs_mcp_put_tools(tecs_json_writer *out)
{
    tecs_json_begin_list(out, "tools");
    for (const tecs_request_info *tool = tecs_requests; tool->name; tool++)
        put_tool(out, tool);
    tecs_json_end_list(out);
}

// ---- Results ----

static void put_content(tecs_json_writer *out, const char *png, const char *text)
{
    tecs_json_begin_list(out, "content");
    if (png) {
        tecs_json_begin_object(out, NULL);
        tecs_json_put_text(out, "type", "image");
        tecs_json_put_text(out, "mimeType", "image/png");
        tecs_json_put_text(out, "data", png);
        tecs_json_end_object(out);
    }
    tecs_json_begin_object(out, NULL);
    tecs_json_put_text(out, "type", "text");
    tecs_json_put_text(out, "text", text);
    tecs_json_end_object(out);
    tecs_json_end_list(out);
}

// A picture has no structured content, since some clients would show that in its place.
void tecs_mcp_put_tool_result(tecs_json_writer *out, const tecs_request_info *tool, const char *answer)
{
    tecs_arena arena = {0};
    tecs_json_writer rest = {0};
    bool is_error = tecs_answer_is_error(answer);
    const char *png = gives_picture(tool) ? tecs_answer_split_picture(&arena, answer, &rest) : NULL;
    const char *text = png        ? tecs_json_finish(&rest)
                       : is_error ? tecs_json_text_at(tecs_json_parse(&arena, answer, strlen(answer)), "error")
                                  : answer;
    put_content(out, png, text ? text : answer);
    if (!png && !is_error)
        tecs_json_put_raw(out, "structuredContent", answer);
    tecs_json_put_bool(out, "isError", is_error);
    tecs_json_writer_free(&rest);
    tecs_arena_free(&arena);
}

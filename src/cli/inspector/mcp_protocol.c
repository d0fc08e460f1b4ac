// Checks the client's messages, and answers those that need no game.
#include "cli/inspector/mcp_protocol.h"

#include "cli/inspector/json_print.h"
#include "cli/inspector/mcp_tools.h"
#include "devtools/protocol/check.h"

#include <string.h>

#define META "io.modelcontextprotocol/"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    INTERNAL_ERROR = -32603,
    UNSUPPORTED_VERSION = -32022,
};

enum {
    CACHE_MILLISECONDS = 3600000 // the tools change only with the command
};

// Newest first. All but the first have the handshake. 2025-03-26 is left out, since it alone asks for batches.
static const char *const versions[] = {"2026-07-28", "2025-11-25", "2025-06-18", "2024-11-05"};

static const char server_info[] = "{\"name\":\"tecs\",\"version\":\"" TECS_VERSION "\"}";
static const char instructions[] =
    "These tools read and change the game that `tecs dev` is running in the project's folder; start that first. "
    "It reloads each file that is saved, and `errors` then says what went wrong. To see the effect of a change, "
    "`pause`, make the change or send `input`, `step` some frames, and `get` an entity or take a `screenshot`. "
    "`rewind` goes back in time.";

// ---- Replying ----

static void begin_reply(tecs_json_writer *out, const tecs_mcp_request *request, const char *member)
{
    tecs_json_begin_object(out, NULL);
    tecs_json_put_text(out, "jsonrpc", "2.0");
    if (request->id)
        tecs_json_put_tree(out, "id", request->id);
    tecs_json_begin_object(out, member);
}

static bool send_reply(tecs_json_writer *out)
{
    tecs_json_end_object(out);
    tecs_json_end_object(out);
    const char *line = tecs_json_finish(out);
    if (line)
        puts(line);
    tecs_json_writer_free(out);
    return line;
}

static void put_versions(tecs_json_writer *out, const char *key)
{
    tecs_json_begin_list(out, key);
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        tecs_json_put_text(out, NULL, versions[i]);
    tecs_json_end_list(out);
}

static const tecs_json *meta_of(const tecs_mcp_request *request)
{
    return tecs_json_member(request->params, "_meta");
}

static void send_error(const tecs_mcp_request *request, int code, const char *message)
{
    tecs_json_writer out = {0};
    begin_reply(&out, request, "error");
    tecs_json_put_int(&out, "code", code);
    tecs_json_put_text(&out, "message", message);
    if (code == UNSUPPORTED_VERSION) {
        tecs_json_begin_object(&out, "data");
        put_versions(&out, "supported");
        tecs_json_put_text(&out, "requested", tecs_json_text_at(meta_of(request), META "protocolVersion"));
        tecs_json_end_object(&out);
    }
    send_reply(&out);
}

static void send_result(tecs_json_writer *out, const tecs_mcp_request *request)
{
    if (request->names_version) {
        tecs_json_put_text(out, "resultType", "complete");
        tecs_json_begin_object(out, "_meta");
        tecs_json_put_raw(out, META "serverInfo", server_info);
        tecs_json_end_object(out);
    }
    if (!send_reply(out))
        send_error(request, INTERNAL_ERROR, tecs_error());
}

static void send_tool_result(const tecs_mcp_request *request, const char *answer)
{
    tecs_json_writer out = {0};
    begin_reply(&out, request, "result");
    tecs_mcp_put_tool_result(&out, request->tool, answer);
    send_result(&out, request);
}

// ---- Methods that need no game ----

static void put_capabilities(tecs_json_writer *out)
{
    tecs_json_put_raw(out, "capabilities", "{\"tools\":{}}");
    tecs_json_put_text(out, "instructions", instructions);
}

static void put_cache_hints(tecs_json_writer *out)
{
    tecs_json_put_int(out, "ttlMs", CACHE_MILLISECONDS);
    tecs_json_put_text(out, "cacheScope", "public");
}

// Versions are dates. A client is likelier to know one that is older than its own than one that is newer.
static const char *version_for(const char *wanted)
{
    for (size_t i = 1; i < COUNT_OF(versions); i++)
        if (strcmp(versions[i], wanted) <= 0)
            return versions[i];
    return versions[1];
}

static void initialize(tecs_mcp_session *session, const tecs_mcp_request *request)
{
    const char *wanted = tecs_json_text_at(request->params, "protocolVersion");
    if (!wanted) {
        send_error(request, INVALID_PARAMS, "`protocolVersion` is needed");
        return;
    }
    session->is_initialized = true;
    tecs_json_writer out = {0};
    begin_reply(&out, request, "result");
    tecs_json_put_text(&out, "protocolVersion", version_for(wanted));
    tecs_json_put_raw(&out, "serverInfo", server_info);
    put_capabilities(&out);
    send_reply(&out);
}

static void ping(const tecs_mcp_request *request)
{
    tecs_json_writer out = {0};
    begin_reply(&out, request, "result");
    send_result(&out, request);
}

static void discover(const tecs_mcp_request *request)
{
    tecs_json_writer out = {0};
    begin_reply(&out, request, "result");
    put_versions(&out, "supportedVersions");
    put_capabilities(&out);
    put_cache_hints(&out);
    send_result(&out, request);
}

static void list_tools(const tecs_mcp_request *request)
{
    if (tecs_json_text_at(request->params, "cursor")) {
        send_error(request, INVALID_PARAMS, "there is no such cursor; the list has one page");
        return;
    }
    tecs_json_writer out = {0};
    begin_reply(&out, request, "result");
    tecs_mcp_put_tools(&out);
    if (request->names_version)
        put_cache_hints(&out);
    send_result(&out, request);
}

// ---- Calls of tools ----

static bool write_for_game(tecs_mcp_request *call, const tecs_json *arguments)
{
    tecs_json_writer out = {0};
    tecs_json_begin_object(&out, NULL);
    tecs_json_put_text(&out, "request", call->tool->name);
    JSON_EACH (argument, arguments)
        tecs_json_put_tree(&out, argument->key, argument);
    tecs_json_end_object(&out);
    const char *json = tecs_json_finish(&out);
    call->for_game =
        json && tecs_request_parse(&call->arena, json, &arguments) ? tecs_arena_text(&call->arena, json) : NULL;
    tecs_json_writer_free(&out);
    return call->for_game;
}

// Wrong arguments give a result and not an error of the protocol, so that the model sees why.
static void call_tool(tecs_mcp_session *session, tecs_mcp_request *call)
{
    const char *name = tecs_json_text_at(call->params, "name");
    const tecs_json *arguments = tecs_json_member(call->params, "arguments");
    tecs_json_writer refusal = {0};
    if (!name || !(call->tool = tecs_request_named(name))) {
        tecs_fail("there is no tool `%.100s`", name ? name : "");
        send_error(call, INVALID_PARAMS, tecs_error());
    } else if (arguments && arguments->kind != TECS_JSON_OBJECT && arguments->kind != TECS_JSON_NULL) {
        send_error(call, INVALID_PARAMS, "`arguments` must be an object");
    } else if (write_for_game(call, arguments) && ARRAY_PUSH(session->calls, *call)) {
        call->arena = (tecs_arena){0}; // the list has it now
    } else {
        send_tool_result(call, tecs_json_put_error(&refusal, tecs_error()));
    }
    tecs_json_writer_free(&refusal);
}

void tecs_mcp_finish_call(tecs_mcp_session *session, const char *answer)
{
    tecs_mcp_request *oldest = session->calls.at;
    if (!oldest->is_cancelled)
        send_tool_result(oldest, answer);
    tecs_arena_free(&oldest->arena);
    memmove(oldest, oldest + 1, --session->calls.count * sizeof *oldest);
}

static void cancel(tecs_mcp_session *session, const tecs_json *id)
{
    ARRAY_EACH (call, session->calls)
        call->is_cancelled |= id && id->kind == call->id->kind && !strcmp(id->text, call->id->text);
}

// ---- Receiving ----

static void dispatch(tecs_mcp_session *session, tecs_mcp_request *request, const char *method)
{
    const char *version = tecs_json_text_at(meta_of(request), META "protocolVersion");
    request->names_version = version;
    if (!strcmp(method, "initialize"))
        initialize(session, request);
    else if (version && strcmp(version, versions[0]) != 0)
        send_error(request, UNSUPPORTED_VERSION, "this version of the protocol is not supported without `initialize`");
    else if (version && !tecs_json_member(meta_of(request), META "clientCapabilities"))
        send_error(request, INVALID_PARAMS, "`_meta` needs `" META "clientCapabilities`");
    else if (!strcmp(method, "ping"))
        ping(request);
    else if (!version && !session->is_initialized)
        send_error(request, INVALID_PARAMS, "send `initialize` first, or give `" META "protocolVersion` in `_meta`");
    else if (!strcmp(method, "server/discover"))
        discover(request);
    else if (!strcmp(method, "tools/list"))
        list_tools(request);
    else if (!strcmp(method, "tools/call"))
        call_tool(session, request);
    else
        send_error(request, METHOD_NOT_FOUND, "there is no such method");
}

static void handle_message(tecs_mcp_session *session, tecs_mcp_request *request, const tecs_json *message)
{
    const char *jsonrpc = tecs_json_text_at(message, "jsonrpc"), *method = tecs_json_text_at(message, "method");
    const tecs_json *id = tecs_json_member(message, "id");
    request->id = id && (id->kind == TECS_JSON_TEXT || id->kind == TECS_JSON_NUMBER) ? id : NULL;
    request->params = tecs_json_member(message, "params");
    if (!method && (tecs_json_member(message, "result") || tecs_json_member(message, "error")))
        return; // a response, which is never answered
    if (!jsonrpc || strcmp(jsonrpc, "2.0") != 0 || !method || id != request->id)
        send_error(request, INVALID_REQUEST, "this is not a request of JSON-RPC 2.0");
    else if (id)
        dispatch(session, request, method);
    else if (!strcmp(method, "notifications/cancelled"))
        cancel(session, tecs_json_member(request->params, "requestId"));
}

void tecs_mcp_receive(tecs_mcp_session *session, const char *line, size_t size)
{
    tecs_mcp_request request = {0};
    const tecs_json *message = line ? tecs_json_parse(&request.arena, line, size) : NULL;
    if (message)
        handle_message(session, &request, message);
    else
        send_error(&request, PARSE_ERROR, line ? tecs_error() : "the message is too long");
    tecs_arena_free(&request.arena);
}

// Taking requests from the mailbox, calling their handlers, and sending the answers.
#include "devtools/inspect/state.h"
#include "devtools/protocol/check.h"

#include <string.h>
#include <tecs/ecs.h>

enum {
    MAX_OPEN_ASKS = 64 // later ones stay in the mailbox
};

static void free_ask(tecs_open_ask *open)
{
    tecs_arena_free(&open->arena);
    tecs_json_writer_free(&open->out);
    tecs_free(open);
}

static void release(void *object)
{
    tecs_inspector *inspector = object;
    ARRAY_EACH (open, inspector->asks)
        free_ask(*open);
    tecs_free(inspector->asks.at);
    tecs_free(inspector->handlers.at);
    tecs_free(inspector);
}

// Makes it if need be. Returns NULL after tecs_fail.
static tecs_inspector *inspector_of(tecs_app *app)
{
    tecs_world *world = tecs_app_world(app);
    tecs_inspector *inspector = tecs_attached(world, "inspector");
    if (inspector)
        return inspector;
    inspector = tecs_calloc(1, sizeof *inspector);
    if (!inspector || !tecs_attach(world, "inspector", inspector, release)) {
        tecs_free(inspector);
        tecs_out_of_memory("the inspector");
        return NULL;
    }
    inspector->app = app;
    inspector->world = world;
    return inspector;
}

bool tecs_inspector_handle(tecs_app *app, const char *request, tecs_handler_fn *handler, void *user)
{
    const tecs_request_info *info = tecs_request_named(request);
    if (!info)
        return tecs_fail("the table of requests has no `%s`", request);
    tecs_inspector *inspector = inspector_of(app);
    return inspector && ARRAY_PUSH(inspector->handlers, (tecs_handler){info->name, handler, user});
}

bool tecs_inspector_set_hooks(tecs_app *app, const tecs_inspector_hooks *hooks)
{
    tecs_inspector *inspector = inspector_of(app);
    if (inspector)
        inspector->hooks = *hooks;
    return inspector;
}

bool tecs_inspector_install(tecs_app *app)
{
    static const tecs_handler own[] = {
        {"stats", tecs_answer_stats, NULL},
    };
    tecs_inspector *inspector = inspector_of(app);
    bool installed = inspector;
    for (size_t i = 0; i < COUNT_OF(own); i++)
        installed = installed && tecs_inspector_handle(app, own[i].request, own[i].run, inspector);
    return installed;
}

// ---- Answering ----

// `origin` says where the answer is to go.
static bool open_ask(tecs_inspector *inspector, const char *text, tecs_open_ask origin)
{
    tecs_open_ask *open = tecs_malloc(sizeof *open);
    if (!open)
        return tecs_out_of_memory(NULL);
    *open = origin;
    open->ask = (tecs_ask){.app = inspector->app, .world = inspector->world, .out = &open->out, .arena = &open->arena};
    open->request = tecs_request_parse(&open->arena, text, &open->ask.arguments);
    open->text = open->request ? tecs_arena_text(&open->arena, text) : NULL;
    bool is_open = open->text && ARRAY_PUSH(inspector->asks, open);
    if (!is_open)
        free_ask(open);
    return is_open;
}

bool tecs_inspector_submit(tecs_app *app, const char *request, tecs_reply_fn *reply, void *user)
{
    tecs_inspector *inspector = inspector_of(app);
    return inspector &&
           open_ask(inspector, request, (tecs_open_ask){.is_submitted = true, .reply = reply, .reply_user = user});
}

static void take_mail(tecs_inspector *inspector)
{
    const tecs_dev_mailbox *mailbox = inspector->mailbox;
    uint64_t number;
    for (const char *text; inspector->asks.count < MAX_OPEN_ASKS && (text = mailbox->take(mailbox->session, &number));)
        if (!open_ask(inspector, text, (tecs_open_ask){.number = number})) {
            tecs_json_writer out = {0};
            mailbox->answer(mailbox->session, number, tecs_json_put_error(&out, tecs_error()));
            tecs_json_writer_free(&out);
        }
}

static bool call_handler(const tecs_inspector *inspector, tecs_open_ask *open)
{
    if (open->is_running)
        return tecs_fail("the game has faulted in its own code, which this called; `errors` says where");
    open->ask.again = false;
    tecs_json_writer_free(&open->out);
    tecs_json_begin_object(&open->out, NULL);
    ARRAY_EACH (handler, inspector->handlers)
        if (handler->request == open->request->name) {
            open->is_running = true;
            bool succeeded = handler->run(&open->ask, handler->user);
            open->is_running = false;
            open->ask.calls++;
            return succeeded;
        }
    return tecs_fail("this game cannot answer that");
}

// Returns whether the request has had its answer.
static bool try_to_answer(const tecs_inspector *inspector, tecs_open_ask *open)
{
    bool succeeded = call_handler(inspector, open);
    if (succeeded && open->ask.again)
        return false;
    const char *answer = NULL;
    if (succeeded) {
        tecs_json_end_object(&open->out);
        answer = tecs_json_finish(&open->out);
    }
    if (!answer) {
        tecs_wrap_error("%s", open->request->name);
        answer = tecs_json_put_error(&open->out, tecs_error());
    }
    if (succeeded && open->request->edits_world && !open->is_submitted && inspector->hooks.edited)
        inspector->hooks.edited(open->text, inspector->hooks.user);
    if (!open->is_submitted)
        inspector->mailbox->answer(inspector->mailbox->session, open->number, answer);
    else if (open->reply)
        open->reply(answer, open->reply_user);
    return true;
}

void tecs_inspector_serve(tecs_app *app, const struct tecs_dev_mailbox *mailbox)
{
    tecs_inspector *inspector = inspector_of(app);
    if (!inspector)
        return;
    inspector->mailbox = mailbox;
    take_mail(inspector);
    for (uint32_t i = 0; i < inspector->asks.count;) {
        tecs_open_ask *open = inspector->asks.at[i];
        if (try_to_answer(inspector, open)) {
            ARRAY_DROP(inspector->asks, open);
            free_ask(open);
        } else {
            i++;
        }
    }
}

// Taking requests from the mailbox, calling their handlers, and sending the answers.
#include "devtools/inspect/state.h"
#include "devtools/protocol/check.h"
#include "os/os.h"

#include <string.h>
#include <tecs/ecs.h>

enum {
    MAX_OPEN_ASKS = 64 // later ones stay in the mailbox
};

static const double seconds_a_frame = 0.003; // for work that can be spread over several

static void free_ask(tecs_open_ask *open)
{
    tecs_arena_free(&open->arena);
    tecs_json_writer_free(&open->out);
    tecs_free(open->exchanges.at);
    tecs_free(open);
}

static void release(void *object)
{
    tecs_inspector *inspector = object;
    ARRAY_EACH (open, inspector->asks)
        free_ask(*open);
    tecs_free(inspector->asks.at);
    tecs_free(inspector->handlers.at);
    tecs_json_writer_free(&inspector->host_out);
    tecs_free(inspector->profile.systems.at);
    tecs_index_free(&inspector->profile.by_name);
    tecs_buffer_free(&inspector->capture.pixels);
    tecs_free(inspector->taps.at);
    tecs_unwatch_errors(inspector);
    tecs_free(inspector);
}

tecs_inspector *tecs_inspector_of(tecs_app *app)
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
    tecs_inspector *inspector = tecs_inspector_of(app);
    return inspector && ARRAY_PUSH(inspector->handlers, (tecs_handler){info->name, handler, user});
}

bool tecs_inspector_set_hooks(tecs_app *app, const tecs_inspector_hooks *hooks)
{
    tecs_inspector *inspector = tecs_inspector_of(app);
    if (inspector)
        inspector->hooks = *hooks;
    return inspector;
}

bool tecs_inspector_install(tecs_app *app)
{
    tecs_inspector *inspector = tecs_inspector_of(app);
    const tecs_handler own[] = {
        {"types", tecs_answer_types, inspector},         {"describe", tecs_answer_describe, inspector},
        {"query", tecs_answer_query, inspector},         {"get", tecs_answer_get, inspector},
        {"resources", tecs_answer_resources, inspector}, {"set", tecs_answer_set, inspector},
        {"remove", tecs_answer_remove, inspector},       {"spawn", tecs_answer_spawn, inspector},
        {"despawn", tecs_answer_despawn, inspector},     {"screenshot", tecs_answer_screenshot, inspector},
        {"pick", tecs_answer_pick, inspector},           {"input", tecs_answer_input, inspector},
        {"systems", tecs_answer_systems, inspector},     {"switch", tecs_answer_switch, inspector},
        {"assets", tecs_answer_assets, inspector},       {"stats", tecs_answer_stats, inspector},
    };
    bool installed = inspector;
    for (size_t i = 0; i < COUNT_OF(own); i++)
        installed = installed && tecs_inspector_handle(app, own[i].request, own[i].run, own[i].user);
    if (installed)
        tecs_watch_errors(inspector);
    return installed;
}

// ---- Taking requests ----

// `origin` says where the answer is to go.
static bool open_ask(tecs_inspector *inspector, const char *text, tecs_open_ask origin)
{
    tecs_open_ask *open = tecs_malloc(sizeof *open);
    if (!open)
        return tecs_out_of_memory(NULL);
    *open = origin;
    open->serial = inspector->opened++;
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
    tecs_inspector *inspector = tecs_inspector_of(app);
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

// ---- Questions for the host ----

void *tecs_ask_alloc(tecs_ask *ask, size_t size)
{
    void *memory = tecs_arena_alloc(ask->arena, size + 1, 64); // the strictest alignment that a type may have
    return memory ? memset(memory, 0, size) : NULL;
}

const char *tecs_ask_host(tecs_ask *ask, tecs_host_question question)
{
    tecs_open_ask *open = (tecs_open_ask *)ask;
    if (open->asked < open->answered)
        return open->exchanges.at[open->asked++].answer;
    question.request = open->serial;
    if (!ARRAY_PUSH(open->exchanges, (tecs_host_exchange){question, NULL}))
        open->failure = "out of memory";
    return NULL;
}

bool tecs_ask_waits(const tecs_ask *ask)
{
    const tecs_open_ask *open = (const tecs_open_ask *)ask;
    return open->answered < open->exchanges.count || open->failure;
}

void tecs_ask_drop_questions(tecs_ask *ask)
{
    tecs_open_ask *open = (tecs_open_ask *)ask;
    open->exchanges.count = open->asked = open->answered = 0;
}

static void note_host_answer(tecs_inspector *inspector, const char *failure)
{
    tecs_open_ask *open = inspector->asks.at[inspector->next_ask];
    const char *text = failure ? failure : tecs_json_finish(&inspector->host_out);
    const char *copy = tecs_arena_text(&open->arena, text ? text : tecs_error());
    if (copy && text && !failure)
        open->exchanges.at[open->answered++].answer = copy;
    else
        open->failure = copy ? copy : "out of memory";
    tecs_json_writer_free(&inspector->host_out);
}

// ---- Answering ----

static bool call_handler(const tecs_inspector *inspector, tecs_open_ask *open)
{
    if (open->is_running)
        return tecs_fail("the game has faulted in its own code, which this called; `errors` says where");
    open->ask.again = false;
    open->asked = 0;
    tecs_json_writer_free(&open->out);
    tecs_json_begin_object(&open->out, NULL);
    ARRAY_EACH (handler, inspector->handlers)
        if (handler->request == open->request->name) {
            open->is_running = true;
            bool succeeded = handler->run(&open->ask, handler->user);
            open->is_running = false;
            return succeeded;
        }
    return tecs_fail("this game cannot answer that");
}

static void close_ask(tecs_inspector *inspector, tecs_open_ask *open, bool succeeded)
{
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
    ARRAY_DROP(inspector->asks, open);
    free_ask(open);
}

// Goes on with this frame's requests, up to the next question for the host.
static const tecs_host_question *continue_serving(tecs_inspector *inspector)
{
    while (inspector->next_ask < inspector->asks.count) {
        tecs_open_ask *open = inspector->asks.at[inspector->next_ask];
        if (open->failure) {
            close_ask(inspector, open, tecs_fail("%s", open->failure));
        } else if (tecs_ask_waits(&open->ask)) {
            tecs_host_question *question = &open->exchanges.at[open->answered].question;
            question->out = &inspector->host_out;
            return question;
        } else {
            bool succeeded = call_handler(inspector, open);
            if (tecs_ask_waits(&open->ask))
                continue;
            if (!succeeded || !open->ask.again) {
                close_ask(inspector, open, succeeded);
                continue;
            }
            tecs_ask_drop_questions(&open->ask);
            open->ask.calls++;
            inspector->next_ask++;
        }
    }
    return NULL;
}

static const tecs_host_question *serve(tecs_app *app, const tecs_dev_mailbox *mailbox, bool has_host)
{
    tecs_inspector *inspector = tecs_inspector_of(app);
    if (!inspector)
        return NULL;
    inspector->mailbox = mailbox;
    inspector->has_host = has_host;
    inspector->next_ask = 0;
    inspector->deadline = tecs_os_seconds() + seconds_a_frame;
    tecs_note_frame(inspector);
    tecs_release_taps(inspector);
    take_mail(inspector);
    return continue_serving(inspector);
}

void tecs_inspector_serve(tecs_app *app, const struct tecs_dev_mailbox *mailbox)
{
    serve(app, mailbox, false);
}

const tecs_host_question *tecs_inspector_serve_with_host(tecs_app *app, const struct tecs_dev_mailbox *mailbox)
{
    return serve(app, mailbox, true);
}

const tecs_host_question *tecs_inspector_reply(tecs_app *app, const char *failure)
{
    tecs_inspector *inspector = tecs_inspector_of(app);
    note_host_answer(inspector, failure);
    return continue_serving(inspector);
}

// `tecs inspect`: sends one request to the running game, and prints the answer.
#include "base/bom.h"
#include "cli/cli.h"
#include "cli/inspector/client.h"
#include "cli/inspector/json_print.h"
#include "cli/inspector/server.h"
#include "cli/inspector/words.h"
#include "devtools/protocol/check.h"
#include "os/os.h"
#include "tiled/model/parse/encoding.h"

#include <ctype.h>
#include <unistd.h>

typedef struct inspect_command {
    const char *folder, *picture;
    double seconds;
    char **words; // the request and its arguments
    int word_count;
    tecs_json_writer request;
    tecs_arena arena;
} inspect_command;

// ---- The command line ----

static bool is_json_or_input(const char *word)
{
    return word[strspn(word, " \t\r\n")] == '{' || !strcmp(word, "-");
}

// getopt would take the number in `step -5` for an option.
static bool read_options(inspect_command *command, int argc, char **argv)
{
    command->words = argv + 1;
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i], *wait = NULL;
        if (*word != '-' || !word[1] || isdigit((unsigned char)word[1]))
            command->words[command->word_count++] = argv[i];
        else if (tecs_starts_with(word, "--wait="))
            wait = word + strlen("--wait=");
        else if (strcmp(word, "--wait") != 0 && strcmp(word, "-o") != 0)
            return tecs_fail("unknown option %s", word);
        else if (++i == argc)
            return tecs_fail("%s needs a value", word);
        else
            *(strcmp(word, "-o") ? &wait : &command->picture) = argv[i];
        if (wait && !tecs_inspector_parse_wait(wait, &command->seconds))
            return false;
    }
    return true;
}

static bool take_folder(inspect_command *command)
{
    const char *first = command->word_count ? command->words[0] : NULL;
    if (first && !tecs_request_named(first) && !is_json_or_input(first) && tecs_os_is_folder(first)) {
        command->folder = first;
        command->words++;
        command->word_count--;
    }
    return command->word_count || tecs_fail("a request is needed; `tecs inspect --help` lists them");
}

static const char *read_input(tecs_arena *arena)
{
    char *text = tecs_arena_alloc(arena, TECS_MAX_REQUEST_SIZE + 2, 1);
    size_t size = text ? fread(text, 1, TECS_MAX_REQUEST_SIZE + 1, stdin) : 0;
    if (!text ||
        (size > TECS_MAX_REQUEST_SIZE && !tecs_fail("a request may have at most %d bytes", TECS_MAX_REQUEST_SIZE)) ||
        (memchr(text, 0, size) && !tecs_fail("the request holds a zero byte, and so is not JSON")))
        return NULL;
    text[size] = 0;
    return text + tecs_bom_length(text);
}

// Returns its JSON, or NULL after tecs_fail.
static const char *read_request(inspect_command *command)
{
    const char *first = command->words[0];
    const tecs_request_info *request = tecs_request_named(first);
    if (request)
        return tecs_request_from_words(&command->request, request, command->words + 1, command->word_count - 1)
                   ? tecs_json_finish(&command->request)
                   : NULL;
    if (!is_json_or_input(first))
        tecs_fail("\"%s\" is neither a request nor a folder; `tecs inspect --help` lists the requests", first);
    else if (command->word_count > 1)
        tecs_fail("unexpected argument \"%s\"", command->words[1]);
    else
        return strcmp(first, "-") ? first : read_input(&command->arena);
    return NULL;
}

static bool check_request(inspect_command *command, const char *json)
{
    const tecs_json *arguments;
    const tecs_request_info *request = tecs_request_parse(&command->arena, json, &arguments);
    return request && (!command->picture || !strcmp(request->name, "screenshot") ||
                       tecs_fail("-o goes with the request screenshot"));
}

// ---- The answer ----

// A script gets one line, also of an error. A person gets the answer laid out, and an error in words alone.
static int print_answer(inspect_command *command, const char *answer)
{
    bool is_error = tecs_answer_is_error(answer), is_for_person = isatty(STDOUT_FILENO);
    const tecs_json *tree = is_error || is_for_person ? tecs_json_parse(&command->arena, answer, strlen(answer)) : NULL;
    const char *why = is_error ? tecs_json_text_at(tree, "error") : NULL;
    if (why)
        fprintf(stderr, "%s\n", why);
    bool printed = !tree || !is_for_person ? puts(answer) >= 0 : why || tecs_json_print_tree(stdout, tree);
    if (printed && !fflush(stdout))
        return is_error;
    tecs_fail("standard output: %s", strerror(errno));
    return tecs_cli_failure();
}

static int save_picture(inspect_command *command, const char *answer)
{
    tecs_json_writer rest = {0};
    tecs_buffer file = {0};
    const char *png = tecs_answer_split_picture(&command->arena, answer, &rest);
    bool saved = (png || tecs_fail("the game has sent no picture")) &&
                 tecs_decode_all(tecs_decode_base64, &(tecs_text_decoder){0}, png, strlen(png), &file) &&
                 tecs_os_replace_file(command->picture, file.data, file.size) && (answer = tecs_json_finish(&rest));
    int status = print_answer(command, saved ? answer : tecs_json_put_error(&rest, tecs_error()));
    tecs_buffer_free(&file);
    tecs_json_writer_free(&rest);
    return status;
}

static int ask(inspect_command *command, const char *json)
{
    struct event_base *events = event_base_new();
    if (!events) {
        tecs_out_of_memory(NULL);
        return tecs_cli_failure();
    }
    tecs_call call;
    tecs_call_start(&call, events, command->folder, json, command->seconds);
    while (!call.answer)
        event_base_loop(events, EVLOOP_ONCE);
    int status =
        (command->picture && !tecs_answer_is_error(call.answer) ? save_picture : print_answer)(command, call.answer);
    tecs_call_end(&call);
    event_base_free(events);
    return status;
}

int tecs_cli_inspect(int argc, char **argv)
{
    inspect_command command = {.folder = ".", .seconds = TECS_DEFAULT_WAIT};
    const char *json = read_options(&command, argc, argv) && take_folder(&command) ? read_request(&command) : NULL;
    int status = json && check_request(&command, json) ? ask(&command, json) : tecs_cli_misuse("%s", tecs_error());
    tecs_json_writer_free(&command.request);
    tecs_arena_free(&command.arena);
    return status;
}

// Asks a game each line of the input as a request of the inspector's. Every answer must be JSON, a request that fails
// must change nothing, and the game must be able to go on.
#include "devtools/inspected.h"
#include "ecs/validate.h"
#include "fuzz.h"

enum {
    MOST_REQUESTS = 32
};

static void check_request(const char *request)
{
    tecs_buffer before = {0};
    bool is_saved = tecs_save(world, &before, NULL);
    int frames = post.frames, edits = post.edits;
    const char *answer = ask_exactly(request);
    tecs_arena arena = {0};
    const tecs_json *tree = tecs_json_parse(&arena, answer, strlen(answer));
    REQUIRE(tree && tree->kind == TECS_JSON_OBJECT);
    REQUIRE(!is_error(answer) || (post.edits == edits && (!is_saved || post.frames > frames || is_unchanged(&before))));
    REQUIRE(tecs_world_validate(world));
    tecs_arena_free(&arena);
    tecs_buffer_free(&before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *rest = text;
    REQUIRE(text);
    open_game();
    tecs_on_error(world, NULL, NULL);
    for (int i = 0; rest && i < MOST_REQUESTS; i++)
        check_request(strsep(&rest, "\n"));
    run_frame();
    REQUIRE(tecs_world_validate(world));
    close_game();
    free(text);
    return 0;
}

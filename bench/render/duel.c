// Taking turns with the peer, and checking that both drew the same.
//
// LÖVE reads a frame's number from each line of its input, and answers with that frame's seconds. At the end of the
// input it writes its last picture.
#include "bench.h"
#include "gpu/gl/functions.h"
#include "os/os.h"

#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MAX_FRAMES = 16,
    WARM_UP_ROUNDS = 1,
    STRAYS_PER_MILLION = 100,
};

extern char **environ;

static tecs_headless *context;

tecs_world *open_world(const tecs_render_config *config)
{
    context = tecs_headless_open(WIDTH, HEIGHT);
    tecs_world *world = tecs_world_create();
    require(context && world && tecs_gfx_install(world, config) && tecs_tiled_install(world));
    tecs_target target = tecs_headless_target(context);
    tecs_gfx_set_target(world, &target);
    return world;
}

void close_world(tecs_world *world)
{
    require(tecs_stats(world).errors == 0);
    tecs_world_destroy(world);
    tecs_headless_close(context);
}

void look_at(tecs_world *world, double x, double y)
{
    tecs_camera(world)->x = (float)x;
    tecs_camera(world)->y = (float)y;
}

double finish_frame(tecs_world *world, double started)
{
    tecs_update(world, 1.0 / 60);
    tecs_gl.Finish();
    return tecs_os_seconds() - started;
}

static pid_t start_program(char *const *arguments, const posix_spawn_file_actions_t *actions)
{
    pid_t child = 0;
    int error = posix_spawnp(&child, arguments[0], actions, NULL, arguments, environ);
    require(!error || tecs_fail("%s: %s", arguments[0], strerror(error)));
    return child;
}

static void await_program(pid_t child, const char *name)
{
    int status = 0;
    require((waitpid(child, &status, 0) == child && status == 0) || tecs_fail("%s failed", name));
}

void run_program(char *const *arguments)
{
    await_program(start_program(arguments, NULL), arguments[0]);
}

// One side of a duel: a game in LÖVE, or our world.
typedef struct side {
    FILE *love;
    pid_t child;
    double times[(WARM_UP_ROUNDS + ROUNDS) * MAX_FRAMES];
    uint8_t picture[WIDTH * HEIGHT * 4];
} side;

static double await_answer(FILE *love)
{
    char line[64];
    require(fgets(line, sizeof line, love) || tecs_fail("love stopped"));
    return strtod(line, NULL);
}

static void start_love(side *s, const bench_case *c, char *method)
{
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 || tecs_fail("cannot make a socket"));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    char size[16];
    snprintf(size, sizeof size, "%d", c->size);
    char *arguments[] = {"love", PEER_FOLDER, (char *)c->name, (char *)c->size_name, size, method, NULL};
    s->child = start_program(arguments, &actions);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    s->love = fdopen(ends[0], "r");
    require(s->love || tecs_fail("out of memory"));
    await_answer(s->love);
}

static void play_in_love(side *s, int first, int count)
{
    for (int i = first; s->love && i < first + count; i++) {
        dprintf(fileno(s->love), "%d\n", i);
        s->times[i] = await_answer(s->love);
    }
}

static void stop_love(side *s)
{
    shutdown(fileno(s->love), SHUT_WR);
    require(fread(s->picture, sizeof s->picture, 1, s->love) == 1 || tecs_fail("love sent no picture"));
    await_program(s->child, "love");
    fclose(s->love);
    s->love = NULL;
}

static int by_value(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

double median(double *times, int count)
{
    qsort(times, count, sizeof *times, by_value);
    return times[count / 2];
}

static bool squares_differ(const uint8_t *ours, const uint8_t *theirs, int width, likeness wanted)
{
    for (int channel = 0; channel < 3; channel++) {
        int sum = 0;
        for (int i = 0; i < wanted.side * wanted.side; i++) {
            int at = (i / wanted.side * width + i % wanted.side) * 4 + channel;
            sum += ours[at] - theirs[at];
        }
        if (abs(sum) > wanted.levels * wanted.side * wanted.side)
            return true;
    }
    return false;
}

void require_alike(const bench_case *c, const uint8_t *ours, const uint8_t *theirs, int width, int height,
                   likeness wanted)
{
    size_t squares = 0, different = 0, unlike_first = 0;
    for (int y = 0; y + wanted.side <= height; y += wanted.side) {
        for (int x = 0; x + wanted.side <= width; x += wanted.side, squares++) {
            size_t at = ((size_t)y * width + x) * 4;
            different += squares_differ(ours + at, theirs + at, width, wanted);
            unlike_first += memcmp(ours, ours + at, 3) != 0;
        }
    }
    if (different <= squares * STRAYS_PER_MILLION / 1000000 && unlike_first > squares / 10)
        return;
    require(tecs_png_write("ours.png", ours, width, height) && tecs_png_write("peer.png", theirs, width, height));
    require(tecs_fail("%s/%s: %zu of %zu squares differ, or the picture is blank; see ours.png and peer.png in %s",
                      c->name, c->size_name, different, squares, WORK_FOLDER));
}

void print_row(const bench_case *c, double ours, double theirs, const char *peer)
{
    print_figures(c->name, c->size_name, ours * 1e3, theirs * 1e3, peer);
}

static void read_picture(tecs_world *world, side *s)
{
    tecs_buffer picture = {0};
    require(tecs_gfx_read_pixels(world, &picture));
    memcpy(s->picture, picture.data, sizeof s->picture);
    tecs_buffer_free(&picture);
}

// A peer that takes over three times as long as the other at first is left out, which saves most of a run's time.
static void drop_if_hopeless(side *s, side *other, int frames)
{
    if (s->love && other->love && median(s->times, frames) > 3 * median(other->times, frames))
        stop_love(s);
}

void duel(const bench_case *c, tecs_world *world, frame_fn *frame, void *scene, likeness wanted)
{
    static side ours, peers[2];
    if (!world)
        start_love(&ours, c, "tecs");
    start_love(&peers[0], c, "batches");
    if (strcmp(c->name, "draw.lights") != 0 && strcmp(c->name, "play.particles") != 0) // which have only one way
        start_love(&peers[1], c, "custom");

    int skipped = WARM_UP_ROUNDS * c->frames, counted = ROUNDS * c->frames;
    for (int first = 0; first < skipped + counted; first += c->frames) {
        for (int i = first; world && i < first + c->frames; i++)
            ours.times[i] = frame(world, i, scene);
        play_in_love(&ours, first, c->frames);
        for (int i = 0; i < 2; i++)
            play_in_love(&peers[i], first, c->frames);
        for (int i = 0; first == skipped && i < 2; i++)
            drop_if_hopeless(&peers[i], &peers[!i], skipped + c->frames);
    }

    if (world)
        read_picture(world, &ours);
    else
        stop_love(&ours);
    double quickest = INFINITY;
    for (side *peer = peers; peer < peers + 2; peer++) {
        if (!peer->love)
            continue;
        stop_love(peer);
        require_alike(c, ours.picture, peer->picture, WIDTH, HEIGHT, wanted);
        quickest = fmin(quickest, median(peer->times + skipped, counted));
    }
    print_row(c, median(ours.times + skipped, counted), quickest, "love");
}

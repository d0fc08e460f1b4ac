// Taking turns with the peer, and checking that both drew the same.
//
// LÖVE reads a frame's number from each line of its input, and answers with that frame's seconds. At the end of the
// input it writes its last picture.
#include "bench.h"
#include "gpu/gl/functions.h"
#include "os/os.h"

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
    STRAY_PIXELS_PER_MILLION = 100,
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

static FILE *start_love(const bench_case *c, pid_t *child)
{
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 || tecs_fail("cannot make a socket"));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    char size[16];
    snprintf(size, sizeof size, "%d", c->size);
    *child = start_program((char *[]){"love", PEER_FOLDER, (char *)c->name, size, NULL}, &actions);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *love = fdopen(ends[0], "r");
    require(love || tecs_fail("out of memory"));
    return love;
}

static double await_answer(FILE *love)
{
    char line[64];
    require(fgets(line, sizeof line, love) || tecs_fail("love stopped"));
    return strtod(line, NULL);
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

void require_alike(const bench_case *c, const uint8_t *ours, const uint8_t *theirs, int width, int height,
                   int tolerance)
{
    size_t pixels = (size_t)width * height, different = 0, unlike_first = 0;
    for (size_t i = 0; i < pixels * 4; i += 4) {
        bool differs = false;
        for (int channel = 0; channel < 3; channel++)
            differs |= abs(ours[i + channel] - theirs[i + channel]) > tolerance;
        different += differs;
        unlike_first += memcmp(ours, ours + i, 3) != 0;
    }
    if (different <= pixels * STRAY_PIXELS_PER_MILLION / 1000000 && unlike_first > pixels / 10)
        return;
    require(tecs_png_write("ours.png", ours, width, height) && tecs_png_write("peer.png", theirs, width, height));
    require(tecs_fail("%s/%s: %zu of %zu pixels differ, or the picture is blank; see ours.png and peer.png in %s",
                      c->name, c->size_name, different, pixels, WORK_FOLDER));
}

void print_row(const bench_case *c, double ours, double theirs, const char *peer)
{
    print_figures(c->name, c->size_name, ours * 1e3, theirs * 1e3, peer);
}

void duel(const bench_case *c, tecs_world *world, frame_fn *frame, void *scene, int tolerance)
{
    pid_t child = 0;
    FILE *love = start_love(c, &child);
    await_answer(love);

    double ours[(WARM_UP_ROUNDS + ROUNDS) * MAX_FRAMES], theirs[(WARM_UP_ROUNDS + ROUNDS) * MAX_FRAMES];
    for (int first = 0; first < (WARM_UP_ROUNDS + ROUNDS) * c->frames; first += c->frames) {
        for (int i = first; i < first + c->frames; i++)
            ours[i] = frame(world, i, scene);
        for (int i = first; i < first + c->frames; i++) {
            dprintf(fileno(love), "%d\n", i);
            theirs[i] = await_answer(love);
        }
    }

    static uint8_t their_picture[WIDTH * HEIGHT * 4];
    tecs_buffer our_picture = {0};
    shutdown(fileno(love), SHUT_WR);
    require(fread(their_picture, sizeof their_picture, 1, love) == 1 || tecs_fail("love sent no picture"));
    fclose(love);
    await_program(child, "love");
    require(tecs_gfx_read_pixels(world, &our_picture));
    require_alike(c, our_picture.data, their_picture, WIDTH, HEIGHT, tolerance);
    tecs_buffer_free(&our_picture);

    int skipped = WARM_UP_ROUNDS * c->frames, counted = ROUNDS * c->frames;
    print_row(c, median(ours + skipped, counted), median(theirs + skipped, counted), "love");
}

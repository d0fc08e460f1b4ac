// usage: bench_app PREFIX
#include "base/array.h"
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void give_up(const char *condition)
{
    fprintf(stderr, "%s does not hold: %s\n", condition, tecs_error());
    exit(1);
}

void compare(comparison sides)
{
    double ours = INFINITY, limit = INFINITY;
    for (int round = 0; round < sides.rounds; round++) {
        ours = fmin(ours, sides.ours(sides.user) * sides.scale);
        limit = sides.limit ? fmin(limit, sides.limit(sides.user) * sides.scale) : 0;
    }
    printf("%s\t%s\t%.4g\t", sides.name, sides.size, ours);
    if (sides.limit)
        printf("%.4g\t%s\t%.2f\n", limit, sides.limit_name, limit / ours);
    else
        puts("-\t-\t-");
    fflush(stdout);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"app.start", time_start},
                 {"app.images", time_images},
                 {"app.animation", time_animation},
                 {"app.recording", time_recording}};
    const char *prefix = argc > 1 ? argv[1] : "";
    if (strcmp(prefix, "--context") == 0)
        return open_context_only();
    require(!chdir(WORK_FOLDER));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (strncmp(cases[i].name, prefix, strlen(prefix)) == 0)
            cases[i].run();
    return 0;
}

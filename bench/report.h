// What the benchmarks of maps and of the renderer print.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <tecs/base.h>

static inline void require(bool ok)
{
    if (ok)
        return;
    fprintf(stderr, "%s\n", tecs_error());
    exit(1);
}

// A row of the table. `peer_name` is NULL if there is neither a peer nor a floor.
static inline void print_figures(const char *name, const char *size, double ours, double peer, const char *peer_name)
{
    printf("%s\t%s\t%.3f\t", name, size, ours);
    if (peer_name)
        printf("%.3f\t%s\t%.2f\n", peer, peer_name, peer / ours);
    else
        puts("-\t-\t-");
    fflush(stdout);
}

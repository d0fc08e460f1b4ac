#include "contest/contest.h"

extern const bench_side with_tecs, with_entt __attribute__((weak)), with_flecs __attribute__((weak));

// clang-format off
#define BATTLES(small_rounds, large_rounds) .scales = {{"5k", 5000, small_rounds}, {"200k", 200000, large_rounds}}

static const bench_case cases[] = {
    {"frame",         BATTLES(300, 12)},
    {"frame_whole",   BATTLES(300, 12)},
    {"spawn",         BATTLES(100, 6)},
    {"spawn_cold",    BATTLES(20, 4)},
    {"despawn",       BATTLES(100, 6)},
    {"status",        BATTLES(100, 6)},
    {"status_sparse", BATTLES(100, 6)},
    {"tag",           BATTLES(100, 6)},
    {"get",           BATTLES(300, 20)},
    {"rollback",      BATTLES(60, 6)},
    {"parallel",      .scales = {{"20k", 20000, 400}}, .threads = 2},
    {0},
};
// clang-format on

int main(int argc, char **argv)
{
    return bench_main(&(bench_group){"game", cases, {&with_tecs, &with_entt, &with_flecs}}, argc, argv);
}

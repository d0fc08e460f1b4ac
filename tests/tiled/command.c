// `tecs map render` and `tecs map info`, run as a user runs them.
#include "support.h"

#include <signal.h>
#include <stb_image.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <yajl/yajl_tree.h>

#define TWO_CELLS GRID "width='2' height='1' backgroundcolor='#ff0000'"

static char output[8192];

// In the test's folder. Returns the exit status.
static int tecs_map_command(const char *arguments)
{
    char line[1024];
    snprintf(line, sizeof line, "cd %s && '%s/bin/tecs' map %s", path_of("."), TECS_BUILD_DIR, arguments);
    FILE *pipe = popen(line, "r");
    assert_non_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = 0;
    int status = pclose(pipe);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void expect_output(const char *part)
{
    if (!strstr(output, part))
        fail_msg("expected \"%s\", but got \"%s\"", part, output);
}

static void expect_picture(int width, int height, int x, int y, uint32_t color)
{
    int size[2];
    uint32_t *pixels = (uint32_t *)stbi_load(path_of("out.png"), &size[0], &size[1], NULL, 4);
    assert_true(pixels && size[0] == width && size[1] == height);
    assert_int_equal(__builtin_bswap32(pixels[y * width + x]), color);
    stbi_image_free(pixels);
}

TEST(render_draws_all_of_a_map_or_a_region_at_a_scale)
{
    write_map(TWO_CELLS, ATLAS "<layer offsetx='-3' parallaxx='0.2'>" CSV("2,0") "</layer>");
    assert_int_equal(tecs_map_command("render map.tmx -o out.png"), 0);
    expect_picture(19, 8, 0, 1, FROM(1, 8, 1));
    expect_picture(19, 8, 8, 1, 0);
    assert_int_equal(tecs_map_command("render --region=-1,2,4,3 --scale 2 -o out.png map.tmx"), 0);
    expect_picture(8, 6, 3, 5, FROM(1, 11, 4));
}

TEST(render_draws_more_than_a_texture_holds)
{
    write_map(GRID "width='5000' height='1'", ATLAS "<layer x='4999' width='1'>" CSV("2") "</layer>");
    assert_int_equal(tecs_map_command("render map.tmx -o out.png"), 0);
    expect_picture(40000, 8, 39999, 7, FROM(1, 15, 7));
}

TEST(render_rounds_odd_isometric_cells_as_tiled_does)
{
    write_map("orientation='isometric' tilewidth='17' tileheight='9' width='2' height='1'", ATLAS LAYER("1,2"));
    assert_int_equal(tecs_map_command("render map.tmx -o out.png --region=0,0,30,20"), 0);
    expect_picture(30, 20, 0, 2, FROM(1, 0, 0));
    expect_picture(30, 20, 8, 6, FROM(1, 8, 0));
}

TEST(info_describes_a_map_for_people_and_for_programs)
{
    write_map(TWO_CELLS,
              ATLAS LAYER("1,99") "<objectgroup><object id='4' name='a \"door\"' type='Door'/></objectgroup>");
    assert_int_equal(tecs_map_command("info map.tmx 2>&1"), 1);
    expect_output("map.tmx:2: layer \"ground\", cell 1,0: no tileset holds tile 99");
    expect_output("orthogonal, 2 x 1 cells of 8 x 8");
    expect_output("tiles: 1, chunks: 1, sprites: 0");
    expect_output("Door");

    assert_int_equal(tecs_map_command("info map.tmx --json 2>/dev/null"), 1);
    yajl_val json = yajl_tree_parse(output, NULL, 0);
    assert_non_null(json);
    yajl_val object = yajl_tree_get(json, (const char *[]){"objects", NULL}, yajl_t_array)->u.array.values[0];
    assert_string_equal(yajl_tree_get(object, (const char *[]){"name", NULL}, yajl_t_string)->u.string, "a \"door\"");
    assert_int_equal(yajl_tree_get(json, (const char *[]){"memory", "images", NULL}, yajl_t_number)->u.number.i, 4096);
    assert_int_equal(yajl_tree_get(json, (const char *[]){"problems", NULL}, yajl_t_array)->u.array.len, 1);
    yajl_tree_free(json);
}

TEST(a_picture_that_cannot_be_written_whole_leaves_the_old_one)
{
    write_map(TWO_CELLS, ATLAS LAYER("1,2"));
    assert_int_equal(tecs_map_command("render map.tmx -o out.png"), 0);
    struct rlimit old, small;
    getrlimit(RLIMIT_FSIZE, &old);
    small = (struct rlimit){4096, old.rlim_max};
    signal(SIGXFSZ, SIG_IGN); // so that writing fails as on a full disk
    setrlimit(RLIMIT_FSIZE, &small);
    int status = tecs_map_command("render map.tmx -o out.png --scale 200 2>&1");
    setrlimit(RLIMIT_FSIZE, &old);
    assert_int_equal(status, 1);
    expect_output("out.png: File too large");
    expect_picture(16, 8, 9, 1, FROM(1, 9, 1));
    assert_int_equal(tecs_map_command("info map.tmx >/dev/null && ls -A"), 0);
    assert_string_equal(output, "a.png\nmap.tmx\nout.png\n");
}

TEST(two_tiles_far_apart_are_described_and_drawn)
{
    write_map(GRID "infinite='1'",
              ATLAS "<layer>" CSV("<chunk x='0' y='0' width='1' height='1'>1</chunk>"
                                  "<chunk x='1000000' y='1000000' width='1' height='1'>2</chunk>") "</layer>");
    assert_int_equal(tecs_map_command("info map.tmx"), 0);
    expect_output("memory: cells 2.0 KiB, chunks 2.");
    assert_int_equal(tecs_map_command("render map.tmx -o out.png --region=8000000,8000000,8,8"), 0);
    expect_picture(8, 8, 1, 2, FROM(1, 9, 2));
    assert_int_equal(tecs_map_command("render map.tmx -o out.png 2>&1"), 1);
    expect_output("use --scale or --region");
}

TEST(failures_exit_with_1_and_wrong_usage_with_2)
{
    static const struct {
        const char *arguments, *message;
        int status;
    } cases[] = {
        {"render gone.tmx -o out.png", "gone.tmx: No such file", 1},
        {"render map.tmx -o gone/out.png", "gone/out.png", 1},
        {"render map.tmx -o out.png --scale 1e6", "use --scale or --region", 1},
        {"render map.tmx", "name the picture with -o", 2},
        {"render map.tmx -o out.png --region=1,2,3", "must be X,Y,W,H", 2},
        {"render map.tmx -o out.png --scale nan", "must be a number above 0", 2},
        {"info", "name a map", 2},
        {"paint", "unknown command", 2},
    };
    write_map(TWO_CELLS, ATLAS LAYER("1,2"));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char arguments[128];
        snprintf(arguments, sizeof arguments, "%s 2>&1 >/dev/null", cases[i].arguments);
        assert_int_equal(tecs_map_command(arguments), cases[i].status);
        expect_output(cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(render_draws_all_of_a_map_or_a_region_at_a_scale),
        CASE(render_draws_more_than_a_texture_holds),
        CASE(render_rounds_odd_isometric_cells_as_tiled_does),
        CASE(info_describes_a_map_for_people_and_for_programs),
        CASE(a_picture_that_cannot_be_written_whole_leaves_the_old_one),
        CASE(two_tiles_far_apart_are_described_and_drawn),
        CASE(failures_exit_with_1_and_wrong_usage_with_2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

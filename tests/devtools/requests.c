// The inspector's requests, asked of a C game. In the JSON here, ' stands for ".
#include "assets/bitmap.h"
#include "base/memory.h"
#include "devtools/inspected.h"
#include "ecs/validate.h"
#include "support/allocations.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <tecs/gfx/host.h>

#include <cmocka.h>

static const char *with_quotes(const char *text)
{
    static char copies[2][4096];
    static int turn;
    char *copy = copies[turn++ % 2];
    snprintf(copy, sizeof copies[0], "%s", text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

// The answer lives until the next request.
TECS_PRINTF(1) static const char *ask(const char *format, ...)
{
    char request[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(request, sizeof request, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    va_end(arguments);
    return ask_exactly(with_quotes(request));
}

#define assert_answer(answer, expected) check_answer(answer, expected, true, __LINE__)
#define assert_holds(answer, part) check_answer(answer, part, false, __LINE__)

static void check_answer(const char *answer, const char *expected, bool is_whole, int line)
{
    expected = with_quotes(expected);
    if (is_whole ? strcmp(answer, expected) != 0 : !strstr(answer, expected))
        fail_msg("line %d: expected %s\nin %.3000s", line, expected, answer);
}

static const char *set(tecs_entity entity, const char *components)
{
    return ask("{'request':'set','entity':%d,'components':{%s}}", (int)entity, components);
}

static const char *get(tecs_entity entity, const char *type)
{
    return ask("{'request':'get','entity':%d,'types':['%s']}", (int)entity, type);
}

static const tecs_json *parse(tecs_arena *arena, const char *answer)
{
    const tecs_json *tree = tecs_json_parse(arena, answer, strlen(answer));
    assert_non_null(tree);
    return tree;
}

// The ids of an answer's entities, as in "1 2", after its total if it has one, as in "2: 1 2".
static const char *ids_in(const char *answer)
{
    static char ids[256];
    tecs_arena arena = {0};
    const tecs_json *tree = parse(&arena, answer), *total = tecs_json_member(tree, "total");
    snprintf(ids, sizeof ids, "%s%s", total ? total->text : "", total ? ":" : "");
    JSON_EACH (entity, tecs_json_member(tree, "entities"))
        snprintf(ids + strlen(ids), sizeof ids - strlen(ids), "%s%s", *ids ? " " : "", tecs_json_text_at(entity, "id"));
    tecs_arena_free(&arena);
    return is_error(answer) ? answer : ids;
}

static const char *query(const char *conditions)
{
    return ids_in(ask("{'request':'query',%s}", conditions));
}

static int set_up(void **state)
{
    (void)state;
    open_game();
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    bool is_valid = tecs_world_validate(world);
    close_game();
    return !is_valid;
}

// ---- Reading ----

static void types_are_listed_and_described(void **state)
{
    (void)state;
    assert_holds(ask("{'request':'types','search':'BURN'}"),
                 "{'types':[{'name':'Burning','kind':'component','entities':1,'resource':false,");
    assert_holds(ask("{'request':'types'}"), "{'name':'Score','kind':'component','entities':0,'resource':true,");
    assert_holds(post.answer, "{'name':'Boss','kind':'tag','entities':1,");
    assert_null(strstr(post.answer, "tecs_vec2"));
    assert_answer(ask("{'request':'describe','type':'Burning'}"),
                  "{'name':'Burning','kind':'component','flags':['sparse'],'requires':[],"
                  "'fields':[{'name':'heat','type':'float','kind':'float'}],'defaults':{'heat':5}}");
    assert_holds(ask("{'request':'describe','type':'Bag'}"),
                 "{'name':'slots','type':'Slot','kind':'struct','count':2,'fields':[{'name':'item',");
    assert_holds(post.answer, "'requires':['Numbers']");
}

static void get_gives_the_place_in_the_tree(void **state)
{
    (void)state;
    tecs_entity gem = tecs_spawn(world, TECS(ChildOf, .target = hero));
    assert_answer(
        ask("{'request':'get','entity':'2'}"),
        "{'id':'2','name':'sword','parent':'1','children':0,'ancestors':[{'id':'1','name':'Hero'}],"
        "'bounds':null,'components':{'Key':{'value':'sword'},'Burning':{'heat':5},'ChildOf':{'target':'1'}}}");
    assert_holds(ask("{'request':'get','entity':%d,'indexes':true}", (int)gem), "'name':'Hero','index':0}],'index':1,");
    assert_holds(ask("{'request':'get','entity':3,'indexes':true}"), "'ancestors':[],'index':1,");
    assert_answer(ask("{'request':'resources','types':['Score']}"),
                  "{'resources':{'Score':{'points':3,'holder':null}}}");
}

static void any_bytes_and_numbers_give_valid_json(void **state)
{
    (void)state;
    tecs_set(world, hero, TECS(Name, .value = "a\xff\"\\\n\x01\xed\xa0\x80é\xe2\x82"));
    tecs_set(world, hero, TECS(Numbers, .big = INT64_MIN, .huge = UINT64_MAX, .single = NAN, .wide = -INFINITY));
    assert_holds(get(hero, "Name"), "{'value':'a\uFFFD\\'\\\\\\n\\u0001\uFFFD\uFFFD\uFFFDé\uFFFD\uFFFD'}");
    assert_holds(get(hero, "Numbers"),
                 "'big':'-9223372036854775808','huge':'18446744073709551615','single':'NaN','wide':'-Infinity'");
}

static void queries_combine_their_conditions(void **state)
{
    (void)state;
    assert_string_equal(query("'limit':null"), "3: 1 2 3");
    assert_string_equal(query("'roots':true"), "2: 1 3");
    assert_string_equal(query("'parent':1"), "1: 2");
    assert_string_equal(query("'parent':1,'with':['Boss']"), "0:");
    assert_string_equal(query("'with':['Burning','Key','Key']"), "1: 2");
    assert_string_equal(query("'with':['TTL']"), "0:");
    assert_string_equal(query("'without':['Burning','Bag','TTL']"), "1: 3");
    assert_string_equal(query("'search':'hER'"), "1: 1");
    assert_string_equal(query("'search':'wor'"), "1: 2");
    assert_string_equal(query("'search':'3'"), "1: 3");
    assert_string_equal(query("'search':'boss'"), "1: 3");
    assert_string_equal(query("'search':'burn'"), "1: 2");
    assert_string_equal(query("'offset':1,'limit':1"), "3: 2");
    assert_holds(ask("{'request':'query','with':['Boss'],'values':['Likes','Bag']}"),
                 "'types':['Boss','Disabled','Likes'],'components':{'Likes':[{'target':'1','much':1}]}}");
}

static void large_worlds_are_paged_in_a_stable_order(void **state)
{
    (void)state;
    assert_true(tecs_spawn_batch(world, 200000, NULL, TECS(ChildOf, .target = rock)));
    tecs_set(world, 150000, TECS(Name, .value = "needle"));
    tecs_despawn(world, 149999);
    assert_string_equal(query("'search':'needle'"), "1: 150000");
    assert_string_equal(query("'parent':3,'offset':149994,'limit':3"), "199999: 149998 150000 150001");
    assert_string_equal(query("'roots':true"), "2: 1 3");
    assert_holds(post.answer, "'children':100000,");
    assert_holds(ask("{'request':'get','entity':150000,'indexes':true}"), "'index':149995,");
}

// ---- Editing ----

static void every_kind_of_field_is_set(void **state)
{
    (void)state;
    assert_answer(set(hero, "'Numbers':{'tiny':-128,'small':65535,'big':'-9223372036854775808','huge':"
                            "18446744073709551615,'single':'Infinity','wide':1e-300,'flag':true,'feeling':1},"
                            "'Bag':{'owner':'3','icon':'assets/hero.png','pass':9,'aim':{'y':0.1},'secret':null,"
                            "'slots':{'1':{'item':'r\\u00f6pe','counts':[4,-5]}}}"),
                  "{}");
    const Numbers *numbers = tecs_get(world, hero, Numbers);
    assert_true(numbers->tiny == -128 && numbers->small == 65535 && numbers->big == INT64_MIN);
    assert_true(numbers->huge == UINT64_MAX && isinf(numbers->single) && numbers->wide == 1e-300);
    assert_true(numbers->flag && numbers->feeling == ANGRY);
    assert_int_equal(tecs_get(world, hero, Bag)->icon.id, tecs_image_load(world, "assets/hero.png").id);
    assert_holds(get(hero, "Bag"),
                 "{'label':'bag','owner':'3','icon':'assets/hero.png','pass':9,'aim':{'x':0,'y':0.1},'slots':"
                 "[{'item':null,'counts':[0,0]},{'item':'röpe','counts':[4,-5]}],'secret':null}");

    assert_answer(ask("{'request':'set','resources':{'Score':{'holder':'Ann'}}}"), "{}");
    assert_int_equal(tecs_resource(world, Score)->points, 3);
    assert_string_equal(tecs_resource(world, Score)->holder, "Ann");
    assert_int_equal(post.edits, 2);
}

static void queries_with_changed_see_an_edit(void **state)
{
    (void)state;
    tecs_query *changed = tecs_query_create(world, .include = TECS_TYPES(Numbers), .changed = TECS_TYPES(Numbers));
    for (int round = 0; round < 3; round++) {
        int seen = 0;
        tecs_each (rows, changed)
            seen += rows->count;
        assert_int_equal(seen, round != 1);
        assert_false(is_error(round ? set(hero, "'Numbers':{'tiny':1}") : get(hero, "Numbers")));
    }
}

static void entities_and_components_come_and_go(void **state)
{
    (void)state;
    assert_answer(ask("{'request':'spawn','components':{'Bag':{},'ChildOf':{'target':2},'Boss':{},"
                      "'Likes':[{'target':1},{'target':3,'much':4}]}}"),
                  "{'id':'4'}");
    assert_true(tecs_has(world, 4, Numbers) && tecs_has(world, 4, Boss) && tecs_parent(world, 4) == sword);
    assert_answer(set(4, "'Burning':{},'Likes':{'0':{'much':2},'1':{'target':2}}"), "{}");
    assert_holds(get(4, "Likes"), "[{'target':'1','much':2},{'target':'2','much':4}]");
    assert_answer(set(4, "'Likes':{'target':3}"), "{}");
    assert_answer(set(4, "'Likes':[{'target':3},{'target':2}]"), "{}");
    assert_holds(get(4, "Likes"), "[{'target':'3','much':1},{'target':'2','much':4}]");
    assert_true(tecs_get(world, 4, Burning)->heat == 5);
    assert_answer(ask("{'request':'remove','entity':4,'types':['Burning','Boss']}"), "{}");
    assert_false(tecs_has(world, 4, Burning) || tecs_has(world, 4, Boss));
    assert_answer(ask("{'request':'despawn','entity':1}"), "{}");
    assert_string_equal(query("'offset':0"), "1: 3");
    assert_int_equal(post.edits, 6);
}

static void a_wrong_request_changes_nothing(void **state)
{
    (void)state;
    static const char *const wrong_values[][2] = {
        {"'Numbers':{'tiny':128}", "Numbers.tiny: must be a whole number from -128 to 127"},
        {"'Numbers':{'small':-1}", "from 0 to 65535"},
        {"'Numbers':{'big':1.5}", "Numbers.big: must be a whole number"},
        {"'Numbers':{'huge':18446744073709551616}", "Numbers.huge: must be a whole number"},
        {"'Numbers':{'single':1e39}", "a number that a float holds"},
        {"'Numbers':{'wide':1e999}", "a number that a double holds"},
        {"'Numbers':{'wide':'1'}", "a number that a double holds"},
        {"'Numbers':{'flag':1}", "must be true or false"},
        {"'Numbers':7", "Numbers: must be an object of fields"},
        {"'Bag':{'aim':{'z':1}}", "Bag.aim has no field `z`; it has x, y"},
        {"'Bag':{'slots':{'1':{'counts':[1]}}}", "Bag.slots[1].counts: must be a list of 2 elements"},
        {"'Bag':{'slots':{'2':{}}}", "none called 2"},
        {"'Bag':{'owner':99}", "Bag.owner: entity 99 is not alive"},
        {"'Bag':{'icon':'absent.png'}", "Bag.icon: absent.png: "},
        {"'Bag':{'icon':1}", "must be the name of a tecs_image"},
        {"'Bag':{'label':1}", "must be a text"},
        {"'Bag':{'label':'a\\u0000'}", "U+0000"},
        {"'Bag':{'secret':1}", "Bag.secret: cannot be set"},
        {"'Key':{'value':'sword'}", "belongs to entity 2"},
        {"'ChildOf':{'target':2}", "its own ancestor"},
        {"'Likes':{}", "needs the id of its `target`"},
        {"'Likes':[{'target':3},{'target':99}]", "entity 99 is not alive"},
        {"'Boss':{}", "Boss is given twice"},
        {"'Bos':{}", "no component or resource called Bos"},
        {"'tecs_vec2':{}", "no component or resource called tecs_vec2"},
    };
    static const char *const wrong_requests[][2] = {
        {"", "not valid JSON"},
        {"{'request':'despawn','entity':1} x", "not valid JSON"},
        {"[1]", "a request is an object"},
        {"{'request':'explode'}", "no request `explode`; there are types, "},
        {"{'request':'despawn'}", "`entity` is needed"},
        {"{'request':'despawn','entity':0}", "must be an entity"},
        {"{'request':'despawn','entity':'4294967297'}", "not alive"},
        {"{'request':'despawn','entity':1,'entity':2}", "given twice"},
        {"{'request':'despawn','entity':1,'all':true}", "no argument `all`; it takes entity"},
        {"{'request':'query','limit':1001}", "from 0 to 1000"},
        {"{'request':'query','with':['Bos']}", "called Bos"},
        {"{'request':'remove','entity':1,'types':['Name','Boss']}", "entity 1 has no Boss"},
        {"{'request':'set','components':{'Boss':{}}}", "give `entity` with `components`"},
        {"{'request':'set','entity':1,'components':{'Boss':{}},'resources':{'Bag':{}}}", "no resource called Bag"},
        {"{'request':'spawn','components':{'Boss':{},'Key':{'value':'sword'}}}", "belongs to entity 2"},
        {"{'request':'switch','system':'none','enabled':false}", "no system called none"},
        {"{'request':'switch','system':'gfx.scene','enabled':false}", "cannot be switched off"},
        {"{'request':'input','key':'a','gamepad':'z'}", "`gamepad` cannot be"},
        {"{'request':'input','key':'a','x':1}", "go together"},
        {"{'request':'screenshot'}", "shows no picture"},
        {"[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested at most 32 deep"},
    };
    for (size_t i = 0; i < sizeof wrong_requests / sizeof *wrong_requests; i++) {
        int frames = post.frames;
        tecs_buffer before = {0};
        assert_true(tecs_save(world, &before, NULL));
        assert_holds(ask("%s", wrong_requests[i][0]), wrong_requests[i][1]);
        assert_true(is_error(post.answer) && (post.frames > frames || is_unchanged(&before)));
        tecs_buffer_free(&before);
    }
    tecs_buffer before = {0};
    assert_true(tecs_save(world, &before, NULL));
    for (size_t i = 0; i < sizeof wrong_values / sizeof *wrong_values; i++) {
        assert_holds(
            ask("{'request':'set','entity':1,'components':{'Boss':{},'Name':{'value':'x'},%s}}", wrong_values[i][0]),
            wrong_values[i][1]);
        assert_true(is_error(post.answer) && is_unchanged(&before));
    }
    static char oversized[(1 << 20) + 2] = "{\"request\":\"despawn\",\"entity\":1}";
    memset(oversized + strlen(oversized), ' ', sizeof oversized - 1 - strlen(oversized));
    assert_holds(ask_exactly(oversized), "may have at most 1048576");
    assert_true(is_unchanged(&before));
    assert_false(post.edits || tecs_stats(world).errors || tecs_key_down(world, "a"));
    tecs_buffer_free(&before);
}

// ---- The game as a whole ----

static int counted;

static void count_run(tecs_world *unused, float dt)
{
    (void)unused, (void)dt;
    counted++;
}

static void systems_are_listed_in_order_and_switched(void **state)
{
    (void)state;
    tecs_add_system(world, .name = "late", .phase = TECS_LAST, .order = 1, .run = count_run);
    tecs_add_system(world, .phase = TECS_LAST, .run = count_run);
    assert_holds(ask("{'request':'systems'}"),
                 "{'name':'Last','enabled':true,'systems':[{'name':'Last#1','label':'count_run','enabled':true,");
    assert_null(strstr(post.answer, "\"history\":[]"));
    for (int enabled = 0; enabled < 2; enabled++) {
        assert_answer(ask("{'request':'switch','system':'late','enabled':%s}", enabled ? "true" : "false"), "{}");
        counted = 0;
        run_frame();
        assert_int_equal(counted, 1 + enabled);
        assert_holds(ask("{'request':'systems'}"), enabled ? "'late','enabled':true" : "'late','enabled':false");
    }
}

static void input_reaches_the_game(void **state)
{
    (void)state;
    assert_answer(ask("{'request':'input','key':'space','mouse':2,'x':5,'y':6,'gamepad':'a','text':'é','wheel':2,"
                      "'axis':'leftx','value':-0.5}"),
                  "{}");
    assert_answer(ask("{'request':'input','key':'left','action':'press'}"), "{}");
    assert_true(tecs_key_pressed(world, "space") && tecs_mouse_down(world, 2) && tecs_gamepad_down(world, 1, "a"));
    assert_true(tecs_wheel_y(world) == 2 && tecs_gamepad_axis(world, 1, "leftx") == -0.5F);
    assert_string_equal(tecs_text_input(world), "é");
    assert_true(tecs_key_down(world, "space")); // a tap lasts until a frame has seen it
    run_frame();
    tecs_inspector_serve(app, &mailbox);
    assert_false(tecs_key_down(world, "space") || tecs_mouse_down(world, 2) || tecs_gamepad_down(world, 1, "a"));
    assert_true(tecs_key_down(world, "left") && tecs_mouse_x(world) == 5 && tecs_mouse_y(world) == 6);
    assert_answer(ask("{'request':'input','key':'left','action':'release'}"), "{}");
    assert_false(tecs_key_down(world, "left"));
}

static void assets_statistics_and_errors_are_told(void **state)
{
    (void)state;
    tecs_tiled_load(world, "assets/garden.tmx");
    assert_answer(ask("{'request':'assets','search':'tiles'}"),
                  "{'total':1,'bytes':6144,'assets':[{'kind':'image','name':'assets/tiles.png','bytes':6144,'width':96,"
                  "'height':16}]}");
    assert_holds(ask("{'request':'assets'}"), "{'kind':'map','name':'assets/garden.tmx','bytes':");
    run_frame();
    tecs_report(world, "the game's own complaint");
    assert_holds(ask("{'request':'stats'}"), "{'frame':1,");
    assert_holds(post.answer, "'entities':3,");
    assert_string_equal(post.engine_error, "the game's own complaint");
}

// ---- The picture ----

static tecs_bitmap decode_screenshot(const char *answer)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    tecs_buffer file = {0};
    uint32_t bits = 0, count = 0;
    for (const char *at = strstr(answer, "\"png\":\"") + 7; *at != '"' && *at != '='; at++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, *at) - digits);
        if ((count += 6) >= 8)
            assert_true(tecs_buffer_append(&file, &(uint8_t){bits >> (count -= 8) & 255}, 1));
    }
    tecs_bitmap bitmap = tecs_bitmap_decode("screenshot", file.data, file.size);
    tecs_buffer_free(&file);
    return bitmap;
}

static const char *pick(int x, int y)
{
    return ids_in(ask("{'request':'pick','x':%d,'y':%d}", x, y));
}

static void the_picture_is_shown_and_picked_from(void **state)
{
    (void)state;
    tecs_headless *headless = tecs_headless_open(101, 80);
    assert_non_null(headless);
    tecs_target target = tecs_headless_target(headless);
    tecs_gfx_set_target(world, &target);
    *tecs_resource(world, Camera) = (Camera){.x = 1000, .zoom = 2};
    tecs_spawn(world, TECS(Transform2D, .x = 1000, .z = 1), TECS(Rectangle, .width = 10, .height = 10),
               TECS(Tint, .g = 0, .b = 0));
    tecs_spawn(world, TECS(Transform2D, .x = 1000, .rotation = 0.7854F), TECS(Rectangle, .width = 40, .height = 2));
    tecs_spawn(world, TECS(Transform2D, .x = -20, .y = 15), TECS(Parallax, .x = 0, .y = 0),
               TECS(Rectangle, .width = 4, .height = 4));
    tecs_spawn(world, TECS(Transform2D, .x = 1000), TECS(Rectangle, .width = 99, .height = 99), TECS(Tint, .a = 0));

    assert_holds(ask("{'request':'screenshot','width':60}"),
                 "'width':51,'height':40,'full_width':101,'full_height':80");
    tecs_bitmap picture = decode_screenshot(post.answer);
    assert_int_equal(picture.width, 51);
    assert_memory_equal(picture.pixels + (size_t)(20 * 51 + 25) * 4, "\xff\0\0\xff", 4);
    tecs_free(picture.pixels);

    assert_string_equal(pick(50, 40), "4 5");
    assert_string_equal(pick(70, 60), "5");
    assert_string_equal(pick(70, 20), ""); // within the turned one's bounds, but beside it
    assert_string_equal(pick(10, 70), "6");
    assert_holds(get(4, "Tint"), "'bounds':{'left':40,'top':30,'right':60,'bottom':50}");
    tecs_despawn(world, 4);
    assert_string_equal(pick(50, 40), "5");
    tecs_gfx_release(world, false);
    tecs_headless_close(headless);
}

// ---- Running out of memory ----

static void each_allocation_may_fail(void **state)
{
    (void)state;
    static const char *const requests[] = {
        "{'request':'types'}",
        "{'request':'describe','type':'Bag'}",
        "{'request':'query','search':'r','with':['Bag'],'without':['Burning'],'roots':true,'values':['Name']}",
        "{'request':'get','entity':1}",
        "{'request':'resources'}",
        "{'request':'set','entity':3,'components':{'Bag':{'label':'new'},'Likes':[{'target':2}],'Burning':{}}}",
        "{'request':'set','resources':{'Score':{'holder':'Ann'}}}",
        "{'request':'spawn','components':{'Key':{'value':'new'},'ChildOf':{'target':1}}}",
        "{'request':'remove','entity':1,'types':['Bag']}",
        "{'request':'despawn','entity':1}",
        "{'request':'input','key':'a','text':'a'}",
        "{'request':'assets'}",
        "{'request':'stats'}",
        "{'request':'wrong'}",
    };
    close_game();
    size_t held = live_bytes();
    for (size_t i = 0; i < sizeof requests / sizeof *requests; i++) {
        bool failed = true;
        for (size_t n = 1; failed; n++) {
            open_game();
            tecs_set(world, hero, TECS(Name, .value = "r\xff"));
            tecs_on_error(world, NULL, NULL);
            const char *request = with_quotes(requests[i]);
            fail_allocation(n);
            const char *answer = ask_exactly(request);
            failed = stop_failing();
            tecs_arena arena = {0};
            parse(&arena, answer);
            tecs_arena_free(&arena);
            if (is_error(answer) && !strstr(answer, "wrong"))
                assert_true(failed && strstr(answer, "memory"));
            assert_true(tecs_world_validate(world));
            close_game();
        }
    }
    assert_int_equal(live_bytes(), held);
    open_game();
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(types_are_listed_and_described),
        TEST(get_gives_the_place_in_the_tree),
        TEST(any_bytes_and_numbers_give_valid_json),
        TEST(queries_combine_their_conditions),
        TEST(large_worlds_are_paged_in_a_stable_order),
        TEST(every_kind_of_field_is_set),
        TEST(queries_with_changed_see_an_edit),
        TEST(entities_and_components_come_and_go),
        TEST(a_wrong_request_changes_nothing),
        TEST(systems_are_listed_in_order_and_switched),
        TEST(input_reaches_the_game),
        TEST(assets_statistics_and_errors_are_told),
        TEST(the_picture_is_shown_and_picked_from),
        TEST(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

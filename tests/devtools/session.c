// The game's side of `tecs dev`, with this test in the command's place.
#include "devtools/session.h"
#include "devtools/mailbox.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cmocka.h>

static tecs_dev_session *session;
static int ends[2]; // the command's, and the game's

static void assert_heard(const char *message)
{
    char heard[256] = "";
    recv(ends[0], heard, strlen(message) + 1, MSG_DONTWAIT);
    assert_string_equal(heard, message);
}

static void say(const char *message)
{
    assert_int_equal(write(ends[0], message, strlen(message) + 1), strlen(message) + 1);
}

static int open_session(void **state)
{
    (void)state;
    char number[16];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    snprintf(number, sizeof number, "%d", ends[1]);
    setenv("TECS_DEV", number, 1);
    session = tecs_dev_open();
    assert_heard("hello");
    return 0;
}

static int close_session(void **state)
{
    (void)state;
    tecs_dev_close(session);
    close(ends[0]);
    close(ends[1]);
    return 0;
}

static const char *bar_text(void)
{
    const tecs_dev_bar *bar = tecs_dev_bar_of(session, true);
    return bar ? strchr(bar->text, '\n') + 1 : "";
}

static void several_saves_become_one(void **state)
{
    (void)state;
    say("file a b.png");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_NOTHING);
    say("library one.so");
    say("reload 2");
    say("error broken");
    say("file a b.png");
    say("library two.so");
    say("reload 3");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_RELOAD);
    assert_string_equal(tecs_dev_file(session, 0), "a b.png");
    assert_null(tecs_dev_file(session, 1));
    assert_string_equal(tecs_dev_library(session), "two.so");
    assert_string_equal(bar_text(), "");
    tecs_dev_done(session);
    assert_heard("done 3");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_NOTHING);
    shutdown(ends[0], SHUT_WR);
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_EXIT);
}

static void a_refused_save_comes_again_with_the_next(void **state)
{
    (void)state;
    say("file a.lua");
    say("reload 2");
    tecs_dev_poll(session);
    tecs_dev_refuse(session, "a.lua:1: wrong");
    tecs_dev_done(session);
    assert_string_equal(bar_text(), "a.lua:1: wrong");
    say("file b.lua");
    say("reload 3");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_RELOAD);
    assert_string_equal(tecs_dev_file(session, 0), "a.lua");
    assert_string_equal(tecs_dev_file(session, 1), "b.lua");
    assert_string_equal(bar_text(), "");
}

static void a_broken_file_is_tried_again_and_shows_only_if_it_lasts(void **state)
{
    (void)state;
    say("file hero.json");
    say("error main.c:1: wrong");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_ASSETS);
    tecs_dev_loaded(session, "hero.json", "a frame lies outside the image");
    tecs_dev_done(session);
    say("file hero.png");
    say("reload 2");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_RELOAD);
    assert_string_equal(tecs_dev_file(session, 1), "hero.json");
    tecs_dev_done(session);
    assert_string_equal(bar_text(), "");
    for (int tries = 0; !*bar_text() && tries < 1000; tries++) {
        usleep(10000);
        tecs_dev_poll(session);
    }
    assert_string_equal(bar_text(), "a frame lies outside the image");
    tecs_dev_loaded(session, "hero.json", NULL);
    assert_string_equal(bar_text(), "");
}

static void the_bar_has_short_and_valid_text(void **state)
{
    (void)state;
    tecs_dev_pause(session, "\033[1;31mZo\xc3\xab\033[0m\t\xff\xed\xa0\x80\xc3 \n");
    assert_string_equal(bar_text(), "Zo\xc3\xab    ?????");
    char text[9000] = "";
    for (size_t i = 0; i + 2 < sizeof text; i += 2)
        memcpy(text + i, "\xc3\xab", 3);
    tecs_dev_pause(session, text);
    assert_string_equal(bar_text() + strlen(bar_text()) - 6, "\xc3\xab\n...");
    tecs_dev_resume(session);
    assert_null(tecs_dev_bar_of(session, true));
}

static void a_key_asks_for_a_restart(void **state)
{
    (void)state;
    tecs_dev_press(session, "f7");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_NOTHING);
    tecs_dev_leave(session);
    assert_heard("quit");
    tecs_dev_press(session, "f9");
    tecs_dev_press(session, "f8");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_RESTART_AFRESH);
    tecs_dev_leave(session);
    assert_heard("restart F9 was pressed");
}

#define SESSION_TEST(function) cmocka_unit_test_setup_teardown(function, open_session, close_session)

// ---- The inspector's requests ----

// Polls until the command has a whole message.
static const char *next_message(tecs_buffer *heard)
{
    heard->size = 0;
    while (!heard->size || heard->data[heard->size - 1]) {
        char piece[4096];
        tecs_dev_poll(session);
        ssize_t size = recv(ends[0], piece, sizeof piece, MSG_DONTWAIT | MSG_PEEK);
        assert_true(size > 0);
        size_t length = strnlen(piece, size);
        size = recv(ends[0], piece, length + (length < (size_t)size), 0);
        assert_true(tecs_buffer_append(heard, piece, size));
    }
    return (const char *)heard->data;
}

static void a_game_without_a_world_still_tells_its_errors_and_its_log(void **state)
{
    (void)state;
    tecs_buffer heard = {0};
    printf("a line ");
    fputs("of \xff errors\n", stderr);
    puts("in parts");
    say("error broken");
    say("ask 1 {\"request\":\"errors\"}");
    say("ask 2 {\"request\":\"log\",\"limit\":2}");
    say("ask 3 {\"request\":\"stats\"}");
    say("ask 4 {");
    tecs_dev_poll(session);
    tecs_dev_serve_without_world(session, "no world");
    assert_non_null(strstr(next_message(&heard), "answer 1 {\"latest\":\"broken\",\"build\":\"broken\","));
    assert_non_null(strstr(next_message(&heard), "\"stream\":\"err\",\"text\":\"of \uFFFD errors\"},"));
    assert_non_null(strstr((const char *)heard.data, "\"stream\":\"out\",\"text\":\"a line in parts\"}]"));
    assert_string_equal(next_message(&heard), "answer 3 {\"error\":\"no world\"}");
    assert_non_null(strstr(next_message(&heard), "answer 4 {\"error\":\"this is not valid JSON"));
    assert_int_equal(fileno(stdout), 1);
    tecs_buffer_free(&heard);
}

// Nothing reads the socket at first, so a game that waited for it would hang here.
static void a_full_socket_holds_answers_back_and_loses_none(void **state)
{
    (void)state;
    static char large[5 << 20];
    memset(large, '1', sizeof large - 1);
    const tecs_dev_mailbox *mailbox = tecs_dev_mailbox_of(session);
    uint64_t number;
    mailbox->answer(session, 1, large);
    say("ask 2 {\"request\":\"stats\"}");
    say("reload 2");
    assert_int_equal(tecs_dev_poll(session), TECS_DEV_RELOAD);
    tecs_dev_done(session);
    assert_null(mailbox->take(session, &number));

    tecs_buffer heard = {0};
    assert_true(!strcmp(next_message(&heard) + strlen("answer 1 "), large));
    assert_string_equal(next_message(&heard), "done 2");
    assert_string_equal(mailbox->take(session, &number), "{\"request\":\"stats\"}");
    assert_int_equal(number, 2);
    tecs_buffer_free(&heard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SESSION_TEST(several_saves_become_one),
        SESSION_TEST(a_refused_save_comes_again_with_the_next),
        SESSION_TEST(a_broken_file_is_tried_again_and_shows_only_if_it_lasts),
        SESSION_TEST(the_bar_has_short_and_valid_text),
        SESSION_TEST(a_key_asks_for_a_restart),
        SESSION_TEST(a_game_without_a_world_still_tells_its_errors_and_its_log),
        SESSION_TEST(a_full_socket_holds_answers_back_and_loses_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

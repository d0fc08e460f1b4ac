#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "os/dev.h"
#include "os/jobs.h"
#include "os/os.h"

#include <cmocka.h>
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test(name)

enum {
    JOBS = 200
};

static atomic_bool out_of_threads;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
typeof(pthread_create) __real_pthread_create, __wrap_pthread_create;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*run)(void *), void *argument)
{
    return out_of_threads ? EAGAIN : __real_pthread_create(thread, options, run, argument);
}
// NOLINTEND(bugprone-reserved-identifier)

static int count_threads(void)
{
    int count = -2; // . and ..
    DIR *threads = opendir("/proc/self/task");
    while (threads && readdir(threads))
        count++;
    assert_true(threads && !closedir(threads));
    return count;
}

// The system lists a thread for a moment after it was joined.
static void assert_threads(int expected)
{
    for (int tries = 0; tries < 10000 && count_threads() != expected; tries++)
        tecs_os_sleep(0.001);
    assert_int_equal(count_threads(), expected);
}

// The counts are plain, so that ThreadSanitizer checks that a run orders its jobs' writes.
static void count_job(void *counts, size_t index)
{
    ((int *)counts)[index]++;
}

static bool runs_each_job_once(size_t count)
{
    int counts[JOBS] = {0};
    tecs_jobs_run(count, count_job, counts);
    for (size_t i = 0; i < JOBS; i++)
        if (counts[i] != (i < count))
            return false;
    return true;
}

// Returns only once every job of the run has begun, so it needs a thread for each.
static void meet(void *missing, size_t index)
{
    (void)index;
    --*(atomic_int *)missing;
    while (*(atomic_int *)missing)
        sched_yield();
}

static void meet_on_threads(int count)
{
    tecs_jobs_set_threads(count);
    atomic_int missing = count;
    tecs_jobs_run(count, meet, &missing);
}

TEST(each_job_runs_once_on_any_number_of_threads)
{
    for (int threads = 1; threads <= 5; threads++) {
        tecs_jobs_set_threads(threads);
        for (size_t count = 0; count <= JOBS; count++)
            assert_true(runs_each_job_once(count));
    }
}

TEST(workers_stay_between_runs_wake_from_sleep_and_follow_the_limit)
{
    meet_on_threads(6);
    int with_six = count_threads();
    tecs_os_sleep(0.01);
    meet_on_threads(6);
    assert_threads(with_six);
    meet_on_threads(3);
    assert_threads(with_six - 3);
}

static void note_thread(void *threads, size_t index)
{
    ((pthread_t *)threads)[index] = pthread_self();
    sched_yield();
}

TEST(with_one_thread_the_caller_does_it_all)
{
    pthread_t threads[JOBS];
    tecs_jobs_set_threads(1);
    tecs_jobs_run(JOBS, note_thread, threads);
    for (size_t i = 0; i < JOBS; i++)
        assert_true(pthread_equal(threads[i], pthread_self()));
}

TEST(the_environment_gives_the_default)
{
    static const struct {
        const char *text;
        int threads; // 0 if the text is ignored
    } settings[] = {{"1", 1}, {"37", 37}, {"0", 0}, {"65", 0}, {"3x", 0}, {"", 0}};
    unsetenv("TECS_THREADS");
    tecs_jobs_set_threads(0);
    int cores = tecs_jobs_threads();
    assert_in_range(cores, 1, 16);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        setenv("TECS_THREADS", settings[i].text, true);
        tecs_jobs_set_threads(0);
        assert_int_equal(tecs_jobs_threads(), settings[i].threads ? settings[i].threads : cores);
    }
    tecs_jobs_set_threads(1000);
    assert_int_equal(tecs_jobs_threads(), TECS_MAX_THREADS);
}

static void run_inner_jobs(void *results, size_t index)
{
    ((bool *)results)[index] = runs_each_job_once(JOBS);
}

static void *run_nested_jobs(void *all_right)
{
    for (int round = 0; round < 50; round++) {
        bool results[8] = {0};
        tecs_jobs_run(8, run_inner_jobs, results);
        *(bool *)all_right &= !memchr(results, false, sizeof results);
    }
    return NULL;
}

TEST(several_threads_run_nested_jobs_at_once)
{
    pthread_t threads[3];
    bool all_right[3] = {true, true, true};
    tecs_jobs_set_threads(4);
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_nested_jobs, &all_right[i]), 0);
    for (int i = 0; i < 3; i++)
        assert_true(!pthread_join(threads[i], NULL) && all_right[i]);
}

TEST(jobs_run_when_no_thread_can_be_made)
{
    meet_on_threads(2);
    tecs_jobs_set_threads(8);
    out_of_threads = true;
    assert_true(runs_each_job_once(JOBS));
    out_of_threads = false;
    meet_on_threads(8);
}

TEST(the_child_of_a_fork_gets_workers_of_its_own)
{
#ifdef __SANITIZE_THREAD__
    skip(); // ThreadSanitizer allows no threads in the child of a process that has some
#endif
    meet_on_threads(3);
    pid_t child = fork();
    if (!child) {
        alarm(60);
        meet_on_threads(3);
        _exit(!runs_each_job_once(JOBS));
    }
    int status;
    assert_true(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0);
}

TEST(a_library_that_is_unloaded_takes_its_workers_along)
{
    int before = count_threads();
    void *library = dlopen(POOL_LIBRARY, RTLD_NOW);
    assert_non_null(library);
    ((typeof(tecs_jobs_set_threads) *)dlsym(library, "tecs_jobs_set_threads"))(3);
    assert_threads(before);
    atomic_int missing = 3;
    ((typeof(tecs_jobs_run) *)dlsym(library, "tecs_jobs_run"))(3, meet, &missing);
    assert_threads(before + 2);
    assert_int_equal(dlclose(library), 0);
    assert_threads(before);
}

typedef struct crash {
    pthread_t caller;
    bool on_caller;
    atomic_int missing;
} crash;

static void meet_and_crash(void *user, size_t index)
{
    crash *planned = user;
    meet(&planned->missing, index);
    if ((pthread_equal(pthread_self(), planned->caller) != 0) == planned->on_caller)
        abort();
}

static void run_crashing_jobs(void *planned)
{
    tecs_jobs_run(3, meet_and_crash, planned);
}

TEST(a_crash_in_a_job_reaches_the_callers_guard)
{
#ifdef __SANITIZE_THREAD__
    skip(); // ThreadSanitizer cannot follow a jump out of a signal handler
#endif
    tecs_jobs_set_threads(3);
    for (int on_caller = 0; on_caller < 2; on_caller++) {
        tecs_fault fault;
        assert_false(tecs_os_guard(run_crashing_jobs, &(crash){pthread_self(), on_caller, 3}, &fault));
        tecs_os_recovered();
        assert_string_equal(fault.cause, "abort");
        meet_on_threads(3);
    }
}

static bool count_up(size_t first, size_t end, void *counts)
{
    for (size_t i = first; i < end; i++)
        ((int *)counts)[i]++;
    return first < 500 || tecs_fail("part %zu", first);
}

TEST(parallel_work_covers_each_number_once_and_reports_the_first_failure)
{
    tecs_jobs_set_threads(4);
    for (size_t grain = 0; grain < 600; grain += 7) {
        int counts[1000] = {0};
        assert_true(tecs_parallel(499, grain, count_up, counts));
        for (int i = 0; i < 1000; i++)
            assert_int_equal(counts[i], i < 499);
        assert_false(tecs_parallel(1000, 10, count_up, counts));
        assert_string_equal(tecs_error(), "part 500");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CASE(each_job_runs_once_on_any_number_of_threads),
        CASE(a_library_that_is_unloaded_takes_its_workers_along),
        CASE(workers_stay_between_runs_wake_from_sleep_and_follow_the_limit),
        CASE(with_one_thread_the_caller_does_it_all),
        CASE(the_environment_gives_the_default),
        CASE(several_threads_run_nested_jobs_at_once),
        CASE(jobs_run_when_no_thread_can_be_made),
        CASE(the_child_of_a_fork_gets_workers_of_its_own),
        CASE(parallel_work_covers_each_number_once_and_reports_the_first_failure),
        CASE(a_crash_in_a_job_reaches_the_callers_guard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

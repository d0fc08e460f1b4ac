// A cap on the address space. Include it after cmocka.h.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

// Until it is called with 0, the process can map only that many bytes more than it has.
static inline void cap_memory(size_t more)
{
    char pages[64] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    assert_true(file && fgets(pages, sizeof pages, file) && !fclose(file));
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_AS, &limit), 0);
    limit.rlim_cur = more ? strtoul(pages, NULL, 10) * (size_t)getpagesize() + more : limit.rlim_max;
    assert_int_equal(setrlimit(RLIMIT_AS, &limit), 0);
}

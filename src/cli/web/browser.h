// Showing a page in the user's browser, or running it in a Chromium that has no window.
#pragma once

#include "cli/disk.h"

// Starts as {0}, and must not move.
typedef struct tecs_browser {
    uv_file lifeline; // becomes readable when the browser has ended

    // private
    uv_file commands;
    uv_loop_t loop;
    uv_process_t process;
    tecs_path profile;
    bool has_loop, has_pipes;
} tecs_browser;

bool tecs_browser_show(const char *address); // by $BROWSER, or else xdg-open; does not wait

// Chromium is $TECS_CHROMIUM, or is found on PATH. It reaches nothing but the loopback address, writes its messages to
// `log`, and ends with this process.
bool tecs_browser_start_headless(tecs_browser *browser, const char *address, const char *log);
void tecs_browser_stop(tecs_browser *browser); // also after a failure to start

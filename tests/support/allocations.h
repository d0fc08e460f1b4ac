// Counts and fails the allocations of the engine and the test, on any thread. To fail each of a call's in turn:
//
//     bool failed = true;
//     for (size_t n = 1; failed; n++) {
//         fail_allocation(n);
//         bool done = call();
//         failed = stop_failing();
//         ...
//     }
#pragma once

#include <stdbool.h>
#include <stddef.h>

void fail_allocation(size_t n);       // the nth from now; 1 is the next
void fail_allocations_from(size_t n); // that one and all after it
bool stop_failing(void);              // whether any was made to fail

size_t allocations_made(void); // since the program began
size_t live_bytes(void);       // that the engine holds now

// The whole heap, with what shared libraries hold. A graphics driver's share changes with the timing of its threads.
size_t process_bytes(void);

// Patches functions and survives faults on Linux, for hot reload.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for the names of registers

#include "os/dev.h"

#include "os/jobs.h"

#include <errno.h>
#include <execinfo.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

// ---- The processor ----

#if defined(__x86_64__)

#define PROGRAM_COUNTER(machine) (machine)->gregs[REG_RIP]
#define STACK_POINTER(machine) (machine)->gregs[REG_RSP]
static const uint8_t jump[] = {0xff, 0x25, 0, 0, 0, 0}; // jmp *0(%rip)
static const uint8_t step_back[] = {0xeb, 0xf0};        // jmp .-14

static void undo_call(mcontext_t *machine)
{
    PROGRAM_COUNTER(machine) = *(greg_t *)STACK_POINTER(machine) - 1; // NOLINT(performance-no-int-to-ptr)
    STACK_POINTER(machine) += sizeof(greg_t);
}

#elif defined(__aarch64__)

#define PROGRAM_COUNTER(machine) (machine)->pc
#define STACK_POINTER(machine) (machine)->sp
static const uint32_t jump[] = {0x58000050, 0xd61f0200}; // ldr x16, .+8; br x16
static const uint32_t step_back[] = {0x17fffffc};        // b .-16

static void undo_call(mcontext_t *machine)
{
    PROGRAM_COUNTER(machine) = machine->regs[30] - 4;
}

#else
#error "the dev host knows x86-64 and AArch64"
#endif

bool tecs_os_unlock_code(void *start, size_t size, bool unlocked)
{
    size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    int access = PROT_READ | (unlocked ? PROT_WRITE : PROT_EXEC);
    return !mprotect((char *)start - into_page, size + into_page, access) ||
           tecs_fail("old code cannot be patched: %s", strerror(errno));
}

void tecs_os_redirect(void *function, const void *replacement)
{
    char *code = (char *)function - sizeof jump - sizeof replacement;
    memcpy(code, jump, sizeof jump);
    memcpy(code + sizeof jump, &replacement, sizeof replacement);
    memcpy(function, step_back, sizeof step_back);
    __builtin___clear_cache(code, (char *)function + sizeof step_back);
}

// ---- Faults ----

typedef struct guard {
    sigjmp_buf escape;
    tecs_fault *fault;
    volatile sig_atomic_t tripped;
} guard;

static _Thread_local guard *innermost __attribute__((tls_model("initial-exec")));

static void name_cause(tecs_fault *fault, const siginfo_t *info, const mcontext_t *machine)
{
    uintptr_t address = (uintptr_t)info->si_addr, stack = (uintptr_t)STACK_POINTER(machine);
    const char *cause = info->si_signo == SIGABRT        ? "abort"
                        : info->si_signo == SIGFPE       ? "division by zero"
                        : info->si_signo == SIGILL       ? "illegal instruction"
                        : info->si_signo == SIGTRAP      ? "trap"
                        : info->si_signo == SIGBUS       ? "bus error"
                        : address + 4096 - stack < 65536 ? "stack overflow"
                                                         : NULL;
    if (cause)
        snprintf(fault->cause, sizeof fault->cause, "%s", cause);
    else
        snprintf(fault->cause, sizeof fault->cause, "segmentation fault at address 0x%zx", (size_t)address);
}

static void trace(tecs_fault *fault, const siginfo_t *info, mcontext_t *machine)
{
    if (info->si_signo == SIGSEGV && (uintptr_t)info->si_addr == (uintptr_t)PROGRAM_COUNTER(machine))
        undo_call(machine); // through a bad pointer, where the unwinder would find no code
    void *frames[sizeof fault->frames / sizeof(void *)];
    void *faulting = (void *)PROGRAM_COUNTER(machine); // NOLINT(performance-no-int-to-ptr)
    fault->frames[0] = faulting;
    fault->frame_count = 1; // all that is known if the stack is too damaged to walk

    int count = backtrace(frames, sizeof frames / sizeof *frames), first = 0;
    while (first < count && frames[first] != faulting)
        first++;
    while (++first < count)
        fault->frames[fault->frame_count++] = frames[first];
}

static void on_fault(int number, siginfo_t *info, void *context)
{
    bool sent_by_another = info->si_code <= 0 && info->si_pid != getpid();
    if (!innermost || sent_by_another) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    if (!innermost->tripped) {
        innermost->tripped = true;
        alarm(10);
        mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
        name_cause(innermost->fault, info, machine);
        trace(innermost->fault, info, machine);
    }
    siglongjmp(innermost->escape, 1);
}

// A fault in a job is kept here, until the thread that ran the jobs takes it for its own.
static tecs_fault job_fault;
static atomic_bool has_job_fault;

static bool protect_jobs(void (*share)(void *user), void *user)
{
    char stack[1 << 16]; // for the handler on a worker, above whatever may overflow
    bool is_worker = !innermost;
    if (is_worker)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    tecs_fault fault;
    bool survived = tecs_os_guard(share, user, &fault);
    if (is_worker)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    if (!survived && !atomic_exchange(&has_job_fault, true))
        job_fault = fault;
    return survived;
}

static void rethrow_job_fault(void)
{
    if (!innermost)
        abort();
    *innermost->fault = job_fault;
    innermost->tripped = true;
    has_job_fault = false;
    siglongjmp(innermost->escape, 1);
}

static void catch_faults(void)
{
    static char stack[1 << 18]; // the handler's own, since the usual one may be what overflowed
    static bool caught;
    if (caught)
        return;
    caught = true;
    backtrace(&(void *){0}, 1); // the first call loads the unwinder, which a handler must not do
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (const int *number = (const int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, 0}; *number; number++)
        sigaction(*number, &action, NULL);
    static const tecs_job_guard for_jobs = {protect_jobs, rethrow_job_fault};
    tecs_jobs_set_guard(&for_jobs);
}

bool tecs_os_guard(void (*call)(void *user), void *user, tecs_fault *fault)
{
    catch_faults();
    guard own = {.fault = fault}, *outer = innermost;
    if (!sigsetjmp(own.escape, 0)) {
        innermost = &own;
        call(user);
    }
    innermost = outer;
    return !own.tripped;
}

void tecs_os_recovered(void)
{
    alarm(0);
}

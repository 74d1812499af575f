#include "clang/watchdog.h"

#include "support/text.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { PARSE_SECONDS = 300 };

static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGABRT, SIGTRAP, SIGFPE, SIGALRM};
static struct sigaction previous_actions[COUNT_OF(signals)];
static stack_t previous_stack;
static const char *crashed;
static const char *timed_out;

static void give_up(int signal_number)
{
    const char *message = signal_number == SIGALRM ? timed_out : crashed;
    const ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written;
    _exit(1);
}

void start_watchdog(const char *input)
{
    static char stack[1 << 16];
    crashed =
        format("%s: error: libclang crashed or ran out of memory while reading this file\n", input);
    timed_out = format("%s: error: parsing passed the limit of %d seconds\n", input, PARSE_SECONDS);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, &previous_stack);
    const struct sigaction action = {.sa_handler = give_up, .sa_flags = SA_ONSTACK};
    for (size_t n = 0; n < COUNT_OF(signals); n++)
        sigaction(signals[n], &action, &previous_actions[n]);
    alarm(PARSE_SECONDS);
}

void stop_watchdog(void)
{
    alarm(0);
    for (size_t n = 0; n < COUNT_OF(signals); n++)
        sigaction(signals[n], &previous_actions[n], NULL);
    sigaltstack(&previous_stack, NULL);
}

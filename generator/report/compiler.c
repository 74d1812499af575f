/* Builds the compiler's command from a table of vendors and the user's flags, and runs it without a
 * shell. */
#include "report/compiler.h"

#include "config.h"
#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_QUOTED_BYTES = 4000 };

typedef struct {
    const char *program, *variable, *configured;
    const char *architecture_flag;
    const char *flags; /* the .pc file's flags for device code, and those that turn on the log */
    Usages (*read_log)(Text log);
} Vendor;

static const Vendor vendors[BACKEND_COUNT] = {
    [BACKEND_CUDA] = {.program = "nvcc",
                      .variable = "NVCC",
                      .configured = KGEN_CUDA_PATH "/bin/nvcc",
                      .architecture_flag = "-arch=",
                      .flags = "-cubin -Xptxas=-v --expt-relaxed-constexpr "
                               "-forward-unknown-to-host-compiler",
                      .read_log = read_ptxas_log},
    [BACKEND_HIP] = {.program = "hipcc",
                     .variable = "HIPCC",
                     .configured = KGEN_ROCM_PATH "/bin/hipcc",
                     .architecture_flag = "--offload-arch=",
                     .flags = "-S -O3 --cuda-device-only -fno-caret-diagnostics "
                              "-Wno-unused-command-line-argument "
                              "-Rpass-analysis=kernel-resource-usage",
                     .read_log = read_amdgpu_log}};

CompilerSettings compiler_settings(const Options *options)
{
    static const char cap[] = "-maxrregcount";
    CompilerSettings settings = {0};
    if (options->backend->id != BACKEND_CUDA)
        return settings;
    EACH(flag, options->compiler.flags) {
        const char *text = flag->value ? format("%s=%s", flag->name, flag->value) : flag->name;
        const char *at = strstr(text, cap);
        if (at && at[strlen(cap)])
            settings.most_registers = (short)strtol(at + sizeof cap, NULL, 10);
        settings.is_relocatable |=
            is_one_of(text, "-rdc=true --relocatable-device-code=true -dc --device-c");
    }
    return settings;
}

static const char *program_of(const Backend *backend)
{
    const Vendor *vendor = &vendors[backend->id];
    const char *named = getenv(vendor->variable);
    if (named && *named)
        return named;
    return access(vendor->configured, X_OK) == 0 ? vendor->configured : vendor->program;
}

/* The user's flags, less those that choose targets and outputs or that the workspace has. */
static void add_users_flags(Strings *command, const Options *options)
{
    static const char dropped[] =
        "-o -x -MF -MT -arch -code -gencode --generate-code --gpu-architecture --gpu-code "
        "--offload-arch -rdc --relocatable-device-code -c -dc --device-c -MD -MMD -MP -fgpu-rdc "
        "-std -fpack-struct";
    EACH(flag, options->compiler.flags) {
        if (flag->is_wrapped || is_macro_flag(*flag) || is_path_flag(*flag) ||
            is_one_of(slice(flag->name, strcspn(flag->name, "=")), dropped))
            continue;
        PUSH(*command, flag->name);
        if (flag->value)
            PUSH(*command, flag->value);
    }
    if (compiler_settings(options).is_relocatable)
        PUSH(*command, "-rdc=true");
}

static Strings command_for(const Workspace *workspace, const char *architecture,
                           const Options *options)
{
    const Vendor *vendor = &vendors[options->backend->id];
    Strings command = {0};
    PUSH(command, program_of(options->backend));
    PUSH(command, format("%s%s", vendor->architecture_flag, architecture));
    char *rest = format("%s", vendor->flags);
    for (const char *flag; (flag = strsep(&rest, " "));)
        PUSH(command, flag);
    EACH(flag, workspace->flags)
        PUSH(command, *flag);
    add_users_flags(&command, options);
    PUSH(command, workspace->source);
    PUSH(command, "-o");
    PUSH(command, format("%s/kernels.o", workspace->folder));
    return command;
}

/* Returns an errno, or 0 and the status of its end. Both of its streams go to the log. */
static int run(Strings command, const char *log, int *status)
{
    PUSH(command, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, command.items[0], &actions, NULL,
                                     (char *const *)command.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure ? failure : waitpid(child, status, 0) < 0 ? errno : 0;
}

static void report_failure(const char *program, const char *architecture, int status, Text log)
{
    if (WIFSIGNALED(status))
        error_at(NOWHERE, "'%s' was killed while compiling for %s: %s", program, architecture,
                 strsignal(WTERMSIG(status)));
    else
        error_at(NOWHERE, "'%s' failed for %s, with status %d", program, architecture,
                 WEXITSTATUS(status));
    while (log.length && log.bytes[log.length - 1] == '\n')
        log.length--;
    if (log.length)
        note_at(NOWHERE, "it said:\n%s",
                slice(log.bytes, log.length < MOST_QUOTED_BYTES ? log.length : MOST_QUOTED_BYTES));
}

bool compile_for_usages(const Workspace *workspace, const char *architecture,
                        const Options *options, Usages *usages)
{
    const Vendor *vendor = &vendors[options->backend->id];
    const Strings command = command_for(workspace, architecture, options);
    const char *program = command.items[0];
    const char *log_path = format("%s/log", workspace->folder);
    int status = 0;
    /* What the compiler forgets to remove then goes with the workspace. */
    setenv("TMPDIR", workspace->folder, 1);
    const int failure = run(command, log_path, &status);
    Text log = {0};
    if (failure) {
        error_at(NOWHERE, "cannot run '%s': %s", program, strerror(failure));
        note_at(NOWHERE, "the figures come from %s; install it, or set %s to its path",
                vendor->program, vendor->variable);
    } else if (!read_file(log_path, &log)) {
        error_at(NOWHERE, "cannot read what '%s' printed: %s", program, read_failure());
    } else if (status != 0) {
        report_failure(program, architecture, status, log);
    } else {
        *usages = vendor->read_log(log);
        return true;
    }
    return false;
}

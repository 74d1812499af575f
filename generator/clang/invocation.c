/* INPUT is parsed as CUDA or HIP, with every function forced to be __host__ __device__. So a
 * function needs no mark to be called, and the marks that the user did write stay visible. Without
 * a toolkit, this is a host pass over the cpu backend's headers, which declare all of CUDA's
 * names. */
#include "clang/invocation.h"

#include "config.h"
#include "support/embedded.h"
#include "support/files.h"
#include "clang/preludes.h"
#include "clang/user_macros.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool is_toolkit_header(const char *name)
{
    return is_one_of(name, "cuda.h cuda_runtime.h cuda_runtime_api.h cuda_fp* cuda_bf16.h "
                           "cuda_pipeline* cuda_awbarrier* cuda_profiler_api.h cuda_occupancy.h "
                           "cuda/* cooperative_groups* cub/* thrust/* nv/* nvtx3/* curand* cublas* "
                           "cufft* cusparse* cusolver* cuComplex.h mma.h math_constants.h "
                           "device_launch_parameters.h device_functions.h vector_types.h "
                           "vector_functions.h driver_types.h hip/* hipcub/* rocprim/* hiprand*");
}

static void add_words(Strings *flags, const char *words)
{
    char *rest = format("%s", words);
    for (const char *word; (word = strsep(&rest, " "));)
        PUSH(*flags, word);
}

static void add_system_folder(Strings *flags, const char *folder)
{
    PUSH(*flags, "-isystem");
    PUSH(*flags, folder);
}

static void add_toolkit_flags(Strings *flags, const Backend *backend)
{
    const char *folder = toolkit_folder(backend);
    /* Naming /usr/include as a system folder would put it ahead of the C++ library. */
    if (!equal(path_resolved(folder), "/usr"))
        add_system_folder(flags, format("%s/include", folder));
    const Toolkit *toolkit = &backend->toolkit;
    add_words(flags, toolkit->parse_flags);
    PUSH(*flags, format("%s%s", toolkit->path_flag, folder));
    for (const char *const *own = backend->compat_folders; *own; own++)
        PUSH(*flags, format("-idirafter" BUILT_IN_FOLDER "%s", *own));
    if (toolkit->more_headers)
        add_system_folder(flags, format("%s/%s", folder, toolkit->more_headers));
}

/* Before version 17, libclang knows C++23 only as 2b, and nothing later. */
static const char *with_known_standard(const char *flag)
{
    const bool is_later = starts_with(flag, "-std=") && strchr(flag, '+') &&
                          is_one_of(strchr(flag, '+'), "++23 ++26 ++2c");
    return is_later && KGEN_LIBCLANG_MAJOR < 17 ? format("%sb", slice(flag, strlen(flag) - 1))
                                                : flag;
}

/* The parse as C reports only the errors that would also make the host's compiler fail or guess. */
static Strings flags_for_c(const Options *options, const char *resources)
{
    static const char *const years[] = {
        [C89] = "89", [C99] = "99", [C11] = "11", [C17] = "17", [C23] = "2x"};
    const CompilerArguments *compiler = &options->compiler;
    Strings flags = {0};
    add_words(&flags, "-x c -ferror-limit=0 -Wno-everything -Wunknown-pragmas "
                      "-Werror=implicit-function-declaration -Werror=int-conversion "
                      "-Werror=gnu-folding-constant -I " BUILT_IN_FOLDER "include "
                      "-imacros " BUILT_IN_FOLDER "prelude/marks_in_c.h");
    PUSH(flags,
         format("-std=%s%s", compiler->is_strict_c ? "c" : "gnu", years[compiler->c_standard]));
    PUSH(flags, format("-resource-dir=%s", resources));
    PUSH(flags, format("-D%s=1", options->backend->macro));
    if (compiler->has_openmp)
        PUSH(flags, "-D_OPENMP=201511");
    EACH(flag, options->parse_flags)
        if (!is_one_of(*flag,
                       "-std=* -stdlib=* -fchar8_t -fno-char8_t -fno-operator-names -nostdinc++"))
            PUSH(flags, *flag);
    add_words(&flags,
              "-idirafter " BUILT_IN_FOLDER "generated -idirafter " BUILT_IN_FOLDER "prelude/host");
    return flags;
}

static Strings flags_for(const Unit *unit, const char *resources)
{
    const Options *options = unit->options;
    if (unit->prelude == PRELUDE_C)
        return flags_for_c(options, resources);
    Strings flags = {0};
    add_words(&flags, "-std=c++17 -ferror-limit=0 -Wno-everything -Wunknown-pragmas "
                      "-Xclang -fcuda-allow-variadic-functions");
    if (is_c_input(unit))
        PUSH(flags, "-Wreturn-type");
    PUSH(flags, format("-resource-dir=%s", resources));
    PUSH(flags, format("-D%s=1", options->backend->macro));
    /* Suggestions are slow, and only the fullest prelude's errors are shown. clang also goes on
     * as if it had been right, and would take one built-in for another. */
    if (fuller_prelude(unit) == unit->prelude && !unit->tried_guesses.count)
        PUSH(flags, "-fspell-checking");
    /* Ahead of the user's folders, which may hold an installed copy of another version. */
    add_words(&flags, "-I " BUILT_IN_FOLDER "include -include " BUILT_IN_FOLDER "prelude.h");
    /* This comes before every -include, clang's own wrapper of the toolkit among them. */
    add_words(&flags, "-imacros " BUILT_IN_FOLDER "hide.h");
    if (unit->complex.replaces_library)
        add_words(&flags, "-I " BUILT_IN_FOLDER "prelude/complex");
    if (unit->prelude == PRELUDE_TOOLKIT) {
        add_toolkit_flags(&flags, options->backend);
    } else {
        add_words(&flags, "-x cuda --cuda-host-only -nocudainc -nocudalib -nobuiltininc "
                          "--cuda-path=" BUILT_IN_FOLDER " -DKGEN_PARSE "
                          "-I " BUILT_IN_FOLDER "include/kgen/cpu/compat");
        add_system_folder(&flags, format("%s/include", resources));
    }
    for (size_t n = 0; n < options->parse_flags.count; n++) {
        if (renames_compiler(options->parse_flags, n))
            n++;
        else
            PUSH(flags, with_known_standard(options->parse_flags.items[n]));
    }
    add_words(&flags,
              "-idirafter " BUILT_IN_FOLDER "generated -idirafter " BUILT_IN_FOLDER "prelude/host");
    return flags;
}

enum CXErrorCode invoke_libclang(const Unit *unit, Text input, CXTranslationUnit *tu)
{
    const char *prelude = unit->prelude == PRELUDE_C ? "" : prelude_text(unit);
    LIST(struct CXUnsavedFile) files = {0};
    PUSH(files, {unit->source.path, text_string(&input), input.length});
    PUSH(files, {BUILT_IN_FOLDER "prelude.h", prelude, strlen(prelude)});
    const char *hiding = hiding_text(unit->options);
    PUSH(files, {BUILT_IN_FOLDER "hide.h", hiding, strlen(hiding)});
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (!starts_with(file->name, "templates/"))
            PUSH(files, {format(BUILT_IN_FOLDER "%s", file->name), file->text, file->size});
    EACH(user, unit->headers.all)
        if ((*user)->is_changed)
            PUSH(files, {(*user)->source.path, (*user)->source.text, (*user)->source.length});
    /* INPUT may include its own generated header, which is missing or stale. */
    const char *header = unit->options->header;
    const char *stand_in = "#include <kgen.h>\n";
    PUSH(files,
         {format(BUILT_IN_FOLDER "generated/%s", path_name(header)), stand_in, strlen(stand_in)});
    if (!same_file(header, unit->source.path))
        PUSH(files, {header, stand_in, strlen(stand_in)});
    /* A Python module is built apart, so the header of a program's build may be found first. */
    const char *const others[] = {format("%s%s", path_folder(unit->source.path), path_name(header)),
                                  path_name(header)};
    for (size_t n = 0; unit->options->python && n < COUNT_OF(others); n++)
        if (access(others[n], F_OK) == 0 && !same_file(others[n], unit->source.path))
            PUSH(files, {others[n], stand_in, strlen(stand_in)});

    const char *resources = getenv("KGEN_CLANG_RESOURCE_DIR");
    const Strings flags = flags_for(unit, resources ? resources : KGEN_CLANG_RESOURCE_DIR);
    /* The watchdog takes over from libclang's recovery, and can only guard this thread. */
    setenv("LIBCLANG_NOTHREADS", "1", 1);
    clang_toggleCrashRecovery(false);
    return clang_parseTranslationUnit2(
        unit->index, unit->source.path, flags.items, (int)flags.count, files.items,
        (unsigned)files.count,
        CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing, tu);
}

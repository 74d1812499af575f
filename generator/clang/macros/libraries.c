#include "clang/macros/libraries.h"

#include "support/files.h"
#include "clang/invocation.h"

#include <unistd.h>

static bool is_standard_or_toolkit(const char *folder)
{
    static const char *const landmarks[] = {
        "stddef.h",         "stdio.h",        "cstddef",          "sys/cdefs.h",
        "bits/c++config.h", "cuda_runtime.h", "hip/hip_runtime.h"};
    for (size_t n = 0; n < COUNT_OF(landmarks); n++)
        if (access(format("%s/%s", folder, landmarks[n]), F_OK) == 0)
            return true;
    return false;
}

static Strings users_folders(Strings flags)
{
    Strings folders = {0};
    for (size_t n = 0; n + 1 < flags.count; n++) {
        const char *folder = flags.items[n + 1];
        if (is_one_of(flags.items[n], "-isystem -idirafter") && !is_standard_or_toolkit(folder))
            PUSH(folders, format("%s/", path_resolved(folder)));
    }
    return folders;
}

static bool is_in_any(Strings folders, const Include *include)
{
    EACH(folder, folders)
        if (same_file(format("%s%s", *folder, include->name), include->path))
            return true;
    return false;
}

Map find_users_libraries(const Unit *unit)
{
    Map found = {0};
    const Strings folders = users_folders(unit->options->parse_flags);
    /* The prelude may have read a header, and all that it includes, before the user names it. */
    for (size_t known = SIZE_MAX; folders.count && known != found.count;) {
        known = found.count;
        EACH(include, unit->parsed.includes) {
            if (!include->file || !include->is_system || map_get(&found, include->path) ||
                is_toolkit_header(include->name) || starts_with(include->name, "kgen/") ||
                is_embedded_file(include->file))
                continue;
            const char *outer = path_of(include->from);
            const bool is_inner = map_get(&found, outer);
            if ((is_inner || include->is_written_by_user) &&
                (is_in_any(folders, include) ||
                 (is_inner &&
                  same_file(format("%s%s", path_folder(outer), include->name), include->path))))
                map_put(&found, include->path, include);
        }
    }
    return found;
}

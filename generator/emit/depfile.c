#include "emit/depfile.h"

#include "support/map.h"
#include "support/template.h"

#include <string.h>

/* A path, escaped as gcc does it, which make and ninja both read. In a target, % is escaped too,
 * because it would make a pattern. */
static const char *for_make(const char *path, bool is_target)
{
    if (strpbrk(path, "\n\r"))
        error_at(NOWHERE, "a depfile cannot name '%s', which holds a line end; rename it",
                 c_escaped(path));
    Text text = {0};
    for (const char *at = path; *at; at++) {
        const char *after_backslashes = at + strspn(at, "\\");
        if (strchr(is_target ? " \t#:%" : " \t#:", *after_backslashes))
            text_put(&text, "\\");
        else if (*at == '$')
            text_put(&text, "$");
        text_add(&text, at, 1);
    }
    return text_string(&text);
}

const char *render_depfile(const Module *module, const Options *options)
{
    Strings targets = options->depfile.targets;
    if (!targets.count) {
        PUSH(targets, for_make(options->source, true));
        PUSH(targets, for_make(options->header, true));
    }
    Map listed = {0};
    Strings others = {0};
    Strings phony_targets = {0};
    LIST(Dependency) dependencies = {0};
    EACH(dependency, module->dependencies)
        PUSH(dependencies, *dependency);
    /* A pipe, as in @<(command), is gone after this run. */
    EACH(path, options->flag_files)
        if (!is_one_of(*path, "/dev/* /proc/*") || starts_with(*path, "/dev/shm/"))
            PUSH(dependencies, {.path = *path});
    EACH(dependency, dependencies) {
        if ((options->depfile.lists_system_headers || !dependency->is_system) &&
            !map_get(&listed, dependency->path)) {
            PUSH(others, for_make(dependency->path, false));
            if (options->depfile.has_phony_targets)
                PUSH(phony_targets, for_make(dependency->path, true));
        }
        map_put(&listed, dependency->path, dependency);
    }
    json_t *data = new_data();
    set_strings(data, "targets", targets);
    set_text(data, "input", for_make(options->input, false));
    set_strings(data, "others", others);
    set_strings(data, "phony_targets", phony_targets);
    return render("depfile", data);
}

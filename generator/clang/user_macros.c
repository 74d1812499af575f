/* A user may define any name that is not reserved, such as N or size. So macros that exist before
 * INPUT starts are put aside while kgen's headers are read, in the parse and in the generated
 * source alike, and all of the user's macros end where INPUT does. This file lists both kinds. */
#include "clang/user_macros.h"

#include "flags/macros.h"
#include "support/template.h"

static void add_once(Strings *names, Map *seen, const char *name)
{
    if (!map_get(seen, name))
        PUSH(*names, name);
    map_put(seen, name, seen);
}

Strings macros_of_flags(const Options *options)
{
    const Strings flags = options->parse_flags;
    Strings names = {0};
    Map seen = {0};
    for (size_t n = 1; n < flags.count; n++)
        if (equal(flags.items[n - 1], "-D") && !is_header_setting(macro_name_of(flags.items[n])))
            add_once(&names, &seen, macro_name_of(flags.items[n]));
    return names;
}

const char *hiding_text(const Options *options)
{
    json_t *data = new_data();
    set_strings(data, "hidden_macros", macros_of_flags(options));
    return render("hide_macros", data);
}

/* INPUT, and the headers that it is the first to include. */
static Map files_from_input(const Unit *unit)
{
    Map all = {0};
    Map later = {0};
    map_put(&later, path_of(unit->parsed.input), (void *)unit);
    EACH(include, unit->parsed.includes) {
        if (!include->is_written_by_user || map_get(&all, include->path))
            continue;
        map_put(&all, include->path, include);
        if (include->from && map_get(&later, path_of(include->from)))
            map_put(&later, include->path, include);
    }
    return later;
}

void list_user_macros(const Unit *unit, Module *module)
{
    const Map later = files_from_input(unit);
    Map seen = {0};
    Map seen_early = {0};
    EACH(macro, unit->parsed.macro_definitions) {
        const char *name = name_of(*macro);
        if (!is_one_of(name, "__* KGEN_*"))
            add_once(&module->macros, &seen, name);
        if (!is_header_setting(name) && !map_get(&later, path_of(file_of_cursor(*macro))))
            add_once(&module->early_macros, &seen_early, name);
    }
}

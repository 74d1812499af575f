/* nvcc and hipcc hand their arguments to a shell, so no path or macro of the user's goes to them as
 * it stands: folders are reached through links with plain names, and the rest through a header. */
#include "report/workspace.h"

#include "emit/module_data.h"
#include "support/embedded.h"
#include "support/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 16 };

static const char with_value[] = "-I -D -U -include -isystem -iquote -idirafter -imacros";

static const char *inside(const Workspace *workspace, const char *name)
{
    return format("%s/%s", workspace->folder, name);
}

static void add_file(const Workspace *workspace, const char *name, const char *text)
{
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));)
        (void)mkdir(inside(workspace, slice(name, (size_t)(slash - name))), S_IRWXU);
    FILE *file = fopen(inside(workspace, name), "w");
    const bool is_written = file && fputs(text, file) >= 0;
    if ((file && fclose(file) != 0) || !is_written)
        error_at(NOWHERE, "cannot write a temporary file in '%s': %s",
                 path_folder(workspace->folder), strerror(errno));
}

static const char *add_link(const Workspace *workspace, const char *name, const char *target)
{
    if (symlink(path_resolved(target), inside(workspace, name)) != 0)
        error_at(NOWHERE, "cannot make a link in '%s': %s", path_folder(workspace->folder),
                 strerror(errno));
    return inside(workspace, name);
}

static const char *folder_of(const char *path)
{
    return format("%s.", path_folder(path));
}

/* The source names headers from the folder where it is going to be written. */
static void add_generated_files(Workspace *workspace, const Module *module, Plans plans,
                                const Options *options)
{
    const char *own_header = path_between(options->source, options->header);
    const char *header = format("include/%s", path_name(options->header));
    Module moved = *module;
    moved.edits.items = NULL;
    moved.edits.count = 0;
    EACH(original, module->edits) {
        Edit edit = *original;
        if (edit.kind == EDIT_INCLUDE_PATH)
            edit.text = equal(edit.text, own_header) ? header : format("kgen-source/%s", edit.text);
        PUSH(moved.edits, edit);
    }
    const json_t *data = module_data(&moved, plans, options);
    const char *source = format("kernels%s", options->backend->extension);
    add_file(workspace, source, render("source", data));
    add_file(workspace, header, render("header", data));
    add_link(workspace, "kgen-source", folder_of(options->source));
    workspace->source = inside(workspace, source);

    /* The header's own includes are relative to its future folder too. */
    PUSH(workspace->flags,
         format("-idirafter%s", add_link(workspace, "kgen-header", folder_of(options->header))));
}

static bool is_plain(const char *text)
{
    return !text[strspn(text,
                        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_=.+-")];
}

static void add_flag(Workspace *workspace, const char *flag, const char *value, const char *link,
                     json_t *preamble)
{
    if (is_one_of(flag, "-D -U") && is_plain(value)) {
        PUSH(workspace->flags, format("%s%s", flag, value));
    } else if (equal(flag, "-D")) {
        const size_t name = strcspn(value, "=");
        json_t *line = add_item(preamble, "lines", new_data());
        set_text(line, "macro", slice(value, name));
        set_text(line, "value", value[name] ? value + name + 1 : "1");
    } else if (is_one_of(flag, "-include -imacros")) {
        /* One that is not in the current folder is left to the search path. */
        add_link(workspace, link, folder_of(value));
        set_text(add_item(preamble, "lines", new_data()), "header",
                 access(value, F_OK) == 0 ? format("%s/%s", link, path_name(value)) : value);
    } else if (is_one_of(flag, "-iquote -idirafter")) {
        /* nvcc passes these on only as one word. */
        PUSH(workspace->flags, format("%s%s", flag, add_link(workspace, link, value)));
    } else if (!equal(flag, "-U")) {
        PUSH(workspace->flags, flag);
        PUSH(workspace->flags, add_link(workspace, link, value));
    }
}

static void add_parse_flags(Workspace *workspace, Strings flags)
{
    json_t *preamble = new_data();
    const char *standard = "-std=c++17";
    for (size_t n = 0; n < flags.count; n++) {
        const char *flag = flags.items[n];
        if (is_one_of(flag, with_value)) {
            n++;
            add_flag(workspace, flag, flags.items[n], format("kgen-path%zu", n), preamble);
        } else if (starts_with(flag, "-std=")) {
            standard = format("-std=c%s", strchr(flag, '+'));
        }
    }
    add_file(workspace, "flags.h", render("flags", preamble));
    PUSH(workspace->flags, standard);
    PUSH(workspace->flags, "-include");
    PUSH(workspace->flags, inside(workspace, "flags.h"));
}

bool open_workspace(const Module *module, Plans plans, const Options *options, Workspace *workspace)
{
    const size_t mark = diagnostics_mark();
    const char *named = getenv("TMPDIR");
    const char *parent = named && *named ? named : "/tmp";
    *workspace = (Workspace){.folder = mkdtemp(format("%s/kgen-XXXXXX", parent))};
    if (!workspace->folder) {
        error_at(NOWHERE, "cannot make a temporary folder in '%s': %s", parent, strerror(errno));
        return false;
    }
    for (const EmbeddedFile *file = embedded_files; file->name && !has_errors_since(mark); file++)
        if (starts_with(file->name, "include/"))
            add_file(workspace, file->name, file->text);
    PUSH(workspace->flags, "-I");
    PUSH(workspace->flags, inside(workspace, "include"));
    for (const char *const *folder = options->backend->compat_folders; *folder; folder++)
        PUSH(workspace->flags, format("-idirafter%s", inside(workspace, *folder)));
    add_parse_flags(workspace, options->parse_flags);
    add_generated_files(workspace, module, plans, options);
    return !has_errors_since(mark);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    (void)remove(path);
    return 0;
}

void close_workspace(const Workspace *workspace)
{
    /* FTW_PHYS: the links are removed, and never what they lead to. */
    if (workspace->folder)
        (void)nftw(workspace->folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

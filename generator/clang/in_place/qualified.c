#include "clang/in_place/qualified.h"

#include "clang/prepare/items.h"

bool can_respell(const HostFunction *function, const Node *name)
{
    return is_written_out(function->files, clang_getCursorLocation(name->cursor));
}

static bool is_parameter(const Nest *nest, const char *name)
{
    EACH(capture, nest->captures)
        if (equal(capture->parameter, name))
            return true;
    return false;
}

void name_qualified(const HostFunction *function, const Nest *nest, Capture *capture,
                    const Node *name)
{
    const UserFile *input = function->files->all.items;
    capture->outer.name = code_on_one_line(input, whole_span(input, name->cursor));
    const char *parameter = new_name(function->files, join(words_of(capture->outer.name), "_"));
    while (is_parameter(nest, parameter))
        parameter = new_name(function->files, format("%s_", parameter));
    capture->parameter = parameter;
}

bool is_respelled(const HostFunction *function, const Capture *capture, const Node *name)
{
    return !equal(capture->parameter, capture->outer.name) && can_respell(function, name);
}

void respell(const HostFunction *function, const Capture *capture, const Node *name)
{
    UserFile *input = function->files->all.items;
    if (is_respelled(function, capture, name))
        splice(&input->splices, whole_span(input, name->cursor), capture->parameter);
}

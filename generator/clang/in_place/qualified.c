#include "clang/in_place/qualified.h"

#include "clang/in_place/uses.h"
#include "clang/prepare/declarators.h"
#include "clang/prepare/items.h"

void pass_qualified(const HostFunction *function, Nest *nest, const Node *name)
{
    UserFile *input = function->files->all.items;
    if (!is_written_out(function->files, clang_getCursorLocation(name->cursor)))
        return;
    const Span span = whole_span(input, name->cursor);
    const char *written = code_on_one_line(input, span);
    const char *parameter = new_name(function->files, join(words_of(written), "_"));
    bool is_passed = false;
    EACH(derived, nest->derived) {
        is_passed |= equal(derived->value, written);
        if (!is_passed && equal(derived->name, parameter))
            parameter = new_name(function->files, format("%s_", parameter));
    }
    const CXType type = value_type_of(variable_named(name));
    if (!is_passed)
        PUSH(nest->derived, {.name = parameter,
                             .type = format("__typeof__(%s) ", is_pointer_like(type)
                                                                   ? pointer_declared_as(type, "")
                                                                   : declared_as(type, "")),
                             .value = written});
    if (!is_array(type))
        watch(nest, written, type);
    splice(&input->splices, span, parameter);
}

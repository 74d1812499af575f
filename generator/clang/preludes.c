#include "clang/preludes.h"

#include "support/template.h"
#include "clang/c/conversions.h"
#include "clang/includes.h"
#include "clang/invocation.h"
#include "clang/primitives.h"
#include "clang/targets.h"
#include "clang/user_macros.h"

#include <kgen/architectures.h>
#include <string.h>

/* Whether the text has only these directives. It then cannot test what is defined, so it is sure to
 * fail with the bare prelude if it needs more. Any other # makes this false, even in a comment. */
static bool has_plain_directives(const char *text)
{
    static const char *const plain[] = {"pragma",
                                        "define",
                                        "include <kgen.h>",
                                        "include <stdbool.h>",
                                        "include <stddef.h>",
                                        "include <stdint.h>",
                                        "line"};
    for (const char *at = text; (at = strchr(at, '#'));) {
        at += 1 + strspn(at + 1, " \t");
        bool is_plain = false;
        for (size_t n = 0; n < COUNT_OF(plain); n++)
            is_plain |= starts_with(at, plain[n]);
        if (!is_plain)
            return false;
    }
    return !strstr(text, "%:");
}

Prelude first_prelude(const Unit *unit)
{
    EACH(flag, unit->options->parse_flags)
        if (is_one_of(*flag, "-include* --include* -imacros*"))
            return PRELUDE_LIGHT;
    return has_plain_directives(unit->source.text) ? PRELUDE_BARE : PRELUDE_LIGHT;
}

Prelude fuller_prelude(const Unit *unit)
{
    if (unit->prelude == PRELUDE_BARE)
        return PRELUDE_LIGHT;
    return toolkit_folder(unit->options->backend) ? PRELUDE_TOOLKIT : PRELUDE_WHOLE;
}

bool prefers_toolkit(const Unit *unit)
{
    if (unit->prelude == PRELUDE_TOOLKIT || fuller_prelude(unit) != PRELUDE_TOOLKIT)
        return false;
    const Strings headers = system_includes(unit);
    EACH(name, headers)
        if (is_toolkit_header(*name) &&
            !is_one_of(*name, "cuda.h cuda_runtime.h device_launch_parameters.h hip/hip_runtime.h"))
            return true;
    const Strings texts = users_texts(unit);
    return any_contains(texts, "CUDA_VERSION") || any_contains(texts, "CUDART_VERSION") ||
           any_contains(texts, "__CUDACC_VER") || any_contains(texts, "HIP_VERSION");
}

/* The device's headers may hold a better overload than the user's. */
static bool overloads_vendors_function(const Unit *unit)
{
    EACH(function, unit->parsed.functions) {
        const char *name = name_of(*function);
        if (is_standard_function(name) || effects_of_primitive(name) ||
            is_one_of(name, "min max __*"))
            return true;
    }
    return false;
}

bool may_hide_code(const Unit *unit, CompilerErrors errors, Cursors kernel_code)
{
    if (fuller_prelude(unit) == unit->prelude)
        return false;
    if (unit->prelude == PRELUDE_BARE && overloads_vendors_function(unit))
        return true;
    EACH(function, kernel_code) {
        const CompilerErrors inside = errors_within(errors, unit, *function);
        EACH(error, inside)
            if (error->kind == ERROR_HOST_DEVICE)
                return true;
    }
    return false;
}

bool renames_compiler(Strings flags, size_t index)
{
    return index + 1 < flags.count && is_one_of(flags.items[index], "-D -U") &&
           is_one_of(flags.items[index + 1], "__clang* __llvm__* __GNUC* __GNUG__*");
}

static void add_compiler_macros(json_t *data, Strings flags)
{
    for (size_t n = 0; n < flags.count; n++) {
        if (!renames_compiler(flags, n))
            continue;
        const char *flag = flags.items[n + 1];
        const size_t length = strcspn(flag, "=");
        json_t *macro = add_item(data, "compiler_macros", new_data());
        set_text(macro, "macro", slice(flag, length));
        if (equal(flags.items[n], "-D"))
            set_text(macro, "value", flag[length] ? format("%s ", flag + length + 1) : "1");
    }
}

const char *prelude_text(const Unit *unit)
{
    static const char *const names[] = {[PRELUDE_BARE] = "bare",
                                        [PRELUDE_LIGHT] = "light",
                                        [PRELUDE_WHOLE] = "whole",
                                        [PRELUDE_TOOLKIT] = "toolkit"};
    json_t *data = new_data();
    set_flag(data, unit->options->backend->name, true);
    set_flag(data, names[unit->prelude], true);
    set_text(data, "architecture", unit->target.architecture);
    const int sm = kgen_architectures[kgen_architecture_row(unit->target.architecture)].sm;
    set_number(data, "sm", sm);
    set_flag(data, "is_after_sm_80", sm > 80);
    set_number(data, "gfx_family", gfx_family(unit->target.architecture));
    set_number(data, "warp_size", unit->target.warp_size);
    set_flag(data, "is_written_for_hip", unit->is_written_for_hip);
    set_strings(data, "guesses", unit->guesses);
    set_strings(data, "early_includes", unit->early_includes);
    set_text(data, "c_support", c_support_text(unit));
    add_compiler_macros(data, unit->options->parse_flags);
    set_strings(data, "hidden_macros", macros_of_flags(unit->options));
    set_flag(data, "has_complex", unit->complex.is_respelled);
    set_flag(data, "complex_is_in_c", unit->complex.is_in_c);
    set_flag(data, "complex_converts_to_real", unit->complex.converts_to_real);
    return render("prelude", data);
}

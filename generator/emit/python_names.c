#include "emit/python_names.h"

#include <ctype.h>
#include <jansson.h>

static const char keywords[] =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield";

/* What runtime/python/support.py and the templates use, besides names with a leading underscore. */
static const char module_names[] =
    "Array BufferError Grid ImportError LaunchError NotImplementedError OSError OverflowError "
    "RuntimeError TypeError ValueError annotations bool bytes complex ctypes dict enumerate float "
    "getattr hasattr int isinstance len list memoryview object operator os range str "
    "struct super sys tuple type typing";

/* A scope's values. */
static char is_reserved, is_claimed;

void reserve_python_name(Map *scope, const char *name)
{
    map_put(scope, name, &is_reserved);
}

static const char *claim(Map *scope, const char *name, const char *reserved)
{
    char *plain = format("%s", name);
    for (char *at = plain; *at; at++)
        *at = *at == '$' ? '_' : *at;
    /* The module's private names do not end in an underscore, and Python's own end in two. */
    if (*plain == '_')
        plain = format(ends_with(plain, "_") ? "%sx_" : "%s_", plain);
    while (is_one_of(plain, keywords) || is_one_of(plain, reserved) ||
           map_get(scope, plain) == &is_claimed || (map_get(scope, plain) && !equal(plain, name)))
        plain = format("%s_", plain);
    map_put(scope, plain, &is_claimed);
    return plain;
}

const char *claim_python_function(Map *scope, const char *name)
{
    return claim(scope, name, module_names);
}

const char *claim_python_parameter(Map *scope, const char *name)
{
    return claim(scope, name, "stream");
}

/* A module is UTF-8, so the bytes of any other text become escapes. */
const char *python_escaped(const char *text, bool is_bytes)
{
    const bool keeps_high_bytes = !is_bytes && json_string(text);
    Text escaped = {0};
    for (const char *at = text; *at; at++) {
        const unsigned char byte = (unsigned char)*at;
        if (byte == '"' || byte == '\\')
            text_put(&escaped, format("\\%c", byte));
        else if (isprint(byte) || (byte > 0x7f && keeps_high_bytes))
            text_add(&escaped, at, 1);
        else
            text_put(&escaped, format("\\x%02x", byte));
    }
    return text_string(&escaped);
}

/* The template engine, on any text: it gives output or a fault, and never both. */
#include "support/template.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Nested loops multiply, which is no fault of the engine's. */
enum { MOST_LOOPS = 10 };

static json_t *sample_data(void)
{
    json_t *data = new_data();
    set_text(data, "name", "one\r\n${name}\xFF\r");
    set_text(data, "input", "");
    set_number(data, "rank", -3);
    set_flag(data, "is_c", true);
    set_strings(data, "targets", (Strings){(const char *[]){"a", "b"}, 2});
    set_text(add_item(data, "kernels", new_data()), "name", "inner");
    add_item(add_item(data, "kernels", new_data()), "variants", new_data());
    return data;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = slice((const char *)data, size);
    if (strlen(text) - strlen(without(text, "${for")) <= MOST_LOOPS * strlen("${for")) {
        const char *fault = NULL;
        const char *output = render_text(text, sample_data(), &fault);
        assert(!output != !fault);
        assert(strstr(text, "${") || equal(output, text));
    }
    arena_reset();
    return 0;
}

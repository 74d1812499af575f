/* Turns an access's offset in bytes back into a subscript, for messages. */
#include "ir/access_text.h"

#include "ir/polynomial_text.h"

#include <inttypes.h>

const char *access_text(const Array *array, const Access *access)
{
    if (!access->has_bounds)
        return format("%s[?]", array->name);
    const int64_t size = array->element_size;
    const int64_t inside = (constant_term(access->offset) % size + size) % size;
    const Polynomial subscript = divided(plus_number(access->offset, -inside), size);
    if (subscript.is_lost)
        return format("byte %s of %s", polynomial_text(access->offset, false), array->name);
    const char *element = format("%s[%s]", array->name, polynomial_text(subscript, false));
    return !inside && access->type.size == size
               ? element
               : format("bytes %" PRId64 " to %" PRId64 " of %s", inside,
                        inside + access->type.size - 1, element);
}

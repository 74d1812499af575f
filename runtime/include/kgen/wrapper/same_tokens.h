/* Compares two lists of tokens while compiling, after their macros are expanded. A generated source
 * checks with it that a -D flag gave the compiler the same text as it gave kgen. */
#ifndef KGEN_WRAPPER_SAME_TOKENS_H
#define KGEN_WRAPPER_SAME_TOKENS_H

namespace kgen
{

constexpr bool same_but_for_spaces(const char *kgen_one, const char *kgen_other)
{
    for (;; kgen_one++, kgen_other++) {
        while (*kgen_one == ' ')
            kgen_one++;
        while (*kgen_other == ' ')
            kgen_other++;
        if (!*kgen_one || *kgen_one != *kgen_other)
            return *kgen_one == *kgen_other;
    }
}

} // namespace kgen

#define KGEN_QUOTED(tokens) #tokens
#define KGEN_SAME_TOKENS(one, other) kgen::same_but_for_spaces(KGEN_QUOTED(one), KGEN_QUOTED(other))

#endif

/* Declares a built-in that libclang does not know; see clang/built_ins.h. The user's macros are in
 * force here, so every name has kgen's prefix. */
#ifndef KGEN_PRELUDE_GUESSES_H
#define KGEN_PRELUDE_GUESSES_H

template <class kgen_type> kgen_type kgen_guess(kgen_type);
template <class kgen_type> kgen_type kgen_guess(const volatile kgen_type *);
template <class kgen_type> kgen_type kgen_guess(const kgen_type *);
template <class kgen_type> kgen_type kgen_guess(volatile kgen_type *);
template <class kgen_type> kgen_type kgen_guess(kgen_type *);

#define KGEN_GUESS(kgen_name)                                                                      \
    unsigned kgen_name();                                                                          \
    template <class kgen_first, class... kgen_rest>                                                \
    auto kgen_name(kgen_first kgen_value, kgen_rest...)->decltype(kgen_guess(kgen_value));

#endif

/* Tells whether a function has the given parameters. Where the compiler reads other code than kgen
 * did, a generated source checks with it that the launcher still fits the function. */
#ifndef KGEN_WRAPPER_SIGNATURE_H
#define KGEN_WRAPPER_SIGNATURE_H

#include <type_traits>

namespace kgen
{

template <class... Parameters> struct signature {
    static std::true_type fits(void (*)(Parameters...));
    template <class Class> static std::true_type fits(void (Class::*)(Parameters...));
    template <class Class> static std::true_type fits(void (Class::*)(Parameters...) const);
    template <class Class> static std::true_type fits(void (Class::*)(Parameters...) &);
    template <class Class> static std::true_type fits(void (Class::*)(Parameters...) const &);
    static std::false_type fits(...);
};

template <class Type> using const_reference = const Type &;
template <class Pointer> using reference_for = std::remove_pointer_t<Pointer> &;

} // namespace kgen

#endif

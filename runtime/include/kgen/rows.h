/* C's pointers to arrays of variable length, which C++ and the GPU compilers lack. kgen's copy of
 * the input has `kgen_rows<double, 2>` for `double (*)[n][m]`. Programs do not use it.
 *
 * It is read after the user's macros, so each name has kgen's prefix. */
#ifndef KGEN_ROWS_H
#define KGEN_ROWS_H

#include <kgen.h>

#define KGEN_ROWS_INLINE KGEN_FUNCTION inline __attribute__((__always_inline__))

extern "C++" {

/* What a pointer to an array of `kgen_rank` dimensions gives when it is dereferenced. */
template <class kgen_element, int kgen_rank> struct kgen_rows;

template <class kgen_element> struct kgen_rows<kgen_element, 0> {
    using kgen_pointer = kgen_element *;

    KGEN_ROWS_INLINE static kgen_pointer kgen_make(kgen_element *kgen_at, const long * /*lengths*/)
    {
        return kgen_at;
    }

    KGEN_ROWS_INLINE static void kgen_copy(long * /*to*/, const long * /*from*/) {}
    KGEN_ROWS_INLINE static long kgen_count(const long * /*lengths*/) { return 1; }
};

template <class kgen_element, int kgen_rank> struct kgen_rows {
    using kgen_pointer = kgen_rows;
    using kgen_inner = kgen_rows<kgen_element, kgen_rank - 1>;

    kgen_element *kgen_first;
    long kgen_lengths[kgen_rank];

    KGEN_ROWS_INLINE static kgen_rows kgen_make(kgen_element *kgen_at, const long *kgen_from)
    {
        kgen_rows kgen_made;
        kgen_made.kgen_first = kgen_at;
        kgen_copy(kgen_made.kgen_lengths, kgen_from);
        return kgen_made;
    }

    /* Without a loop, which the access analysis would not unroll inside another. */
    KGEN_ROWS_INLINE static void kgen_copy(long *kgen_to, const long *kgen_from)
    {
        kgen_to[0] = kgen_from[0];
        kgen_inner::kgen_copy(kgen_to + 1, kgen_from + 1);
    }

    KGEN_ROWS_INLINE static long kgen_count(const long *kgen_from)
    {
        return kgen_from[0] * kgen_inner::kgen_count(kgen_from + 1);
    }

    KGEN_ROWS_INLINE kgen_element *kgen_row(long kgen_index) const
    {
        return kgen_first + kgen_index * kgen_count(kgen_lengths);
    }

    template <class kgen_integer>
    KGEN_ROWS_INLINE typename kgen_inner::kgen_pointer operator[](kgen_integer kgen_index) const
    {
        return kgen_inner::kgen_make(kgen_row(kgen_index), kgen_lengths + 1);
    }

    KGEN_ROWS_INLINE typename kgen_inner::kgen_pointer operator*() const { return (*this)[0]; }

    KGEN_ROWS_INLINE kgen_rows operator+(long kgen_index) const
    {
        return kgen_make(kgen_row(kgen_index), kgen_lengths);
    }

    KGEN_ROWS_INLINE kgen_rows operator-(long kgen_index) const { return *this + -kgen_index; }

    KGEN_ROWS_INLINE friend kgen_rows operator+(long kgen_index, kgen_rows kgen_base)
    {
        return kgen_base + kgen_index;
    }

    template <class kgen_other>
    KGEN_ROWS_INLINE long operator-(kgen_rows<kgen_other, kgen_rank> kgen_base) const
    {
        return (kgen_first - kgen_base.kgen_first) / kgen_count(kgen_lengths);
    }

#define KGEN_COMPARE_ROWS(sign)                                                                    \
    KGEN_ROWS_INLINE bool operator sign(const volatile void *kgen_address) const                   \
    {                                                                                              \
        return kgen_first sign kgen_address;                                                       \
    }
    KGEN_COMPARE_ROWS(==)
    KGEN_COMPARE_ROWS(!=)
    KGEN_COMPARE_ROWS(<)
    KGEN_COMPARE_ROWS(<=)
    KGEN_COMPARE_ROWS(>)
    KGEN_COMPARE_ROWS(>=)
#undef KGEN_COMPARE_ROWS

    KGEN_ROWS_INLINE kgen_rows &operator+=(long kgen_index)
    {
        kgen_first = kgen_row(kgen_index);
        return *this;
    }

    KGEN_ROWS_INLINE kgen_rows &operator-=(long kgen_index)
    {
        return *this += -kgen_index;
    }
    KGEN_ROWS_INLINE kgen_rows &operator++()
    {
        return *this += 1;
    }
    KGEN_ROWS_INLINE kgen_rows &operator--()
    {
        return *this += -1;
    }
    KGEN_ROWS_INLINE kgen_rows operator++(int)
    {
        return (*this += 1) - 1;
    }
    KGEN_ROWS_INLINE kgen_rows operator--(int)
    {
        return (*this -= 1) + 1;
    }

    /* As in C, the lengths belong to the type, and an assignment changes only the address. */
    KGEN_ROWS_INLINE kgen_rows &operator=(const volatile void *kgen_address)
    {
        kgen_first = static_cast<kgen_element *>(const_cast<void *>(kgen_address));
        return *this;
    }

    template <class kgen_other, int kgen_other_rank>
    KGEN_ROWS_INLINE kgen_rows &operator=(const kgen_rows<kgen_other, kgen_other_rank> &kgen_from)
    {
        return *this = kgen_from.kgen_first;
    }

    KGEN_ROWS_INLINE explicit operator bool() const
    {
        return kgen_first != nullptr;
    }

    KGEN_ROWS_INLINE explicit operator uintptr_t() const
    {
        return (uintptr_t)kgen_first;
    }

    template <class kgen_other> KGEN_ROWS_INLINE operator kgen_other *() const
    {
        return (kgen_other *)kgen_first;
    }
};
}

#endif

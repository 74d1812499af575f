/* What windows and tiles share. copy_in() and copy_out() move bytes between an array and a local
 * copy of a part of it, in the widest words that are aligned. origin_of() and set_member() build
 * the arguments that make the function use the copy. */
#ifndef KGEN_WRAPPER_COPIES_H
#define KGEN_WRAPPER_COPIES_H

#include <kgen/wrapper/tiling.h>

namespace kgen
{

/* A call's indices, by axis. */
struct point {
    int64_t x, y, z, u, v, w;
};

template <int Axis, int Count>
KGEN_DEVICE_INLINE int64_t outer_coordinate(const kgen_piece &piece, const offsets &at)
{
    if constexpr (Axis < Count)
        return index_of<int64_t, Axis, Count>(piece, at, offsets());
    else
        return 0;
}

/* An offset of up to 2^31 before the origin counts as negative, except along a folded axis. */
template <class Types> KGEN_DEVICE_INLINE point point_at(const kgen_piece &piece, const offsets &at)
{
    constexpr int count = Types::index_count;
    return {piece.origin[0] + at.along[0],
            piece.origin[1] + int32_t(at.along[1]),
            Types::is_folded ? outer_coordinate<2, count>(piece, at)
                             : piece.origin[2] + int32_t(at.along[2]),
            outer_coordinate<3, count>(piece, at),
            outer_coordinate<4, count>(piece, at),
            outer_coordinate<5, count>(piece, at)};
}

/* Compilers move these in one instruction, which they do not for an array of small elements. */
template <size_t Bytes> struct word_of {
    using type = uint8_t;
};
template <> struct word_of<2> {
    using type = uint16_t;
};
template <> struct word_of<4> {
    using type = uint32_t;
};
template <> struct word_of<8> {
    using type = uint2;
};
template <> struct word_of<16> {
    using type = uint4;
};

#if defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800

/* Also asks the L2 cache for the aligned `Prefetch` bytes around the word, which cannot fault. */
template <size_t Prefetch, class Word> KGEN_DEVICE_INLINE Word load_word(const Word *from)
{
    if constexpr (!Prefetch || sizeof(Word) < 4) {
        return *from;
    } else {
        const size_t address = __cvta_generic_to_global(from);
        Word word;
        if constexpr (sizeof word == 16)
            asm volatile("ld.global.L2::%5B.v4.u32 {%0, %1, %2, %3}, [%4];"
                         : "=r"(word.x), "=r"(word.y), "=r"(word.z), "=r"(word.w)
                         : "l"(address), "n"(Prefetch)
                         : "memory");
        else if constexpr (sizeof word == 8)
            asm volatile("ld.global.L2::%3B.v2.u32 {%0, %1}, [%2];"
                         : "=r"(word.x), "=r"(word.y)
                         : "l"(address), "n"(Prefetch)
                         : "memory");
        else
            asm volatile("ld.global.L2::%2B.u32 %0, [%1];"
                         : "=r"(word)
                         : "l"(address), "n"(Prefetch)
                         : "memory");
        return word;
    }
}

#else

template <size_t Prefetch, class Word> KGEN_DEVICE_INLINE Word load_word(const Word *from)
{
    return *from;
}

#endif

/* Moves `Bytes` bytes in the widest words that fit, of up to `Word` bytes. The address in the array
 * is `Misalignment` past a multiple of `Word`. */
template <bool Stores, size_t Bytes, size_t Word, size_t Misalignment, size_t Prefetch = 0>
KGEN_DEVICE_INLINE void move_words(unsigned char *copy, unsigned char *array)
{
    constexpr size_t aligned = (Misalignment | Word) & (0 - (Misalignment | Word));
    constexpr size_t fitting = Bytes >= 16  ? 16
                               : Bytes >= 8 ? 8
                               : Bytes >= 4 ? 4
                               : Bytes >= 2 ? 2
                                            : 1;
    constexpr size_t size = aligned < fitting ? aligned : fitting;
#if defined(KGEN_ON_HOST)
    /* A GPU would fault on a misaligned word, so the emulator does too. */
    if (reinterpret_cast<uintptr_t>(array) % size)
        __builtin_trap();
    __builtin_memcpy(Stores ? array : copy, Stores ? copy : array, size);
#else
    using word = typename word_of<size>::type;
    word moved;
    if constexpr (Stores) {
        __builtin_memcpy(static_cast<void *>(&moved), copy, size);
        *reinterpret_cast<word *>(array) = moved;
    } else {
        moved = load_word<Prefetch>(reinterpret_cast<const word *>(array));
        __builtin_memcpy(copy, &moved, size);
    }
#endif
    if constexpr (size < Bytes)
        move_words<Stores, Bytes - size, Word, (Misalignment + size) % Word, Prefetch>(
            copy + size, array + size);
}

template <size_t Bytes, size_t Word, size_t Misalignment = 0, size_t Prefetch = 0>
KGEN_DEVICE_INLINE void copy_in(unsigned char *copy, unsigned char *array)
{
    move_words<false, Bytes, Word, Misalignment, Prefetch>(copy, array);
}

template <size_t Bytes, size_t Word, size_t Misalignment = 0>
KGEN_DEVICE_INLINE void copy_out(unsigned char *copy, unsigned char *array)
{
    move_words<true, Bytes, Word, Misalignment>(copy, array);
}

KGEN_DEVICE_INLINE unsigned char *byte_of(const volatile void *array, int64_t offset)
{
    return static_cast<unsigned char *>(const_cast<void *>(array)) + offset;
}

/* The same pointer, but the compiler cannot tell which object it points to. */
template <class T> KGEN_DEVICE_INLINE T *untraceable(T *pointer)
{
    T *volatile copy = pointer;
    return copy;
}

/* The pointer that has `element` at that subscript. It may point outside any object. */
template <class T> KGEN_DEVICE_INLINE T *origin_of(T *element, int64_t subscript)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return reinterpret_cast<T *>(reinterpret_cast<uintptr_t>(element) -
                                 uintptr_t(subscript) * sizeof(T));
}

/* The integer or the pointer that lies `offset` bytes into an argument. */
template <class T, class Holder> KGEN_DEVICE_INLINE T member_of(const Holder &holder, size_t offset)
{
    T member;
    __builtin_memcpy(&member, &reinterpret_cast<const char &>(holder) + offset, sizeof member);
    return member;
}

/* Replaces the integer or the pointer that lies `offset` bytes into an argument. */
template <class Holder, class T>
KGEN_DEVICE_INLINE void set_member(Holder &holder, size_t offset, T member)
{
    __builtin_memcpy(&reinterpret_cast<char &>(holder) + offset, &member, sizeof member);
}

template <class T, class U>
KGEN_DEVICE_INLINE void set_member(T *&pointer, size_t /*offset*/, U *copy)
{
    pointer = reinterpret_cast<T *>(copy);
}

} // namespace kgen

#endif

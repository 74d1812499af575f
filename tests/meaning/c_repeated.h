/* Included once for each type. NOLINTFILE */
static inline KGEN_FUNCTION double NAME(REAL x, enum colour k)
{
    return sin(x) + (k - 1);
}
#undef NAME
#undef REAL

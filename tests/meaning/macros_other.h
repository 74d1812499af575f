/* NOLINTFILE: only the compiler includes this. */
static KGEN_FUNCTION void put(int *y, int x)
{
    *y += x;
}

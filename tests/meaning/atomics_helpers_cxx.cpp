// NOLINTFILE
#include "atomics_helpers.hpp"

#pragma kgen kernel
void from_cxx(int i, Tally<int> tally)
{
    if (i >= 0)
        tally();
}

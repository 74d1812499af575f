/* Cooperating threads on a GPU. The scans come first, for bank-conflicts.sh. */
#include "teams.h"

int main()
{
    compare_scans();
    compare_examples();
    compare_block_sums();
}

/* Reports one row for a benchmark that is a script. The figures are costs: less is better. */
#include "report.h"

int main(int argc, char **argv)
{
    if (argc != 7)
        bench::fail("usage: row WORK BASELINE KGEN_COST BASELINE_COST UNIT TARGET");
    bench::report(argv[1], argv[2], {std::strtod(argv[3], nullptr), argv[5], true},
                  {std::strtod(argv[4], nullptr), argv[5], true}, std::strtod(argv[6], nullptr));
}

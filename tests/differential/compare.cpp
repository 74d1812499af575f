/* Usage: program [--footprints] [KERNEL...]
 *
 * Tests every case, or those named: compares each wrapper's results with a serial loop's, and the
 * footprints with the bytes that the loop touches. --footprints leaves out the results. Prints
 * counts of what it tested. */
#include "trial.h"

#include <set>

int main(int argc, char **argv)
{
    std::set<std::string> names(argv + 1, argv + argc);
    const bool compares = !names.erase("--footprints");
    int tested = 0;
    for (const Case *one = cases; one->kernel; one++) {
        const std::string name = one->kernel->name;
        if (!names.empty() && !names.count(name))
            continue;
        fprintf(stderr, "%s ", name.c_str()); /* the last one named is the one that crashed */
        seed = std::hash<std::string>()(name);
        (one->family == Family::traps ? test_trap_case : test_access_case)(*one, compares);
        tested++;
    }
    CHECK(tested > 0);
    for (const auto &[kind, count] : counts)
        printf("\ncount %s %ld", kind.c_str(), count);
    printf("\n");
    return check_finish();
}

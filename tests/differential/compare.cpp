/* Usage: program [--footprints] [--exact] [KERNEL...]
 *
 * Tests every case, or those named: compares each wrapper's results with a serial loop's, and the
 * footprints and refusals with the bytes that the loop touches. --footprints launches nothing.
 * --exact gives each array of a window kernel an allocation of its own, for a sanitizer to guard.
 * Prints counts of what it tested. */
#include "races.h"
#include "wrappers.h"

#include <set>

int main(int argc, char **argv)
{
    std::set<std::string> names(argv + 1, argv + argc);
    const bool compares = !names.erase("--footprints");
    allocates_exactly = names.erase("--exact");
    for (const Case *one = cases; one->kernel; one++) {
        const std::string name = one->kernel->name;
        if (!names.empty() && !names.count(name))
            continue;
        fprintf(stderr, "%s ", name.c_str()); /* the last one named is the one that crashed */
        seed = std::hash<std::string>()(name);
        if (one->family == Family::traps)
            test_trap_case(*one, compares);
        else if (one->family == Family::arithmetic)
            test_arithmetic_case(*one, compares);
        else if (one->family == Family::windows)
            test_window_case(*one, compares);
        else
            test_access_case(*one, compares);
        const bool is_always_valid =
            one->family == Family::traps || one->family == Family::arithmetic;
        CHECK_THAT(!is_always_valid || !is_warned(*one), "-Wrace warned of %s", name.c_str());
        counts["kernels"]++;
    }
    CHECK(counts["kernels"] > 0);
    for (const auto &[kind, count] : counts)
        printf("\ncount %s %ld", kind.c_str(), count);
    printf("\n");
    return check_finish();
}

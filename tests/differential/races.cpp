/* Reads the two calls and the element out of a refusal's message, and looks for their conflict in
 * the trace. A message reads
 *
 *   NAME: the calls for (j, i) = (0, 0) and (j, i) = (0, 1) both touch element 1 of 'a', and ... */
#include "races.h"

#include "wrappers.h"

#include <algorithm>
#include <fstream>

namespace
{

struct Refusal {
    int calls[2]; /* as the trace counts them */
    int array;
    kgen_interval bytes; /* of the element */
};

/* Moves `text` past the next `mark`. */
bool skip_past(const char *&text, const char *mark)
{
    text = strstr(text, mark);
    return text && (text += strlen(mark));
}

/* As kgen counts them, which for a `void *` is by how it is used. 0 if there is no such array. */
int64_t element_size(const kgen_kernel &kernel, const std::string &array)
{
    for (uint32_t n = 0; n < kernel.array_count; n++)
        if (array == kernel.arrays[n].name)
            return kernel.arrays[n].element_size;
    return 0;
}

std::optional<Refusal> read_refusal(const Case &of, const Call &call, const char *text)
{
    Refusal refusal = {};
    char *end = nullptr;
    for (int &number : refusal.calls) {
        if (!skip_past(text, " = "))
            return {};
        for (int axis = int(of.kernel->rank) - 1; axis >= 0; axis--, text = end) {
            const kgen_range range = call.ranges[axis];
            const int64_t index = strtoll(text + strspn(text, "(, "), &end, 10);
            if (index < range.begin || index >= range.end)
                return {};
            number = int(number * (range.end - range.begin) + index - range.begin);
        }
    }
    if (!skip_past(text, " element "))
        return {};
    const int64_t element = strtoll(text, &end, 10);
    if (!skip_past(text, " of '"))
        return {};
    const std::string array(text, strcspn(text, "'."));
    while (refusal.array < of.array_count() && array != of.arrays[refusal.array].name)
        refusal.array++;
    if (refusal.array == of.array_count() || refusal.calls[0] == refusal.calls[1])
        return {};
    const int64_t size = element_size(*of.kernel, std::string(text, strcspn(text, "'")));
    refusal.bytes = {element * size, (element + 1) * size - 1};
    return refusal;
}

bool is_in_trace(const Trace &trace, const Trial &trial, const Refusal &refusal)
{
    std::vector<Access> accesses[2];
    for (Access access : trace.accesses) {
        access.offset += trial.pointers[access.array] - trial.pointers[refusal.array];
        for (int n = 0; n < 2; n++)
            if (access.call == refusal.calls[n])
                accesses[n].push_back(access);
    }
    for (const Access &a : accesses[0])
        for (const Access &b : accesses[1])
            if ((a.is_store || b.is_store) &&
                std::max({a.offset, b.offset, refusal.bytes.low}) <
                    std::min({a.offset + a.size, b.offset + b.size, refusal.bytes.high + 1}))
                return true;
    return false;
}

/* A warning ends "a launch of 'NAME' with more than one value of j is refused". Gives the axis of
 * that index for each kernel. */
std::map<std::string, int> read_warnings()
{
    std::map<std::string, int> axes;
    std::ifstream log("kgen.log");
    for (std::string line; getline(log, line);) {
        const char *text = line.c_str();
        if (!strstr(text, "[-Wrace]"))
            continue;
        const char *name = skip_past(text, "launch of '") ? text : nullptr;
        if (!CHECK_THAT(name && skip_past(text, "value of "), "cannot read: %s", line.c_str()))
            continue;
        /* The function of the kernel NAME may be NAME_functor::operator(). */
        const char *number = name + strcspn(name, "_") + 1;
        axes[std::string(name, number + strspn(number, "0123456789"))] = *text - 'i';
    }
    return axes;
}

std::optional<int> warned_axis(const Case &of)
{
    static const std::map<std::string, int> axes = read_warnings();
    const auto found = axes.find(of.kernel->name);
    return found == axes.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

bool is_warned(const Case &of)
{
    return warned_axis(of).has_value();
}

bool check_unwarned(const Case &of, const Trial &trial)
{
    const std::optional<int> axis = warned_axis(of);
    return !axis || trial.call.ranges[*axis].end - trial.call.ranges[*axis].begin <= 1 ||
           CHECK_THAT(false, "-Wrace warned of a launch that is valid %s",
                      describe(of, trial).c_str());
}

bool check_conflict(const Case &of, const Trace &trace, const Placed &placed)
{
    const Trial &trial = placed.trial;
    const Launched launched = launch_trial(of, trial, nullptr);
    const bool is_planted = of.conflicts == Conflicts::planted;
    counts["conflicts"]++;
    counts["planted_races"] += is_planted;
    if (launched.status == KGEN_OK)
        return CHECK_THAT(!is_planted, "a planted race of %s with %s was not refused %s",
                          describe_call(of, trial.call, placed.conflicting_calls[0]).c_str(),
                          describe_call(of, trial.call, placed.conflicting_calls[1]).c_str(),
                          describe(of, trial).c_str());
    const std::string message = kgen_last_error();
    const std::optional<Refusal> refusal = read_refusal(of, trial.call, message.c_str());
    const char *fault = launched.status != KGEN_ERROR_RACE ? "the launch failed"
                        : launched.memory != trial.memory  ? "a refused launch changed memory"
                        : !refusal ? "a refusal does not name two calls and an array"
                        : !is_in_trace(trace, trial, *refusal)
                            ? "a refusal names a conflict that is not in the trace"
                            : nullptr;
    counts["refusals"]++;
    return !fault ||
           CHECK_THAT(false, "%s: %s %s", fault, message.c_str(), describe(of, trial).c_str());
}

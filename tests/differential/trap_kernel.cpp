/* Invents a kernel that is about p[i], from traps.txt.
 *
 * A bare one has a single index, no clause, plain statements and one trap, taken in turn, so that
 * nothing but the trap stands between it and the fastest wrapper. A mixed one has anything. */
#include "case.h"
#include "kernel.h"

#include <algorithm>

namespace
{

using std::string;
using std::to_string;

struct Trap {
    string use, type, declarations, statement;
    bool needs_cxx;
};

std::vector<Trap> traps_of(const Grammar &grammar)
{
    std::vector<Trap> traps;
    for (const auto &[rule, tags, text] : grammar) {
        if (rule != "own" && rule != "optional" && rule != "shifted" && rule != "table")
            continue;
        Trap trap = {rule, "", "", text, false};
        for (const string &tag : tags)
            tag == "c++" ? void(trap.needs_cxx = true) : void(trap.type = tag);
        if (const size_t mark = text.find(" @@ "); mark != string::npos) {
            trap.declarations = text.substr(0, mark) + "\n";
            trap.statement = text.substr(mark + 4);
        }
        traps.push_back(trap);
    }
    return traps;
}

/* `step` updates the accumulator $r with a call's part; `merge` adds r to the total. */
struct Reduction {
    string operation;
    Strings types;
    string identity, step, merge;
};

const Reduction reductions[] = {
    {"+", numbers, "0", "$r += $word & 3;", "*total += r;"},
    {"+", numbers, "0", "if ($word & 1) $r = 2;", "*total += r;"},
    {"*",
     {"unsigned", "unsigned long long", "unsigned char"},
     "1",
     "$r *= $word | 1;",
     "*total *= r;"},
    {"*", {"float", "double", "int"}, "1", "$r = $word & 1 ? 1 : -1;", "*total *= r;"},
    {"min", numbers, "highest<R>", "$r = $word % 100003 % 120 + 3;", "if (r < *total) *total = r;"},
    {"max", numbers, "lowest<R>", "$r = -(int)($word % 120) - 3;", "if (r > *total) *total = r;"},
    {"&", integers, "~0ll", "$r &= $word % 512 ? ~0u : ~(1u << t % 32);", "*total &= r;"},
    {"|", integers, "0", "$r |= $word % 512 ? 0 : 1u << t % 32;", "*total |= r;"},
    {"^", integers, "0", "$r ^= $word;", "*total ^= r;"},
    {"merge_pair, start_pair",
     {"pair"},
     "{0, 1}",
     "$r.first += $word; $r.second *= t | 1;",
     "merge_pair(total, &r);"},
};

class TrapKernel : public Kernel, Writer
{
  public:
    TrapKernel(const Grammar &grammar, bool is_bare, int number)
        : Writer(grammar, 2 * uint64_t(number) + is_bare), is_bare(is_bare),
          traps(traps_of(grammar))
    {
        name = (is_bare ? "bare_" : "mixed_") + to_string(number);
        family = "traps";
        parameters = {{"unsigned s", "call.s", "call.s"}, {"int on", "call.on", "call.on"}};
        is_stageable = is_bare || one_in(3);
        if (is_bare || (!is_stageable && !one_in(3)))
            trap = is_bare ? &traps[number % traps.size()] : &pick(traps);
        is_cxx = (trap && trap->needs_cxx) || one_in(3);
        rank = is_stageable || one_in(3) ? 1 : between(2, 3);
        skips_odd = !is_stageable && one_in(4);
        add_indices();
        add_arrays();
        add_statements();
        if (!is_bare)
            add_shape(is_stageable ? 1 : add_cooperation());
        for (int n = is_bare ? one_in(16) : one_in(5) ? between(1, MOST_RESULTS) : 0; n > 0; n--)
            add_reduction();
        shuffle(parameters);
        statements = prologue;
        statements.insert(statements.end(), body.begin(), body.end());
    }

  private:
    bool is_bare;
    const std::vector<Trap> traps;
    const Trap *trap = nullptr;
    bool is_stageable; /* nothing but a trap keeps it from being staged */
    Strings prologue, body;

    void add_indices()
    {
        Strings indices;
        Strings terms;
        for (int axis = rank - 1; axis >= 0; axis--) {
            const string counter = "i" + to_string(axis);
            const string stride = "call.strides[" + to_string(axis) + "]";
            indices.push_back(rank == 1 ? "i" : counter);
            const string type = one_in(2) ? any_of({"int", "long"}) : pick(integers);
            parameters.push_back({type + " " + indices.back(), counter, ""});
            if (axis > 0)
                parameters.push_back({"long long by_" + counter, stride, stride});
            terms.push_back("(long long)" + counter + (axis > 0 ? " * by_" + counter : ""));
        }
        clauses.push_back("index(" + joined(indices, ", ") + ")");
        prologue.push_back("unsigned t = s;");
        if (rank > 1)
            prologue.push_back("long long i = " + joined(terms, " + ") + ";");
    }

    void add_array(const string &array, const string &type, const string &use, bool is_written,
                   bool is_restrict)
    {
        const string qualified = (is_written || one_in(4) ? "" : "const ") + type;
        const string argument =
            "(" + qualified + " *)" + add_array_row(array, type, 1, use, is_written, is_restrict);
        const string element = array == "x" ? names["X"][0] : qualified;
        const string declarator = is_restrict ? (is_cxx ? " *__restrict__ " : " *restrict ") + array
                                  : one_in(6) ? " " + array + "[]"
                                              : " *" + array;
        parameters.push_back({element + declarator, argument, argument});
    }

    void add_arrays()
    {
        const Strings types = {pick(numbers), pick(numbers)};
        const bool is_uniform = one_in(2);
        const int restricts_in_four = is_bare ? 0 : any_of({0, 0, 2, 4});
        auto next_type = [&] { return is_uniform ? types[0] : pick(types); };
        auto next_restrict = [&] { return between(1, 4) <= restricts_in_four; };
        const int inputs = is_bare ? 1 : between(0, 3);
        const int outputs = is_bare ? 1 : between(1, 2);
        for (int n = 0; n < inputs + outputs; n++) {
            const bool is_written = n >= inputs;
            const string array(1, char(is_written ? 'p' + n - inputs : 'd' + n));
            const string type = next_type();
            add_array(array, type, "own", is_written, next_restrict());
            if (is_written)
                names["out"].push_back(array);
            if (!is_written || !inputs || one_in(3))
                names["in"].push_back(array);
        }
        names["K"] = {name};
        if (!trap)
            return;
        const string type = trap->type.empty() ? next_type() : trap->type;
        const bool is_template = is_cxx && trap->declarations.empty() && one_in(4);
        names["X"] = {is_template ? "X" : type};
        if (is_template) {
            template_argument = "<" + type + ">";
            clauses.push_back("instance(" + name + ": " + type + ")");
        }
        add_array("x", type, trap->use, true, next_restrict());
    }

    void add_statements()
    {
        if (skips_odd)
            body.push_back("if (i & 1) return;");
        for (const string &array : names["in"])
            if (is_bare || one_in(2))
                body.push_back("t = mix(t, (unsigned)(long long)" + array + "[i]);");
        for (int n = is_bare ? 0 : between(0, 3); n > 0; n--)
            body.push_back(expand(is_stageable || one_in(2) ? "$plain" : "$statement"));
        if (trap) {
            ahead = expand(trap->declarations);
            body.push_back("{ " + expand(trap->statement) + " }");
        }
        body.push_back(expand("$last"));
    }

    /* Puts the statements under the guard that they need, and returns the lanes; 0 for auto. */
    int add_cooperation()
    {
        Strings guards;
        int lanes = 1;
        if (one_in(8)) {
            clauses.push_back("active(is_real)");
            parameters.push_back({"bool is_real", "true", ""});
            prologue.push_back(expand("$cooperation"));
            guards.push_back("is_real");
        }
        if (one_in(8)) {
            lanes = any_of({0, 1, 2, 4, 8, 32});
            clauses.push_back("lanes(" + (lanes ? to_string(lanes) : "auto") + ")");
            parameters.push_back({"kgen_team team", "serial::alone", ""});
            prologue.push_back(expand("$lane_work"));
            guards.push_back("team.lane == 0");
        }
        if (!guards.empty()) {
            prologue.push_back("if (" + joined(guards, " && ") + ") {");
            body.push_back("}");
        }
        return lanes;
    }

    void add_shape(int lanes)
    {
        int threads = 1;
        if (one_in(2)) {
            Strings sizes;
            for (int axis = 0, axes = between(1, rank); axis < axes; axis++) {
                const int unit = axis == 0 ? std::max(lanes, 1) : 1;
                const int wanted = axis == 0 ? any_of({1, 7, 32, 33, 64, 96, 128, 180, 512, 1024})
                                             : any_of({1, 2, 3, 4, 8});
                const int size = std::max(std::min(wanted, 1024 / threads) / unit, 1) * unit;
                sizes.push_back(to_string(size));
                threads *= size;
            }
            clauses.push_back("block(" + joined(sizes, ", ") + ")");
        }
        if (one_in(3))
            clauses.push_back("items(" + to_string(any_of({1, 2, 3, 4, 6, 8, 16})) + ")");
        if (one_in(4) && threads <= 256)
            clauses.push_back(any_of({"min_blocks(2)", "min_warps_per_eu(8)", "unbounded"}));
    }

    void add_reduction()
    {
        const Reduction &reduction = pick(reductions);
        const string type = pick(reduction.types);
        const string number = to_string(result_count++);
        const string r = "r" + number;
        const string result = "(" + type + " *)call.results[" + number + "]";
        const bool is_reference = is_cxx && one_in(3);
        const string scope = "{ using R = " + type + "; R *total = " + result + "; ";
        clauses.push_back("reduce(" + reduction.operation + ": " + r + ")");
        parameters.push_back(
            {type + (is_reference ? " &" : " *") + r, is_reference ? r : "&" + r, result});
        /* Only t is used: every lane makes this step, even past the end of the range. */
        names["word"] = {"t", "mix(t, s)"};
        names["r"] = {is_reference ? r : "(*" + r + ")"};
        body.push_back(expand(reduction.step));
        start_totals += scope + "*total = " + reduction.identity + "; } ";
        start_parts += type + " " + r + "; { using R = " + type + "; " + r + " = " +
                       reduction.identity + "; } ";
        merge_parts += scope + "const R r = " + r + "; " + reduction.merge + " } ";
    }
};

} // namespace

int count_traps(const Grammar &grammar)
{
    return int(traps_of(grammar).size());
}

Kernel invent_trap_kernel(const Grammar &grammar, bool is_bare, int number)
{
    return TrapKernel(grammar, is_bare, number);
}

/* Invents a kernel with one or two scans, from patterns.txt. Each scan has an output of its own.
 * The serial loop calls it once for each index, with `is_final` true. */
#include "pattern.h"

namespace
{

using std::string;

class ScanKernel : public PatternWriter
{
  public:
    ScanKernel(const Grammar &grammar, int number) : PatternWriter(grammar, "scan", number)
    {
        add_indices(1);
        parameters.push_back({any_of<string>({"bool", "const bool"}) + " is_final", "true", ""});
        clauses.push_back("final(is_final)");
        const string type = add_input_and_output("n0", "n0")[1];
        add_array(expand("const $element_type"), "w", "n0", true);
        names["I"] = {index(0)};
        names["P"] = {"(unsigned)$I"};
        names["load"] = {"$scan_load"};
        names["X"] = {is_in_place ? "own" : "x[$I]"};
        if (is_in_place)
            add_line("const " + type + " own = x[$I];");
        add_line("const unsigned t = $hash;");
        names["S"].push_back("t");

        const Accumulator first = one_in(3) ? add_compaction(type) : add_scan("p0", "out0");
        if (one_in(4))
            add_scan("p1", "out1");
        if (is_in_place || one_in(3))
            body += expand_for(first, "if (is_final) y[$I] = $seen % 8;\n");
        finish();
    }

  private:
    Accumulator add_clause(const string &result, const Accumulator &chosen)
    {
        clauses.push_back(expand_for(chosen, "scan($operator: " + result + ")"));
        return add_result(result, chosen);
    }

    Accumulator add_scan(const string &result, const string &output)
    {
        const Strings ordered = {"line", "segment", "latest"};
        Accumulator prefix = add_clause(result, new_accumulator(one_in(3) ? ordered : commutative));
        add_array("unsigned", output, "n0", false);
        names["W"] = {output + (tags.count("wild") && one_in(4) ? "[n0 - 1 - $I]" : "[$I]")};
        body += expand_for(prefix, "$scan\n");
        return prefix;
    }

    Accumulator add_compaction(const string &type)
    {
        Accumulator count = add_clause("p0", {"", expand("$count_type"), "add"});
        add_array(type, "kept", "3 * n0", true);
        body += expand_for(count, "$compaction\n");
        return count;
    }
};

} // namespace

Pattern invent_scan_kernel(const Grammar &grammar, int number)
{
    return ScanKernel(grammar, number);
}

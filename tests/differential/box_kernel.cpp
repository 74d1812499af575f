/* Invents a kernel that reduces over a box of up to six indices, from patterns.txt.
 *
 * An `axes` kernel has a result for each value of some of its indices. A `totals` kernel has single
 * results and sections, as in p[0:N]. */
#include "pattern.h"

#include <algorithm>

namespace
{

using std::string;
using std::to_string;

class BoxKernel : public PatternWriter
{
  public:
    BoxKernel(const Grammar &grammar, bool has_axes, int number)
        : PatternWriter(grammar, has_axes ? "axes" : "totals", number)
    {
        add_indices(has_axes ? any_of({2, 2, 2, 2, 3, 3, 3, 4, 5, 6}) : between(1, 6));
        add_arrays();
        Strings statements;
        /* All subscripts of a kernel must use the same indices. */
        const std::vector<int> kept = some_axes();
        for (int n = 0, count = any_of({1, 1, 1, 2, 3}); n < count; n++) {
            const string result = "p" + to_string(n);
            const bool is_along_axes = has_axes && (n == 0 || one_in(2));
            statements.push_back(is_along_axes ? add_along_axes(result, kept)
                                 : one_in(2)   ? add_section(result)
                                               : add_single(result));
        }
        if (one_in(3))
            statements.push_back(expand("$side_effect\n"));
        shuffle(statements);
        body += joined(statements, "");
        finish();
    }

  private:
    /* At least one, and most often not all. */
    std::vector<int> some_axes()
    {
        std::vector<int> axes = all_axes();
        shuffle(axes);
        axes.resize(rank == 1 || one_in(12) ? rank : between(1, rank - 1));
        if (!one_in(4))
            std::sort(axes.begin(), axes.end());
        return axes;
    }

    void add_arrays()
    {
        std::vector<int> order = all_axes();
        if (tags.count("wild") && one_in(3))
            shuffle(order);
        const string own = subscript(order, "$axis");
        add_input_and_output(volume(order), volume(order));
        names["F"] = {own};
        names["P"] = {"(unsigned)" + own};
        names["load"] = {"x[$F]", "x[$F]"};
        for (const string array : {"w", "z"}) {
            const std::vector<int> axes = some_axes();
            add_array(expand("const $element_type"), array, volume(axes) + " + 1", true);
            names["load"].push_back(array + "[" + subscript(axes, "$axis") +
                                    (one_in(4) ? " + 1]" : "]"));
        }
    }

    string add_along_axes(const string &result, std::vector<int> axes)
    {
        if (one_in(6))
            shuffle(axes);
        string place = subscript(axes, "$axis"), length = volume(axes);
        if (one_in(5)) {
            place = "2 * " + place + " + k";
            length = "2 * " + length + " + k";
        }
        Accumulator accumulator = new_accumulator(commutative);
        accumulator.text = result + "[" + place + "]";
        add_array(accumulator.type, result, length, false);
        clauses.push_back(expand_for(accumulator, "reduce($operator: $A)"));
        for (const int axis : axes)
            identities += loop_over(axis);
        identities += expand_for(accumulator, "$identity ");
        return expand_for(accumulator, "$updates\n");
    }

    string add_section(const string &result)
    {
        const string length = to_string(any_of({1, 2, 3, 4, 7, 16, 33}));
        Accumulator accumulator = new_accumulator(commutative);
        add_array(accumulator.type, result, length, false);
        clauses.push_back(
            expand_for(accumulator, "reduce($operator: " + result + "[0:" + length + "])"));
        const string each = "for (int bin = 0; bin < " + length + "; bin++) ";
        accumulator.text = result + "[bin]";
        identities += each + expand_for(accumulator, "$identity ");
        return expand_for(accumulator, one_in(3) ? each + "{ $update }\n"
                                                 : "{ const unsigned bin = $hash % " + length +
                                                       "; $updates }\n");
    }

    string add_single(const string &result)
    {
        const Accumulator accumulator =
            add_result(result, new_accumulator(one_in(2) ? Strings{"all", "any"} : commutative));
        clauses.push_back(expand_for(accumulator, "reduce($operator: " + result + ")"));
        return expand_for(accumulator, "$updates\n");
    }
};

} // namespace

Pattern invent_box_kernel(const Grammar &grammar, bool has_axes, int number)
{
    return BoxKernel(grammar, has_axes, number);
}

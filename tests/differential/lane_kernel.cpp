/* Invents a kernel with lane loops, from patterns.txt.
 *
 * A call owns one row of y and z. Each loop writes at most one of them, at one column for each
 * iteration, and loads that array nowhere else; so its iterations are independent. Any other load
 * may see what other lanes stored earlier. The word t carries every result to the slots of `out`.
 */
#include "pattern.h"

namespace
{

using std::string;
using std::to_string;

class LaneKernel : public PatternWriter
{
  public:
    LaneKernel(const Grammar &grammar, int number) : PatternWriter(grammar, "lanes", number)
    {
        has_rows = true;
        add_indices(one_in(5) ? 2 : 1);
        add_scalar(size_type, "n");
        add_scalar(size_type, "pitch");
        names["R"] = {subscript(all_axes())};
        names["Q"] = {volume(all_axes())};
        names["S"].push_back("t");
        choose_length();
        add_arrays();
        actions["block"] = [this] { return block(between(1, 2)); };
        leave_loop();

        add_line("unsigned t = mix((unsigned)$R);");
        if (tags.count("wild"))
            add_line("unsigned notes[4] = {1, t, 3, 4};");
        while (loop_count == 0)
            body += block(between(2, 5));
        add_line("out[8 * $R + 4] += t;");
        if (one_in(5))
            add_total();
        body = with_layouts(body);
        if (one_in(3))
            clauses.push_back("lanes(" + to_string(1 << between(0, 10)) + ")");
        finish();
    }

  private:
    std::map<char, string> elements; /* by array: its layout */
    int depth = 0, loop_count = 0, variable_count = 0;

    void choose_length()
    {
        const int way = between(0, 5);
        names["N"] = {"n"};
        if (way == 0) {
            tags.insert("ragged");
            names["N"] = {"length"};
            add_line(
                "const int length = $ragged_length;\nconst long first = ($R + 1) * n - length;");
        } else if (way == 1) {
            is_n_fixed = true;
            least_n = any_of({3, 16, 37, 64, 200, 1024});
            names["N"] = {to_string(least_n)};
        } else if (way < 4) {
            least_n = 1;
        }
        tags.insert(least_n ? "filled" : "sparse");
    }

    void add_arrays()
    {
        Strings layouts[3];
        for (Strings &layout : layouts)
            layout = parts_of(expand("$layout"));
        if (is_in_place || one_in(2))
            layouts[1] = layouts[0];
        Strings types = add_input_and_output(layouts[0][0], layouts[1][0]);
        types.push_back(expand("$element_type"));
        add_array(types[2], "z", layouts[2][0], true);
        for (int n = 0; n < 3; n++) {
            const string array(1, "xyz"[n]);
            if (!layouts[n][1].empty())
                add_line(replaced(replaced(layouts[n][1], "@a", array), "@t", types[n]));
            elements[array[0]] = replaced(layouts[n][2], "@a", array);
        }
        add_array(expand("const $element_type"), "w", "n", true);
        add_array("unsigned", "out", expand("8 * $Q"), false);
        add_array("const unsigned", "keys", expand("$Q"), false);
    }

    /* Respells each x`c`. */
    string with_layouts(string text) const
    {
        for (size_t open = 0; (open = text.find('`')) != string::npos;) {
            const size_t close = text.find('`', open + 1);
            const string column = text.substr(open + 1, close - open - 1);
            const string operand = column.find(' ') == string::npos ? column : "(" + column + ")";
            text.replace(open - 1, close - open + 2,
                         replaced(elements.at(text[open - 1]), "@c", operand));
        }
        return text;
    }

    void add_total()
    {
        const Accumulator total = add_result("total", new_accumulator(commutative));
        clauses.push_back(expand_for(total, "reduce($operator: total)"));
        body += expand_for(total, "$update\n");
    }

    void leave_loop()
    {
        names["load"] = {"$outer_load"};
        names["P"] = {"t"};
        names["V"] = {"x", "y", "z"};
        names["W"] = {"y", "z"};
    }

    string block(int statements)
    {
        const Strings outer_words = names["S"];
        string text;
        depth++;
        while (statements--) {
            if (one_in(2) && loop_count < 5)
                text += loops();
            else
                text += expand(depth < 3 && one_in(3) ? "$compound\n" : "$statement\n");
        }
        depth--;
        names["S"] = outer_words;
        return text;
    }

    /* One loop, or two with the same accumulators, and what uses their results. */
    string loops()
    {
        std::vector<Accumulator> accumulators;
        string text;
        for (int n = any_of({0, 0, 1, 1, 1, 2, 3}); n > 0; n--) {
            accumulators.push_back(new_accumulator(commutative));
            accumulators.back().text = "v" + to_string(variable_count++);
            text += expand_for(accumulators.back(), "$start\n");
        }
        for (int n = one_in(6) ? 2 : 1; n > 0; n--)
            text += loop(accumulators);
        for (const Accumulator &accumulator : accumulators) {
            names["S"].push_back(expand_for(accumulator, "$seen"));
            text += "t = t * 7 + " + names["S"].back() + ";\n";
        }
        return text;
    }

    string loop(const std::vector<Accumulator> &accumulators)
    {
        const string number = to_string(loop_count++), counter = "c" + number;
        const string type = expand("$counter_type");
        const bool is_declared_outside = one_in(5), is_inner = one_in(4);
        set_tag("signed", type == "int" || type == "long");
        set_tag("inner", is_inner);
        set_tag("full", !is_inner);
        names["J"] = {counter};
        names["D"] = {is_declared_outside ? "" : type + " "};
        const Strings header = parts_of(expand("$header"));
        names["C"] = {header.size() > 1 ? "(" + header[1] + ")" : counter};

        string text = is_declared_outside ? type + " " + counter + ";\n" : "";
        text += "#pragma kgen lanes";
        for (const Accumulator &accumulator : accumulators)
            text += expand_for(accumulator, " reduce($operator: $A)");
        text += "\nfor (" + header[0] + ") " + iteration(accumulators);
        leave_loop();
        return is_declared_outside ? text + "t += (unsigned)" + counter + ";\n" : text;
    }

    string iteration(const std::vector<Accumulator> &accumulators)
    {
        const Strings outer_words = names["S"];
        const bool stores = accumulators.empty() || one_in(3);
        names["load"] = {"$inner_load"};
        names["P"] = {"(unsigned)$C"};
        names["H"] = {expand("$home")};
        choose_arrays(!stores ? ' ' : any_of({'y', 'y', 'z'}));

        string text;
        if (one_in(3)) {
            text = expand("const unsigned u = $word;\n");
            names["S"].push_back("u");
        }
        Strings statements;
        for (const Accumulator &accumulator : accumulators)
            statements.push_back(expand_for(accumulator, "$updates\n"));
        if (stores)
            statements.push_back(expand("$store\n"));
        if (tags.count("mixed") && one_in(3))
            statements.push_back(expand("$extra\n"));
        shuffle(statements);
        names["S"] = outer_words;
        const bool needs_braces = !text.empty() || statements.size() > 1;
        text += joined(statements, "");
        return needs_braces || one_in(2) ? "{\n" + text + "}\n" : "\n" + text;
    }

    void choose_arrays(char written)
    {
        Strings &anywhere = names["V"] = {}, &at_home = names["O"] = {};
        for (const char array : {'x', 'x', 'y', 'z'}) {
            const bool is_written =
                array == written || (is_in_place && written == 'y' && array == 'x');
            if (!is_written)
                anywhere.push_back({array});
            if (is_written || array == 'x')
                at_home.push_back({array});
        }
        names["W"] = {{written}};
    }
};

} // namespace

Pattern invent_lane_kernel(const Grammar &grammar, int number)
{
    return LaneKernel(grammar, number);
}

/* The parameters, subscripts and accumulators that all kinds of pattern.h are made of. */
#include "pattern.h"

#include <numeric>

using std::string;
using std::to_string;

string loop_over(int axis)
{
    return replaced("for (long i@ = call.ranges[@].begin; i@ < call.ranges[@].end; i@++) ", "@",
                    to_string(axis));
}

Strings parts_of(const string &text)
{
    Strings parts;
    for (size_t start = 0, end = 0; end != string::npos; start = end + 4) {
        end = text.find(" :: ", start);
        parts.push_back(text.substr(start, end - start));
    }
    return parts;
}

PatternWriter::PatternWriter(const Grammar &grammar, const string &kind, int number)
    : Writer(grammar, (uint64_t(kind[0]) << 40) + number)
{
    name = kind + "_" + to_string(number);
    is_cxx = one_in(2);
    is_in_place = one_in(3);
    set_tag("cxx", is_cxx);
    set_tag("mixed", number % 3 > 0);
    set_tag("wild", number % 3 > 1);
    set_tag("apart", !is_in_place);
    size_type = any_of({"int", "long"});
    names["S"] = {"(unsigned)k"};
    add_scalar("int", "k");
    add_scalar("unsigned", "rarity");
}

void PatternWriter::add_indices(int count)
{
    rank = count;
    const string type = expand("$index_type");
    is_shifted = (type == "int" || type == "long") && one_in(6);
    Strings indices;
    for (int axis = 0; axis < rank; axis++) {
        indices.push_back("i" + to_string(axis));
        parameters.push_back({type + " " + indices.back(), indices.back(), ""});
        add_scalar(size_type, extent(axis));
    }
    clauses.push_back("index(" + joined(indices, ", ") + ")");
}

string PatternWriter::index(int axis) const
{
    const string plain = "i" + to_string(axis);
    return is_shifted ? "(" + plain + " + k)" : plain;
}

string PatternWriter::extent(int axis)
{
    return "n" + to_string(axis);
}

string PatternWriter::subscript(const std::vector<int> &axes, const string &form)
{
    const string inner_form = "($outer * $E + " + form + ")";
    string text;
    for (const int axis : axes) {
        names["I"] = {index(axis)};
        names["E"] = {extent(axis)};
        names["outer"] = {text};
        text = expand(text.empty() ? form : inner_form);
    }
    return text;
}

string PatternWriter::volume(const std::vector<int> &axes)
{
    Strings extents;
    for (const int axis : axes)
        extents.push_back(extent(axis));
    return joined(extents, " * ");
}

std::vector<int> PatternWriter::all_axes() const
{
    std::vector<int> axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    return axes;
}

void PatternWriter::add_scalar(const string &type, const string &scalar)
{
    parameters.push_back({type + " " + scalar, scalar, scalar});
}

void PatternWriter::add_array(const string &type, const string &array, const string &length,
                              bool is_small)
{
    const string element = replaced(type, "const ", "");
    const bool is_real = element == "float" || element == "double";
    const string filling = !is_small ? "bits" : is_real ? "reals" : "integers";
    const bool is_restrict = !is_in_place && one_in(10);
    parameters.push_back({type + (is_restrict ? " *__restrict__ " : " *") + array, array, array});
    pointers += "const auto " + array + " = (" + type + " *)call.arrays[" +
                to_string(array_rows.size()) + "]; ";
    array_rows.push_back("{\"" + array + "\", sizeof(" + element + "), alignof(" + element +
                         "), Filling::" + filling + ", " + to_string(is_real) + "}");
    array_lengths.push_back(length);
}

Strings PatternWriter::add_input_and_output(const string &x_length, const string &y_length)
{
    const string input = expand("$element_type");
    const string output = is_in_place || one_in(2) ? input : expand("$element_type");
    add_array("const " + input, "x", x_length, true);
    if (is_cxx && one_in(3)) {
        template_argument = input;
        parameters.back().declaration = "const X *x";
    }
    add_array(output, "y", y_length, true);
    return {"const " + input, output};
}

PatternWriter::Accumulator PatternWriter::add_result(const string &result, Accumulator accumulator)
{
    add_array(accumulator.type, result, "1", false);
    accumulator.text = "(*" + result + ")";
    identities += expand_for(accumulator, "$identity ");
    if (is_cxx && one_in(2)) {
        parameters.back() = {accumulator.type + " &" + result, accumulator.text, result};
        accumulator.text = result;
    }
    return accumulator;
}

PatternWriter::Accumulator PatternWriter::new_accumulator(const Strings &operators)
{
    Accumulator accumulator = {"", "", pick(operators)};
    accumulator.type = expand_for(accumulator, "$total_type");
    return accumulator;
}

string PatternWriter::expand_for(const Accumulator &accumulator, const string &text)
{
    const string &type = accumulator.type;
    const std::set<string> before = tags;
    tags.insert(accumulator.tag);
    set_tag("real", type == "float" || type == "double");
    set_tag("whole", !tags.count("real") && !isupper(type[0]));
    names["A"] = {accumulator.text};
    names["B"] = {type};
    string expanded = expand(text);
    tags = before;
    return expanded;
}

void PatternWriter::finish()
{
    add_array("unsigned", "tally", "8", false);
    shuffle(parameters);
}

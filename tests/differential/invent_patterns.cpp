/* Usage: invent_patterns FOLDER lanes|axes|totals|scan|patterns FIRST COUNT [OMITTED...]
 *
 * Writes random valid kernels from FOLDER/patterns.txt. A kernel depends on its kind and number
 * alone; `patterns` takes the other kinds in turn. The kernels named last are left out.
 *
 *   in_c.c, in_cxx.cpp   the kernels
 *   serial_c.c           the C kernels again, under other names, for a C compiler
 *   cases.cpp            the C++ kernels again, a serial loop for each kernel, and their table */
#include "pattern.h"

#include <algorithm>
#include <fstream>
#include <sstream>

using std::string;
using std::to_string;

namespace
{

const string helpers = "#include \"pattern_helpers.h\"\n";
const string serial_atomics =
    "#define kgen_atomic_add(p, v) __atomic_fetch_add(p, v, __ATOMIC_RELAXED)\n";

string list_of(const Pattern &pattern, string Pattern::Parameter::*part)
{
    Strings parts;
    for (const Pattern::Parameter &parameter : pattern.parameters)
        if (!(parameter.*part).empty())
            parts.push_back(parameter.*part);
    return "(" + joined(parts, ", ") + ")";
}

string indented(const string &text)
{
    std::istringstream lines(text);
    string result;
    long depth = 1;
    for (string line; getline(lines, line);) {
        result += string(line[0] == '#' ? 0 : 4 * (depth - (line[0] == '}')), ' ') + line + "\n";
        depth +=
            std::count(line.begin(), line.end(), '{') - std::count(line.begin(), line.end(), '}');
    }
    return result;
}

string definition_of(const Pattern &pattern)
{
    string head = "\n#pragma kgen kernel " + joined(pattern.clauses, " ");
    if (pattern.template_argument.empty())
        head += "\nvoid " + pattern.name;
    else
        head += " instance(" + pattern.name + ": " + pattern.template_argument +
                ")\ntemplate <class X> void " + pattern.name + "_of";
    return head + list_of(pattern, &Pattern::Parameter::declaration) + "\n{\n" +
           indented(pattern.body) + "}\n";
}

string serial_loop_of(const Pattern &pattern)
{
    string text = pattern.identities;
    for (int axis = 0; axis < pattern.rank; axis++)
        text += loop_over(axis);
    return text + (pattern.is_cxx ? "serial::" : "serial_") + pattern.name +
           (pattern.template_argument.empty() ? "" : "_of") +
           list_of(pattern, &Pattern::Parameter::argument) + ";";
}

string launch_of(const Pattern &pattern)
{
    string text = "return " + pattern.name + "_launch(nullptr, ";
    for (int axis = 0; axis < pattern.rank; axis++)
        text += "call.ranges[" + to_string(axis) + "], ";
    return text + list_of(pattern, &Pattern::Parameter::launched).substr(1) + ";";
}

string row_of(const Pattern &pattern)
{
    const string scalars = "const auto &[extents, n, pitch, k, rarity] = call.scalars; "
                           "const auto &[n0, n1, n2, n3, n4, n5] = extents; ";
    string row = "{\"" + pattern.name + "\", ";
    for (const int fact : {pattern.rank, +pattern.has_rows, pattern.least_n, +pattern.is_n_fixed,
                           +pattern.is_shifted, +pattern.is_in_place})
        row += to_string(fact) + ", ";
    row += "\n [](const PatternCall &call, size_t *lengths) { " + scalars;
    for (const string &length : pattern.array_lengths)
        row += "*lengths++ = " + length + "; ";
    const string next_function = "},\n [](const PatternCall &call) { " + scalars + pattern.pointers;
    row += next_function + serial_loop_of(pattern) + next_function + launch_of(pattern);
    return row + "},\n {" + joined(pattern.array_rows, ", ") + "}},\n";
}

Pattern invent_pattern(const Grammar &grammar, const string &kind, int number)
{
    const Strings in_turn = {"lanes", "axes", "scan", "lanes", "totals"};
    if (kind == "patterns")
        return invent_pattern(grammar, in_turn[number % in_turn.size()], number);
    if (kind == "lanes")
        return invent_lane_kernel(grammar, number);
    if (kind == "scan")
        return invent_scan_kernel(grammar, number);
    return invent_box_kernel(grammar, kind == "axes", number);
}

bool save(const string &path, const string &text)
{
    return bool(std::ofstream(path) << text << std::flush);
}

} // namespace

int main(int argc, char **argv)
{
    if (argc < 5)
        return EXIT_FAILURE;
    const Grammar grammar = read_grammar(string(argv[1]) + "/patterns.txt");
    const int first = std::stoi(argv[3]), count = std::stoi(argv[4]);
    string sources[] = {helpers, helpers}; /* C, then C++ */
    string renames, declarations, rows;
    for (int number = first; number < first + count; number++) {
        const Pattern pattern = invent_pattern(grammar, argv[2], number);
        if (std::find(argv + 5, argv + argc, pattern.name) != argv + argc)
            continue;
        sources[pattern.is_cxx] += definition_of(pattern);
        rows += row_of(pattern);
        if (pattern.is_cxx)
            continue;
        renames += "#define " + pattern.name + " serial_" + pattern.name + "\n";
        declarations += "extern \"C\" void serial_" + pattern.name +
                        list_of(pattern, &Pattern::Parameter::declaration) + ";\n";
    }
    const string cases = helpers + "#include \"pattern_case.h\"\n#include \"in_c.kgen.h\"\n" +
                         "#include \"in_cxx.kgen.h\"\n" + serial_atomics +
                         "namespace serial {\n#include \"in_cxx.cpp\"\n}\n" + declarations +
                         "const PatternCase pattern_cases[] = {\n" + rows + "{}};\n";
    const bool is_saved =
        save("in_c.c", sources[0]) && save("in_cxx.cpp", sources[1]) && save("cases.cpp", cases) &&
        save("serial_c.c", helpers + serial_atomics + renames + "#include \"in_c.c\"\n");
    return is_saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Usage: invent FOLDER bare|mixed|access|race|arithmetic|window FIRST COUNT [OMITTED...]
 *
 * Writes random valid kernels from the grammars in FOLDER. A kernel depends on its kind and number
 * alone. For bare and race ones, a COUNT of 0 means one for each line. The kernels named last
 * are left out.
 *
 *   in_c.c, in_cxx.cpp   the kernels, with their types in in_c.h and in_cxx.h
 *   serial_c.c           the C kernels again, under other names, for a C compiler
 *   serial.cpp           the C++ kernels again, and a serial loop for each kernel
 *   cases.cpp            their table of cases */
#include "kernel.h"

#include <algorithm>
#include <fstream>

using std::string;
using std::to_string;

namespace
{

struct File {
    string name, text;

    string next_place() const
    {
        return name + ":" + to_string(std::count(text.begin(), text.end(), '\n') + 1);
    }

    bool save() const { return bool(std::ofstream(name) << text << std::flush); }
};

string content_of(const string &type)
{
    if (type == "float" || type == "double")
        return "small_float";
    return type == "int" || type == "long" ? "small_integer" : type == "bool" ? "flag" : "bits";
}

string list_of(const std::vector<Parameter> &parameters, string Parameter::*part,
               const string &separator = ", ")
{
    Strings parts;
    for (const Parameter &parameter : parameters)
        if (!(parameter.*part).empty())
            parts.push_back(parameter.*part);
    return joined(parts, separator);
}

string signature_of(const Kernel &kernel)
{
    return "(" + list_of(kernel.parameters, &Parameter::declaration) + ")";
}

/* Returns the place of the kernel's statements. */
string write_text(const Kernel &kernel, File &source, File &header)
{
    const string pragma = "#pragma kgen kernel " + joined(kernel.clauses, " ") + "\n";
    const string signature = signature_of(kernel);
    const string body = "\n{\n    " + joined(kernel.statements, "\n    ") + "\n}\n";
    header.text += kernel.types;
    File &file = kernel.members.empty() ? source : header;
    file.text += "\n" + kernel.ahead;
    string place = file.next_place();
    if (kernel.members.empty()) {
        source.text += pragma + (kernel.template_argument.empty() ? "" : "template <class X> ") +
                       "void " + kernel.name + signature + body;
    } else {
        header.text += "struct " + kernel.name + "_functor {\n" +
                       list_of(kernel.members, &Parameter::declaration, "; ") +
                       ";\nKGEN_FUNCTION void operator()" + signature + " const" + body + "};\n";
        source.text +=
            "\n" + pragma + "using " + kernel.name + "_alias = " + kernel.name + "_functor;\n";
    }
    return place;
}

string functor_object(const Kernel &kernel)
{
    return kernel.name + "_functor{" + list_of(kernel.members, &Parameter::serial) + "}";
}

string serial_loop(const Kernel &kernel)
{
    const string function = !kernel.is_cxx           ? "serial_" + kernel.name
                            : kernel.members.empty() ? kernel.name + kernel.template_argument
                                                     : functor_object(kernel);
    const string declaration =
        kernel.is_cxx ? "" : "extern \"C\" void " + function + signature_of(kernel) + ";\n";
    return declaration + "void " + kernel.name + "_loop(const Call &call) { " +
           kernel.start_totals + "FOR_EACH_INDEX(call) { trace_next_call(); " + kernel.start_parts +
           function + "(" + list_of(kernel.parameters, &Parameter::serial) + "); " +
           kernel.merge_parts + "} }\n";
}

string table_row(const Kernel &kernel, const string &place)
{
    Strings arguments = {"nullptr"};
    for (int axis = kernel.rank - 1; axis >= 0; axis--)
        arguments.push_back("call.ranges[" + to_string(axis) + "]");
    if (!kernel.members.empty())
        arguments.push_back(functor_object(kernel));
    arguments.push_back(list_of(kernel.parameters, &Parameter::launched));
    return "{&" + kernel.name + "_kgen_info,\n [](const Call &call) { return " + kernel.name +
           "_launch(" + joined(arguments, ", ") + "); },\n serial::" + kernel.name + "_loop, \"" +
           place + "\", \"" + joined({kernel.features.begin(), kernel.features.end()}, " ") +
           "\", Family::" + kernel.family + ", Conflicts::" + kernel.conflicts + ", " +
           to_string(kernel.skips_odd) + ", " + to_string(kernel.result_count) + ", {" +
           joined(kernel.array_rows, ", ") + "}},\n";
}

string grammar_file(const string &kind)
{
    return kind == "access"       ? "accesses.txt"
           : kind == "race"       ? "races.txt"
           : kind == "window"     ? "windows.txt"
           : kind == "arithmetic" ? "arithmetic.txt"
                                  : "traps.txt";
}

Kernel invent_kernel(const Grammar &grammar, const string &kind, int number)
{
    if (kind == "access")
        return invent_access_kernel(grammar, number);
    if (kind == "race")
        return invent_race_kernel(grammar, number);
    if (kind == "arithmetic")
        return invent_arithmetic_kernel(grammar, number);
    if (kind == "window")
        return invent_window_kernel(grammar, number);
    return invent_trap_kernel(grammar, kind == "bare", number);
}

} // namespace

void Kernel::add_sum()
{
    const string result = "(unsigned *)call.results[0]";
    clauses.push_back("reduce(+: sum)");
    add_parameter("unsigned *sum", result);
    statements.push_back("*sum += t;");
    start_totals = "*" + result + " = 0; ";
    result_count = 1;
}

string Kernel::add_array_row(const string &array, const string &type, int length, const string &use,
                             bool is_written, bool is_restrict, const string &content)
{
    const size_t number = std::hash<string>()(type) % 10000000;
    array_rows.push_back("{\"" + array + "\", " + to_string(length) + " * sizeof(" + type +
                         "), alignof(" + type + "), " + to_string(100 * number + length) +
                         ", Content::" + (content.empty() ? content_of(type) : content) +
                         ", Use::" + use + ", " + to_string(is_written) + ", " +
                         to_string(is_restrict) + "}");
    return "call.arrays[" + to_string(array_rows.size() - 1) + "]";
}

int main(int argc, char **argv)
{
    if (argc < 5)
        return EXIT_FAILURE;
    const string kind = argv[2];
    const Grammar grammar = read_grammar(string(argv[1]) + "/" + grammar_file(kind));
    const int first = std::stoi(argv[3]);
    const int count = std::stoi(argv[4]) ? std::stoi(argv[4])
                      : kind == "race"   ? count_races(grammar)
                                         : count_traps(grammar);

    /* By language: C, then C++. */
    File sources[] = {{"in_c.c", "#include \"in_c.h\"\n"},
                      {"in_cxx.cpp", "#include \"in_cxx.h\"\n"}};
    File headers[] = {{"in_c.h", "#pragma once\n#include \"helpers.h\"\n"},
                      {"in_cxx.h", "#pragma once\n#include \"helpers.hpp\"\n"}};
    if (kind == "arithmetic")
        sources[0].text += "#include <math.h>\n#include <stdlib.h>\n";
    string renames;
    string loops;
    string declarations;
    string rows;
    for (int number = first; number < first + count; number++) {
        const Kernel kernel = invent_kernel(grammar, kind, number);
        if (std::find(argv + 5, argv + argc, kernel.name) != argv + argc)
            continue;
        const string place = write_text(kernel, sources[kernel.is_cxx], headers[kernel.is_cxx]);
        renames += "#define " + kernel.name + " serial_" + kernel.name + "\n";
        loops += serial_loop(kernel);
        declarations += "void " + kernel.name + "_loop(const Call &call);\n";
        rows += table_row(kernel, place);
    }
    const File serial_c = {"serial_c.c",
                           "#include \"serial_c.h\"\n" + renames + "#include \"in_c.c\"\n"};
    /* The namespace keeps the linker from sharing inline helpers with the generated code. */
    const File serial = {"serial.cpp", "#include \"serial.h\"\nnamespace serial {\n"
                                       "#include \"in_c.h\"\n#include \"in_cxx.cpp\"\n" +
                                           loops + "}\n"};
    const File table = {"cases.cpp", "#include \"case.h\"\n#include \"helpers.hpp\"\n"
                                     "#include \"in_c.kgen.h\"\n#include \"in_cxx.kgen.h\"\n"
                                     "namespace serial {\n" +
                                         declarations + "}\nconst Case cases[] = {\n" + rows +
                                         "{}};\n"};
    for (const File &file :
         {sources[0], sources[1], headers[0], headers[1], serial_c, serial, table})
        if (!file.save())
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}

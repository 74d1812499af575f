/* Invents a C kernel that is about types, from arithmetic.txt.
 *
 * This file chooses the topic, the parameters and which elements a call owns. The grammar chooses
 * the expressions. Each observed value has an element of its own, so a mismatch names its
 * statement. */
#include "case.h"
#include "kernel.h"

namespace
{

using std::string;
using std::to_string;

class ArithmeticKernel : public Kernel, Writer
{
  public:
    ArithmeticKernel(const Grammar &grammar, int number)
        : Writer(grammar, (UINT64_C(1) << 32) + number)
    {
        const std::vector<Strings> topics = {{},
                                             {"short"},
                                             {"enums"},
                                             {"fields"},
                                             {"sizes"},
                                             {"maths"},
                                             {"enums", "fields", "sizes", "maths"}};
        const Strings &topic = topics[number % topics.size()];
        tags.insert(topic.begin(), topic.end());
#ifndef __clang__
        tags.insert("gcc");
#endif
        name = "arithmetic_" + to_string(number);
        family = "arithmetic";
        clauses.push_back("index(i)");
        parameters.push_back(
            {any_of<string>({"int", "long", "unsigned", "size_t"}) + " i", "i0", ""});
        add_parameter("int n", "call.n");
        names["K"] = {name};
        names["nothing"] = {""};
        add_types();
        add_scalars();
        ahead = "/* Topics: " + joined(topic, ", ") + " */\n" + expand("$helpers");
        tags.count("short") ? add_short_statements() : add_statements();
        add_arrays();
        if (one_in(4))
            clauses.push_back("items(" + to_string(any_of({2, 3, 4})) + ")");
        shuffle(parameters);
    }

  private:
    string integer_type; /* of the array a */
    int observed = 0;

    void add_parameter(const string &declaration, const string &argument)
    {
        parameters.push_back({declaration, argument, argument});
    }

    void add_types()
    {
        for (const string width : {"A", "B", "C", "D"})
            names[width] = {to_string(between(2, 12))};
        names["M"] = {to_string(between(17, 31))};
        types = expand("$types");
        integer_type = expand("$plain_type");
        if (integer_type.find("char") != string::npos ||
            integer_type.find("short") != string::npos || integer_type.find("unsigned") == 0)
            tags.insert("wraps");
    }

    void add_scalars()
    {
        Strings declarations;
        const auto add = [&](const string &scalar, const string &rule, const string &drawn_as,
                             const string &reduction = "") {
            const string type = expand(rule);
            declarations.push_back(type + " " + scalar);
            add_parameter(declarations.back(),
                          "(" + type + ")(drawn<" + (drawn_as.empty() ? type : drawn_as) +
                              ">(call, '" + scalar[0] + "')" + reduction + ")");
        };
        add("c", "$byte_type", "");
        add("h", "$short_type", "");
        add("u", "unsigned", "");
        add("l", "$long_type", "");
        add("f", "float", "double");
        add("g", "double", "");
        add("e", "enum $K_kind", "unsigned char", " % 8");
        add("o", "$K_slope", "unsigned char", " % 6 - 2");
        add("q", "struct $K_fields", "");
        add_parameter("int on", "call.on");
        names["P"] = {joined(declarations, ", ") + ", int on"};
    }

    /* Only a kernel that uses nothing but p[i] can be staged. */
    void choose_cells()
    {
        const auto [home, gap] = any_of<std::pair<string, string>>({{"i", ""},
                                                                    {"i", "n"},
                                                                    {"4 * i", "1"},
                                                                    {"4 * i", "1"},
                                                                    {"8 * i + 1", "2"},
                                                                    {"n - 1 - i", "n"}});
        names["H"] = {home};
        names["G"] = {gap};
        tags.insert("arrays");
        if (!gap.empty())
            tags.insert("strided");
        if (one_in(3))
            tags.insert("single");
    }

    string next_observation()
    {
        if (!tags.count("strided"))
            return "out[i] *= 31, out[i] +=";
        return "out[" + to_string(ELEMENTS_OF_INDEX) + " * i + " + to_string(observed++) + "] =";
    }

    void add_statement(const string &text)
    {
        statements.push_back(replaced(expand(text), " * 1]", "]"));
    }

    void add_short_statements()
    {
        const int width = any_of({2, 2, 3, 4});
        names["H"] = {to_string(width) + " * i"};
        names["V"] = {any_of({"a", "x"})};
        for (int part = 0; part < width; part++) {
            names["E"] = {"$V[$H + " + to_string(part) + "]"};
            add_statement("$in_place");
        }
    }

    void add_statements()
    {
        choose_cells();
        actions["see"] = [this] { return next_observation(); };
        /* One observation may take two elements. */
        for (int n = 0; n < ELEMENTS_OF_INDEX - 1 && observed < ELEMENTS_OF_INDEX - 1; n++) {
            if (one_in(2))
                add_statement("$statement");
            add_statement("$observation");
        }
        if (!tags.count("maths"))
            return;
        add_statement("near[$H] = $inexact;");
        if (tags.count("strided"))
            add_statement("near[$H + $G] = $inexact;");
    }

    void add_array(const string &array, const string &type, const string &content, bool is_written)
    {
        const bool is_restrict = one_in(8);
        const string pointer = (is_written ? "" : "const ") + type + " *";
        add_parameter(pointer + (is_restrict ? "restrict " : "") + array,
                      "(" + pointer + ")" +
                          add_array_row(array, type, 1, "own", is_written, is_restrict, content));
    }

    void add_arrays()
    {
        const string input_type = expand("$integer_type");
        add_array("a", integer_type, integer_type == "bool" ? "flag" : "bits", true);
        add_array("b", input_type, input_type == "bool" ? "flag" : "bits", false);
        add_array("x", expand("$real_type"), "real", true);
        add_array("out", "unsigned long long", "bits", true);
        if (tags.count("fields"))
            add_array("r", expand("struct $K_fields"), "bits", true);
        if (tags.count("maths"))
            add_array("near", "double", tags.count("single") ? "near_float" : "near_double", true);
    }
};

} // namespace

Kernel invent_arithmetic_kernel(const Grammar &grammar, int number)
{
    return ArithmeticKernel(grammar, number);
}

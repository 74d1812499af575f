/* Invents a kernel that is about subscripts, from accesses.txt, or about races, from races.txt.
 *
 * This file chooses the parameters: the types of indices and scalars, and how each array reaches
 * the function. The grammar chooses the statements. Nothing here proves a kernel's calls
 * independent; access_trials.cpp finds out in which launches they are. */
#include "kernel.h"

namespace
{

using std::string;
using std::to_string;

enum { ROW_LENGTH = 8 };

struct ArrayText {
    string name;
    string number;  /* the type of what is loaded or stored */
    string shape;   /* of an element: "number", "pair" or "row" */
    string element; /* its type, with any const */
    string pointer; /* an expression */
    string pitch = "pitch";
    string home, gap; /* a call's own elements are home + (0 to 3) * gap; empty if it reads any */
    bool is_written = false, is_optional = false;
    Strings tags;
};

class AccessKernel : public Kernel, Writer
{
  public:
    AccessKernel(const Grammar &grammar, int number) : Writer(grammar, ~uint64_t(number))
    {
        name = "access_" + to_string(number);
        family = "accesses";
        is_cxx = one_in(2);
        is_functor = is_cxx && one_in(6);
        rank = any_of({1, 1, 1, 2, 2, 3});
        is_straight = number % 8 == 7;
        has_plain_types = is_straight || one_in(2);
        set_tag("c++", is_cxx);
        set_tag("rank1", rank == 1);
        set_tag("rank2", rank == 2);
        set_tag("rank3", rank == 3);
        set_tag("nonlinear", !is_straight && !one_in(3));
        set_tag("hard", one_in(2));
        names["nothing"] = {""};
        actions["access"] = [this] { return access(pick(arrays), "$form", one_in(2)); };
        start_function();
        add_arrays();
        is_straight ? add_straight_statements() : add_statements();
        add_clauses();
        shuffle(parameters);
    }

    AccessKernel(const Grammar &grammar, int number, const Production &race)
        : Writer(grammar, (UINT64_C(2) << 32) + number)
    {
        name = "race_" + to_string(number);
        family = "races";
        conflicts = race.rule;
        tags.insert(race.tags.begin(), race.tags.end());
        is_cxx = tags.count("c++") || one_in(2);
        /* A functor stands in a header, which the host's compiler reads too. */
        is_functor = is_cxx && one_in(6) && race.text.find("atomic") == string::npos;
        rank = tags.count("rank3") ? 3 : tags.count("rank2") ? 2 : 1;
        has_plain_types = true;
        start_function();
        if (tags.count("any_index") && one_in(2))
            parameters[0].declaration = any_of({"unsigned i", "size_t i"});
        add_race(race.text);
        shuffle(parameters);
    }

  private:
    bool is_functor, has_plain_types;
    bool is_straight = false; /* has no branch or loop, so that compilers vectorise it */
    std::vector<ArrayText> arrays;
    int helper_count = 0;

    void add_scalars()
    {
        const string usual = any_of({"int", "int", "long"});
        const auto next_type = [&] {
            return has_plain_types || one_in(2) ? usual : expand("$any_integer");
        };
        Strings indices;
        for (int axis = rank - 1; axis >= 0; axis--) {
            indices.push_back(string(1, "ijk"[axis]));
            parameters.push_back({next_type() + " " + indices.back(), "i" + to_string(axis), ""});
        }
        clauses.push_back("index(" + joined(indices, ", ") + ")");
        names["index"] = indices;
        if (has_plain_types)
            names["any_integer"] = {"int", "long"};
        for (const string scalar : {"n", "m", "d", "step", "pitch", "plane"})
            add_parameter(next_type() + " " + scalar, "call." + scalar);
        add_parameter(usual + " volume", "call.volume");
        add_parameter("unsigned s", "call.s");
        add_parameter("int on", "call.on");
        statements.push_back("unsigned t = s;");
    }

    void start_function()
    {
        names["D"] = {is_functor ? "KGEN_FUNCTION inline" : "static"};
        if (is_functor)
            clauses.push_back("name(" + name + ")");
        add_scalars();
    }

    string element_type(const string &number, const string &shape)
    {
        if (shape != "row")
            return shape == "pair" ? "pair" : number;
        string row = name + "_row_of_" + replaced(number, " ", "_");
        const string definition =
            "typedef " + number + " " + row + "[" + to_string(ROW_LENGTH) + "];\n";
        if (types.find(definition) == string::npos)
            types += definition;
        return row;
    }

    void pass_as_pointer(ArrayText &array, const string &value, bool is_restrict)
    {
        const string &a = array.name;
        const string number = (array.is_written ? "" : "const ") + array.number;
        const string row = "[" + to_string(ROW_LENGTH) + "]";
        string declaration =
            array.element + any_of<string>({" *" + a, " *" + a, " " + a + "[]", " " + a + "[2]"});
        if (array.shape == "row")
            declaration = number + (one_in(3) ? " (*" + a + ")" : " " + a + "[]") + row;
        if (is_restrict)
            declaration = array.element + (is_cxx ? " *__restrict__ " : " *restrict ") + a;
        add_parameter(declaration, value);
        array.tags.push_back("assignable");
    }

    void pass_in_struct(ArrayText &array, const string &value)
    {
        string type = "struct " + name + "_" + array.name;
        string initialiser = "{1, " + value + ", (int)call.pitch}";
        string path = array.name;
        types += type + " { char kind; " + array.element + " *data; int pitch; };\n";
        if (one_in(3)) {
            types += type + "_outer { long before[2]; " + type + " inner; };\n";
            type += "_outer";
            initialiser = "{{2, 3}, " + initialiser + "}";
            path += ".inner";
        }
        const bool is_reference = is_cxx && one_in(3);
        add_parameter(is_reference ? "const " + type + " &" + array.name : type + " " + array.name,
                      initialiser);
        array.pointer = path + ".data";
        array.pitch = path + ".pitch";
        if (!is_reference)
            array.tags.push_back("assignable");
    }

    void pass_in_class(ArrayText &array, const string &value)
    {
        /* kgen does not follow the base classes of a Field, so it finds no race there. */
        const bool is_view = conflicts == "planted" || !one_in(3);
        const string type = (is_view ? "View<" : "Field<") + array.element + ">";
        const string object = type + "{" + value + (is_view ? ", (int)call.pitch}" : ", 3}");
        (is_functor ? members : parameters).push_back({type + " " + array.name, object, object});
        array.pointer = array.name + (is_view ? ".data" : ".get()");
        array.tags.push_back(is_view ? "view" : "field");
        if (is_view)
            array.pitch = array.name + ".pitch";
    }

    void pass(ArrayText &array)
    {
        const int length = array.shape == "row" ? ROW_LENGTH : array.shape == "pair" ? 2 : 1;
        const bool is_restrict = !is_functor && one_in(12);
        const string untyped =
            add_array_row(array.name, array.number, length, array.is_optional ? "optional" : "own",
                          array.is_written, is_restrict);
        const string value = "(" + array.element + " *)" + untyped;
        array.pointer = array.name;
        if (!is_restrict)
            array.tags.push_back("unrestricted");
        if (is_cxx && !is_restrict && one_in(4)) {
            pass_in_class(array, value);
        } else if (is_functor) {
            members.push_back({array.element + " *" + array.name, value, value});
        } else if (is_restrict || !one_in(3)) {
            pass_as_pointer(array, value, is_restrict);
        } else if (!one_in(4)) {
            pass_in_struct(array, value);
        } else {
            add_parameter((array.is_written ? "void *" : "const void *") + array.name, untyped);
            array.pointer = "((" + array.element + " *)" + array.name + ")";
        }
    }

    /* Arrays mostly agree in type and in their own elements, so that they can overlap. */
    void add_arrays()
    {
        const auto next_shape = [&] { return one_in(4) ? any_of({"pair", "row"}) : "number"; };
        const string number = pick(numbers);
        const string shape = next_shape();
        names["W"] = {"@pitch"};
        const string cell = expand("$cell");
        const bool is_interleaved = is_straight || one_in(2);
        const int outputs = any_of({1, 1, 2});
        const int count = outputs + between(1, 3);
        for (int n = 0; n < count; n++) {
            ArrayText array;
            array.name = string(1, "abuvw"[n]);
            array.is_written = n < outputs;
            array.is_optional = n > 0 && !is_straight && one_in(8);
            array.shape = one_in(6) ? next_shape() : shape;
            array.number = array.shape == "pair" ? "unsigned" : one_in(6) ? pick(numbers) : number;
            array.element =
                (array.is_written ? "" : "const ") + element_type(array.number, array.shape);
            pass(array);
            if (array.is_written || n == outputs || one_in(3)) {
                const string own =
                    replaced(one_in(4) ? expand("$cell") : cell, "@pitch", array.pitch);
                array.home = is_interleaved ? "4 * (" + own + ")" : own;
                array.gap = is_interleaved ? "1" : "volume";
            }
            arrays.push_back(array);
        }
        if (!one_in(5))
            return;
        add_keys();
        statements.push_back(expand("const int g = key[$index];"));
    }

    void add_keys()
    {
        add_parameter("const int *key",
                      "(const int *)" + add_array_row("key", "int", 1, "keys", false, false));
        tags.insert("keys");
    }

    /* Moves what precedes `@@` ahead of the function. */
    string without_helpers(string text)
    {
        if (const size_t mark = text.find(" @@ "); mark != string::npos) {
            ahead += text.substr(0, mark) + "\n";
            text.erase(0, mark + 4);
        }
        return text;
    }

    void add_race(const string &text)
    {
        ArrayText array;
        array.shape = tags.count("pair") ? "pair" : "number";
        array.number = tags.count("pair") || tags.count("unsigned") ? "unsigned" : pick(numbers);
        names["T"] = {element_type(array.number, array.shape)};
        names["F"] = {name + "_helper"};
        for (const string rule : {"U", "B", "A"}) {
            if (text.find('$' + rule) == string::npos)
                continue;
            array.name = string(1, char(tolower(rule[0])));
            array.is_written = rule != "U";
            array.element = (array.is_written ? "" : "const ") + names["T"][0];
            pass(array);
            names[rule] = {array.pointer};
            names["W"] = {array.pitch};
        }
        if (tags.count("keys"))
            add_keys();
        statements.push_back(without_helpers(expand(text)));
    }

    /* Another array that the same statement could use, or else the array itself. */
    const ArrayText &alternative_to(const ArrayText &array) const
    {
        for (const ArrayText &other : arrays)
            if (&other != &array && other.element == array.element && !other.is_optional)
                return other;
        return array;
    }

    /* Turns each `element` into a load or a store. */
    string use_elements(string text, bool stores)
    {
        for (size_t start; (start = text.find('`')) != string::npos;) {
            const size_t end = text.find('`', start + 1);
            const string element = text.substr(start + 1, end - start - 1);
            names["E"] = {element[0] == '*' ? "(" + element + ")" : element};
            text.replace(start, end + 1 - start, expand(stores ? "$store" : "$load"));
        }
        return text;
    }

    string access(const ArrayText &array, const string &form, bool may_store)
    {
        const std::set<string> outer_tags = tags;
        const bool stores = may_store && array.is_written;
        tags.insert(array.tags.begin(), array.tags.end());
        tags.insert({array.shape, array.home.empty() ? "free" : "own", stores ? "store" : "load"});
        set_tag("bits", array.number.find("unsigned") == 0);
        names["P"] = {array.pointer};
        names["O"] = {alternative_to(array).pointer};
        names["V"] = {array.name};
        names["W"] = {array.pitch};
        names["T"] = {array.element};
        names["N"] = {array.number};
        names["Q"] = {array.is_written ? "" : "const "};
        names["F"] = {name + "_helper" + to_string(helper_count++)};
        names["H"] = {array.home.empty() ? "$subscript" : array.home};
        names["G"] = {array.home.empty() ? expand("$gap") : array.gap};
        string text = without_helpers(replaced(use_elements(expand(form), stores), " * 1]", "]"));
        if (array.is_optional)
            text = expand("if ($present) { ") + text + " }";
        tags = outer_tags;
        return text;
    }

    void add_statements()
    {
        for (int n = any_of({0, 0, 1, 1, 2}); n > 0; n--)
            statements.push_back(expand("$opening"));
        if (const ArrayText &array = pick(arrays); !array.is_optional && one_in(5))
            statements.push_back(access(array, "$move", false));
        for (int n = between(1, 3); n > 0; n--)
            statements.push_back(expand("$statement"));
        /* A store, then loads through the other names: a wrong `restrict` reorders these. */
        if (!one_in(4))
            statements.push_back(access(arrays[0], "$direct", true));
        for (size_t n = 1; n < arrays.size(); n++)
            if (!arrays[n].home.empty() && !one_in(4))
                statements.push_back(access(arrays[n], "$direct", false));
        statements.push_back(access(arrays[0], "$result", true));
    }

    /* A vectoriser joins a cell's stores, and so moves them past the loads between them. */
    void add_straight_statements()
    {
        for (const string part : {"0", "1", "2", "3"}) {
            statements.push_back(
                access(arrays[0], "$P[$H + " + part + "]$member = t % 100;", true));
            statements.push_back(access(pick(arrays), "$direct", false));
        }
    }

    void add_clauses()
    {
        if (one_in(6))
            clauses.push_back(rank == 1 ? "block(32)" : "block(8, 4)");
        if (one_in(4))
            clauses.push_back("items(" + to_string(any_of({2, 3, 4})) + ")");
        if (one_in(10))
            add_sum();
    }
};

} // namespace

Kernel invent_access_kernel(const Grammar &grammar, int number)
{
    return AccessKernel(grammar, number);
}

int count_races(const Grammar &grammar)
{
    return int(grammar.size());
}

Kernel invent_race_kernel(const Grammar &grammar, int number)
{
    /* A prime stride reaches every line, and gives a short run lines of each sort. */
    return AccessKernel(grammar, number, grammar[size_t(number) * 7919 % grammar.size()]);
}

/* Invents a kernel for windows and tiles, from windows.txt.
 *
 * This file chooses the arrays, and the cells of each that a call loads and stores. The grammar
 * chooses how that is spelled. A call stores only to its own cells, so the calls are independent
 * whenever the pitches leave room. Most kernels have only one or two unusual features, since any
 * of them may rule a window out and so hide the others. Every third kernel has none, and aims at
 * one kind of wrapper, so that any 27 in a row reach them all. */
#include "kernel.h"

#include <algorithm>

namespace
{

using std::string;
using std::to_string;

/* A kernel draws a few of these as its tags. Those that are listed again are drawn more often. */
const Strings complications = {
    "true_value", "true_value",  "true_value",  "true_value", "integers", "integers", "structs",
    "structs",    "mixed_types", "mixed_types", "mixed",      "mixed",    "parts",    "parts",
    "odd_rows",   "centre",      "optional",    "optional",   "key",      "bias",     "bias",
    "global",     "conditional", "update",      "clause",     "sum"};

struct Aim {
    int rank;
    string tag;
};

const Aim aims[] = {{1, ""},      {2, ""},       {3, ""},           {1, "edges"},     {2, "edges"},
                    {3, "edges"}, {1, "masked"}, {2, "transposed"}, {3, "transposed"}};

/* From the call's own cell, as text: along x, y and z, and then which part of the cell. A text in
 * parentheses is a whole coordinate instead. */
struct Offsets {
    string x = "0", y = "0", z = "0", part = "0";
};

struct Grid {
    string name, type, pointer, pitch;
    Strings members;
    string subscript; /* with the grammar's @x and the like */
    Strings steps;    /* in the order of Offsets */
    string element;   /* with @c and the like */
    int parts = 1;
    bool is_written = false, is_optional = false;
};

Strings split_at(string text, const string &separator)
{
    Strings parts;
    for (size_t at; (at = text.find(separator)) != string::npos;) {
        parts.push_back(text.substr(0, at));
        text.erase(0, at + separator.size());
    }
    parts.push_back(text);
    return parts;
}

/* Removes each piece of text between the two marks, and returns them. */
Strings cut_out(string &text, const string &open, const string &close)
{
    Strings pieces;
    for (size_t start; (start = text.find(open)) != string::npos;) {
        const size_t inside = start + open.size();
        const size_t end = text.find(close, inside);
        pieces.push_back(text.substr(inside, end - inside));
        text.erase(start, end + close.size() - start);
    }
    return pieces;
}

/* Such as " - 2 * n". A negative offset times an unsigned step would wrap. */
string term(const string &offset, const string &step = "1")
{
    if (offset == "0" || step == "0")
        return "";
    const bool is_negative = offset[0] == '-';
    return (is_negative ? " - " + offset.substr(1) : " + " + offset) +
           (step == "1" ? "" : " * (long)(" + step + ")");
}

class WindowKernel : public Kernel, Writer
{
  public:
    WindowKernel(const Grammar &grammar, int number) : Writer(grammar, (UINT64_C(5) << 32) + number)
    {
        name = "window_" + to_string(number);
        family = "windows";
        is_cxx = one_in(2);
        is_functor = is_cxx && one_in(4);
        number % 3 ? draw_traits() : take_aim(aims[number / 3 % std::size(aims)]);
        set_tag("c++", is_cxx);
        set_tag("rank" + to_string(rank), true);
        set_tag("views", one_in(4));
        set_tag("rows", rank > 1);
        if (is_functor) {
            clauses.push_back("name(" + name + ")");
            features.insert("functor");
        }
        names["D"] = {is_functor ? "KGEN_FUNCTION inline" : "static"};
        actions["fold"] = [this] { return each_member("(unsigned)e.@ * #", " + "); };
        actions["fill"] = [this] { return each_member("e.@ = t * #;", " "); };
        actions["assign"] = [this] { return each_member(names["E"][0] + ".@ = t * #;", " "); };
        add_scalars();
        if (has_edges)
            add_extents();
        add_grids();
        add_statements();
        if (has("clause"))
            clauses.push_back(text_of("$clause"));
        if (has("sum")) {
            add_sum();
            features.insert("reduction");
        }
        shuffle(parameters);
    }

  private:
    bool is_functor, is_pointwise, transposes, has_edges;
    bool has_frame = false; /* one test keeps all neighbours inside the edges */
    string usual_integer;
    Strings extents;           /* by axis: where the upper edge is */
    int centre[3] = {0, 0, 0}; /* the offsets of the call's own cell, as in a[i + 1] */
    std::vector<Grid> inputs, outputs;
    Strings optional_pointers, element_members;
    int helper_count = 0;

    bool has(const string &tag) const { return tags.count(tag) != 0; }

    void draw_traits()
    {
        rank = any_of({1, 1, 1, 2, 2, 2, 3, 3});
        is_pointwise = one_in(rank == 1 ? 2 : 4);
        has_edges = one_in(3);
        transposes = rank > 1 && !has_edges && one_in(3);
        for (int n = any_of({1, 1, 1, 1, 2, 2, 2, 3, 7}) - has_edges; n > 0; n--)
            tags.insert(pick(complications));
        if (has_edges)
            tags.insert(any_of({"", "integers", "integers", "sum"}));
    }

    void take_aim(const Aim &aim)
    {
        rank = aim.rank;
        has_edges = aim.tag == "edges";
        transposes = aim.tag == "transposed";
        is_pointwise = transposes || aim.tag == "masked";
        tags.insert({"aimed", aim.tag == "masked" ? "key" : "", aim.tag});
    }

    string new_name() { return name + "_helper" + to_string(helper_count++); }

    /* Expands the text, and takes out its features. */
    string text_of(const string &pattern)
    {
        string text = expand(pattern);
        for (const string &feature : cut_out(text, "[[", "]]"))
            features.insert(feature);
        return text;
    }

    void add_statement(const string &pattern)
    {
        names["G"] = {new_name()};
        string text = text_of(pattern);
        for (const string &definition : cut_out(text, "`", "`"))
            ahead += definition + "\n";
        if (!text.empty())
            statements.push_back(text);
    }

    /* In the pattern, @ is a member and # an odd number. */
    string each_member(const string &pattern, const string &separator) const
    {
        Strings parts;
        for (const string &member : element_members)
            parts.push_back(
                replaced(replaced(pattern, "#", to_string(2 * parts.size() + 1)), "@", member));
        return joined(parts, separator);
    }

    void add_scalars()
    {
        usual_integer = text_of(has("integers") ? "$integer" : "$signed");
        const bool are_alike = !has("integers") || one_in(2);
        const auto next_type = [&] { return are_alike ? usual_integer : text_of("$integer"); };
        Strings indices;
        for (int axis = rank - 1; axis >= 0; axis--) {
            indices.push_back(string(1, "ijk"[axis]));
            parameters.push_back({next_type() + " " + indices.back(), "i" + to_string(axis), ""});
        }
        clauses.push_back("index(" + joined(indices, ", ") + ")");
        names["index"] = indices;
        const bool has_halo = rank > 1 && one_in(5);
        names["L"] = {has_halo ? "(n + 2)" : "n"};
        add_parameter(next_type() + " n", has_halo ? "call.n - 2" : "call.n");
        for (const string scalar : {"m", "h", "d", "step", "pitch"})
            add_parameter(next_type() + " " + scalar, "call." + scalar);
        for (const string scalar : {"plane", "volume"})
            add_parameter(replaced(next_type(), "short", "int") + " " + scalar, "call." + scalar);
        add_parameter("unsigned s", "call.s");
        add_parameter("int on", "call.on & 1");
        statements.push_back("unsigned t = s;");
        if (has("centre") || (!is_pointwise && one_in(8))) {
            std::fill_n(centre, rank, any_of({1, 1, 2}));
            features.insert("store_offset");
        }
    }

    void add_extents()
    {
        features.insert("edges");
        set_tag("signed", !features.count("unsigned"));
        has_frame = is_pointwise || one_in(3);
        const bool is_at_pitch = one_in(2);
        for (int axis = 0; axis < rank; axis++) {
            if (is_at_pitch) {
                extents.push_back(text_of("[[edge_at_pitch]]") + "nmh"[axis]);
            } else if (axis == 0 && rank > 1 && one_in(3)) {
                extents.push_back(text_of("[[fixed_edge]]FIXED_EDGE"));
            } else {
                names["W"] = {string("n") + "xyz"[axis]};
                add_parameter(text_of(usual_integer + " $W"),
                              "call.extents[" + to_string(axis) + "]");
                extents.push_back(text_of("$extent"));
            }
        }
    }

    Grid new_grid(const string &array, const string &element)
    {
        Grid grid;
        grid.name = grid.pointer = array;
        grid.members = split_at(element, " ");
        grid.type = grid.members[0];
        grid.members.erase(grid.members.begin());
        return grid;
    }

    static string pointee(const Grid &grid)
    {
        return (grid.is_written ? "" : "const ") + grid.type;
    }

    /* Returns the array's untyped pointer in a Call. */
    string add_row(const Grid &grid, bool is_restrict = false)
    {
        const bool is_padded = grid.type == "padded_word" || grid.type == "padded_long";
        const string use = grid.name == "key" ? "keys" : grid.is_optional ? "optional" : "own";
        return add_array_row(grid.name, grid.type, 1, use, grid.is_written, is_restrict,
                             is_padded ? "padded" : "");
    }

    void add_object(const string &declaration, const string &value)
    {
        (is_functor ? members : parameters).push_back({declaration, value, value});
    }

    void pass_pointer(const Grid &grid)
    {
        const bool is_restrict = !is_functor && one_in(20);
        add_object(pointee(grid) + (is_restrict ? " *__restrict__ " : " *") + grid.name,
                   "(" + pointee(grid) + " *)" + add_row(grid, is_restrict));
    }

    void pass_view(Grid &grid)
    {
        const bool is_class = is_cxx && one_in(2);
        const string type =
            is_class ? "View<" + pointee(grid) + ">" : "struct " + name + "_" + grid.name;
        if (!is_class)
            types +=
                type + " { " + pointee(grid) + " *data; " + text_of("$signed") + " pitch; };\n";
        add_object(type + " " + grid.name, "{(" + pointee(grid) + " *)" + add_row(grid) +
                                               any_of({", (int)call.pitch}", ", (int)call.n}"}));
        grid.pointer = grid.name + ".data";
        grid.pitch = grid.name + ".pitch";
        names["S"] = {type};
        tags.insert(is_class ? "view" : "holder");
        features.insert("view");
    }

    /* Returns the rule for the ways to reach its cells. */
    string pass(Grid &grid, bool has_plain_rows)
    {
        if (has_plain_rows && has("odd_rows") && one_in(3)) {
            add_object(pointee(grid) + " (*" + grid.name + ")[ROW_CELLS]",
                       "(" + pointee(grid) + " (*)[ROW_CELLS])" + add_row(grid));
            return "$row_way";
        }
        if (has_plain_rows && has("odd_rows") && !one_in(3)) {
            pass_pointer(grid);
            add_parameter(text_of("$signed ") + grid.name + "_bytes",
                          "call.pitch * sizeof(" + grid.type + ")");
            return "$byte_way";
        }
        has("views") && !one_in(4) ? pass_view(grid) : pass_pointer(grid);
        return "$way";
    }

    /* Gives each cell several elements, side by side or in planes of their own. */
    void add_parts(Grid &grid)
    {
        grid.parts = between(2, 4);
        if (one_in(2)) {
            grid.steps[3] = rank == 1 ? "n" : "volume";
            grid.subscript = "@q * " + grid.steps[3] + " + " + grid.subscript;
            features.insert("planar");
            return;
        }
        const string times = to_string(grid.parts) + " * (";
        for (string &step : grid.steps)
            if (step != "0")
                step.insert(0, times) += ")";
        grid.steps[3] = "1";
        grid.subscript = times + grid.subscript + ") + @q";
        features.insert("interleaved");
    }

    void add_grid(Grid grid, const string &layout, bool is_straight)
    {
        const std::set<string> outer_tags = tags;
        grid.steps = split_at(layout + " ; 0", " ; ");
        grid.subscript = grid.steps[0];
        grid.steps.erase(grid.steps.begin());
        if (grid.name != "key" && has("parts") && one_in(2))
            add_parts(grid);
        const bool is_simple = is_straight && grid.parts == 1;
        const string rule = pass(grid, is_simple && rank > 1);
        set_tag("simple", is_simple);
        set_tag("unit", grid.steps[0] == "1");
        set_tag("sure", !grid.is_optional);
        names["P"] = {grid.pointer};
        names["V"] = {grid.name};
        names["T"] = {pointee(grid)};
        names["Q"] = {grid.is_written ? "" : "const "};
        names["I"] = {text_of("$signed")};
        names["F"] = {new_name()};
        const Strings way = split_at(text_of(rule), " ; ");
        grid.element = way[1];
        add_statement(at(grid, way[0], {}));
        tags = outer_tags;
        if (grid.is_optional)
            optional_pointers.push_back(grid.pointer);
        (grid.is_written ? outputs : inputs).push_back(grid);
    }

    /* Arrays mostly agree in type and layout, so that one can be passed for two. */
    void add_grids()
    {
        const string element = text_of(has("structs") ? "[[struct]]$struct"
                                       : has("aimed") ? "$small_number"
                                                      : "$number");
        const string straight = text_of("$straight");
        const string pitch = rank == 1 ? "n" : text_of("$pitch");
        const int output_count = has("aimed") ? 1 : any_of({1, 1, 2});
        const int count = output_count + (has("optional") ? 2 : has("aimed") ? 1 : any_of({1, 2}));
        const int transposed = transposes ? between(0, count - 1) : -1;
        for (int n = 0; n < count; n++) {
            Grid grid = new_grid(string(1, "abuv"[n < output_count ? n : n - output_count + 2]),
                                 has("mixed_types") && n ? text_of("$element") : element);
            grid.is_written = n < output_count;
            grid.is_optional = n && has("optional") && !one_in(3);
            grid.pitch = rank > 1 && has("mixed") ? text_of("$pitch") : pitch;
            if (n == transposed || (transposes && !has("aimed") && one_in(4)))
                add_grid(grid, text_of("[[transposed]]$transposed"), false);
            else if (has("mixed") && one_in(2))
                add_grid(grid, text_of("$unusual"), false);
            else
                add_grid(grid, straight, true);
            if (grid.type != outputs[0].type)
                features.insert("mixed_types");
        }
        if (!has("key"))
            return;
        Grid key = new_grid("key", "uint8_t");
        key.pitch = pitch;
        add_grid(key, straight, true);
        add_statement("const uint8_t g = " + at(inputs.back(), inputs.back().element, {}) + ";");
        inputs.pop_back();
        tags.insert("keys");
    }

    string coordinate(int axis, const string &offset) const
    {
        if (axis >= rank)
            return "0";
        if (offset[0] == '(')
            return offset;
        const string sum = term(to_string(centre[axis])) + term(offset);
        return sum.empty() ? string(1, "ijk"[axis]) : string("(") + "ijk"[axis] + sum + ")";
    }

    string distance(int axis, const string &offset) const
    {
        return offset[0] == '(' ? "((long)" + offset + " - (long)" + coordinate(axis, "0") + ")"
                                : offset;
    }

    static string with_cell(string text, const Strings &values)
    {
        for (size_t n = 0; n < values.size(); n++)
            text = replaced(text, string("@") + "xyzqw"[n], values[n]);
        return text;
    }

    /* Fills in the grammar's @c and the like, for the cell at these offsets. */
    string at(const Grid &grid, string text, const Offsets &by) const
    {
        const string &subscript = grid.subscript;
        const Strings home = {coordinate(0, "0"), coordinate(1, "0"), coordinate(2, "0"), "0"};
        text = replaced(text, "@c", subscript);
        text = replaced(text, "@h", with_cell(subscript, home));
        text = replaced(text, "@b", with_cell(subscript, {"0"}));
        text = replaced(text, "@m", with_cell(subscript, {"(x)", "(y)", "(z)", "(q)", "(w)"}));
        text = replaced(text, "@a", "@x, @y, @z, @q, @w, n, m, h, d, plane, volume");
        text = replaced(text, "@l", rank == 3 ? "(@z * m + @y)" : "@y");
        text = replaced(text, " @r",
                        term(distance(0, by.x), grid.steps[0]) +
                            term(distance(1, by.y), grid.steps[1]) +
                            term(distance(2, by.z), grid.steps[2]) + term(by.part, grid.steps[3]));
        return with_cell(text, {coordinate(0, by.x), coordinate(1, by.y), coordinate(2, by.z),
                                by.part, grid.pitch});
    }

    /* Those that its subscript names. */
    static Strings scalars_of(const Grid &grid)
    {
        Strings scalars = {islower(grid.pitch[0]) ? grid.pitch : "n"};
        string words = grid.subscript;
        std::replace_if(
            words.begin(), words.end(), [](char c) { return strchr("(),", c); }, ' ');
        for (const string &word : split_at(words, " "))
            if (islower(word[0]) && word != "flat" && word != "long")
                scalars.push_back(word);
        return scalars;
    }

    /* Makes this cell the grammar's $E. */
    void select(const Grid &grid, const Offsets &by)
    {
        const bool is_number = grid.members.empty();
        const bool is_small = grid.type == "int" || grid.type == "long" || grid.type == "float" ||
                              grid.type == "double";
        set_tag("number", is_number);
        set_tag("struct", !is_number);
        set_tag("wraps", !is_small);
        set_tag("whole", grid.type != "padded_at_end");
        element_members = grid.members;
        names["E"] = {at(grid, grid.element, by)};
        names["M"] = {is_number ? "" : "." + pick(grid.members)};
        names["N"] = {grid.type};
        names["P"] = {grid.pointer};
        names["O"] = {grid.pointer};
        for (const string &other : optional_pointers)
            if (other != grid.pointer)
                names["O"] = {other};
        const Strings scalars = scalars_of(grid);
        names["U"] = {one_in(5 - rank) ? pick(scalars) : pick(names["index"])};
    }

    /* Expands a rule about the neighbour at that offset along one axis. */
    string edge_text(const string &rule, int axis, const string &offset)
    {
        const bool is_back = offset[0] == '-';
        set_tag("back", is_back);
        set_tag("ahead", isdigit(offset[0]));
        set_tag("next", offset.substr(is_back) == "1");
        names["C"] = {coordinate(axis, "0")};
        names["X"] = {coordinate(axis, offset)};
        names["K"] = {offset.substr(is_back)};
        names["W"] = {extents[axis]};
        return text_of(rule);
    }

    /* Selects the cell, and returns the pattern that loads it. Beyond an edge, that loads another
     * cell or none. */
    string load_of(const Grid &grid, Offsets by, const string &pattern)
    {
        Strings tests;
        const bool is_guarded = one_in(3);
        string *const offsets[] = {&by.x, &by.y, &by.z};
        for (int axis = 0; axis < rank && has_edges && !has_frame; axis++) {
            string &offset = *offsets[axis];
            if (offset != "0" && is_guarded)
                tests.push_back(edge_text("$exists", axis, offset));
            else if (offset != "0")
                offset = edge_text("($near)", axis, offset);
        }
        select(grid, by);
        names["Y"] = {joined(tests, " && ")};
        names["Z"] = {pattern};
        return tests.empty() ? pattern : "[[guarded_load]]$guarded_load";
    }

    void add_load(const Grid &grid, Offsets by)
    {
        if (grid.parts > 1 && by.part == "0")
            by.part = to_string(between(0, grid.parts - 1));
        add_statement(load_of(grid, by,
                              grid.is_optional                  ? "[[optional]]$optional_load"
                              : has("conditional") && one_in(6) ? "[[conditional]]$conditional_load"
                                                                : "$load"));
    }

    /* An array that is not laid out over the cells. */
    Grid new_table(const string &array, const string &subscript)
    {
        Grid table = new_grid(array, text_of(one_in(5) ? "$element" : "$number"));
        table.element = subscript == "0" ? "(*" + array + ")" : array + "[" + subscript + "]";
        table.steps = {"0", "0", "0", "0"};
        table.pitch = "step";
        pass_pointer(table);
        return table;
    }

    bool has_room_for_table() const { return array_rows.size() < 6; }

    void add_loop(const Grid &grid)
    {
        const bool is_square = rank > 1 && one_in(2);
        string taps;
        if (has_room_for_table() && one_in(2)) {
            select(new_table(grid.name + "_taps", is_square ? "r * 3 + c" : "c"), {});
            taps = text_of(" [[taps]]$load");
        }
        const int axis = is_square ? between(1, rank - 1) : 0;
        const Offsets by = {"c", axis == 1 ? "r" : "0", axis == 2 ? "r" : "0"};
        names["B"] = {"{ " + text_of(load_of(grid, by, "$load")) + taps + " }"};
        add_statement(is_square ? "[[loop]]$square" : "[[loop]]$loop");
    }

    void add_neighbours(const Grid &grid)
    {
        features.insert("neighbours");
        if (has("aimed")) {
            add_load(grid, {any_of({"-1", "1"})});
            const char *const other = any_of({"-1", "1"});
            return add_load(
                grid, {rank == 1 ? other : "0", rank == 2 ? other : "0", rank == 3 ? other : "0"});
        }
        if (!grid.is_optional && one_in(3))
            return add_loop(grid);
        const int reach = any_of({1, 1, 1, 2, 4, has_edges ? 1 : 12});
        const int outer_reach = any_of({1, 1, 2});
        const bool is_star = one_in(2);
        for (int n = between(1, 6); n > 0; n--) {
            const int star_axis = between(0, rank - 1);
            const auto offset = [&](int axis, int most) {
                return to_string(
                    axis >= rank || (is_star && axis != star_axis) ? 0 : between(-most, most));
            };
            add_load(grid, {offset(0, reach), offset(1, outer_reach), offset(2, outer_reach)});
        }
    }

    void add_loads(const Grid &grid, bool has_neighbours)
    {
        if (has_neighbours)
            add_neighbours(grid);
        for (int part = 0; part < grid.parts && !(has_neighbours && one_in(2)); part++)
            add_load(grid, {"0", "0", "0", to_string(part)});
    }

    void add_stores(const Grid &grid)
    {
        const string rule = has("masked")                     ? "if (g & 1) { $store }"
                            : has("conditional") && one_in(2) ? "[[conditional]]$conditional_store"
                            : has("update") || one_in(10)     ? "[[update]]$update"
                                                              : "$store";
        const string x = has("centre") && one_in(2) ? to_string(between(-3, 5)) : "0";
        const int skipped = grid.parts > 1 && one_in(4) ? between(0, grid.parts - 1) : -1;
        const Grid &source = pick(inputs);
        for (int part = 0; part < grid.parts; part++) {
            if (part == skipped)
                continue;
            select(grid, {x, "0", "0", to_string(part)});
            const bool copies = source.type == grid.type && !source.is_optional && !has("aimed") &&
                                has("whole") && one_in(8);
            const string text = copies ? "$E = " + at(source, source.element, {}) + ";" : rule;
            add_statement(grid.is_optional ? "[[optional]]if ($present) { " + text + " }" : text);
            if (part + 1 < grid.parts)
                statements.push_back("t += 77;");
        }
    }

    void add_true_use()
    {
        const Grid &input = pick(inputs);
        const Grid &grid = input.is_optional || one_in(3) ? outputs[0] : input;
        select(grid, {});
        names["A"] = {"(const " + grid.type + " *)" + grid.pointer};
        names["H"] = {at(grid, "@h", {})};
        add_statement("[[true_value]]$use");
    }

    /* Removes the statements from that one on, and returns them. */
    string take_statements(size_t first)
    {
        const Strings taken(statements.begin() + long(first), statements.end());
        statements.resize(first);
        return joined(taken, "\n        ");
    }

    /* What a call does instead, when it is outside the frame. */
    string edge_branch()
    {
        const size_t first = statements.size();
        add_statement("t ^= 0x55;");
        if (one_in(2))
            add_load(has_room_for_table() && one_in(2) ? new_table("rim", text_of("$broadcast"))
                                                       : pick(inputs),
                     {});
        for (const Grid &grid : outputs)
            if (!one_in(4))
                add_stores(grid);
        return take_statements(first);
    }

    /* Puts the statements from that one on under a test of all indices. */
    void add_frame(size_t first)
    {
        Strings inside;
        Strings outside;
        const bool is_tail = is_pointwise && one_in(2);
        for (int axis = 0; axis < rank; axis++) {
            const string width = to_string(any_of({1, 1, 1, 2, 2, axis ? 3 : between(3, 16)}));
            if (axis + 1 < rank && one_in(6))
                continue;
            for (const string &offset : is_tail ? Strings{"0"} : Strings{"-" + width, width}) {
                inside.push_back(edge_text("$exists", axis, offset));
                outside.push_back(edge_text("$missing", axis, offset));
            }
        }
        const string body = take_statements(first);
        const bool has_branch = !is_tail && one_in(2);
        names["R"] = {has_branch ? "[[edge_branch]]" + edge_branch() : ""};
        names["B"] = {body};
        names["Y"] = {joined(inside, " && ")};
        names["Z"] = {joined(outside, " || ")};
        add_statement(is_tail ? "[[tail]]$frame" : "[[frame]]$frame");
    }

    void add_statements()
    {
        const size_t first = statements.size();
        const bool loads_late = inputs.size() > 1 && outputs.size() > 1 && one_in(3);
        for (size_t n = 0; n < inputs.size() - loads_late; n++)
            add_loads(inputs[n], !is_pointwise && (n == 0 || one_in(3)));
        if (has_room_for_table() && has("keys") && !has("aimed") && !one_in(4))
            add_load(new_table("table", text_of("[[lookup]]$lookup")), {});
        if (has_room_for_table() && has("bias"))
            add_load(new_table("bias", text_of("[[broadcast]]$broadcast")), {});
        if (!is_functor && has("global"))
            add_statement("[[global]]$global");
        if (has("keys"))
            statements.push_back("t += g;");
        if (has("true_value"))
            add_true_use();
        for (const Grid &grid : outputs) {
            if (loads_late && &grid == &outputs.back())
                add_loads(inputs.back(), false);
            if (has_edges && !has("aimed") && one_in(3))
                add_statement(edge_text("$edge_use", between(0, rank - 1), any_of({"-1", "1"})));
            add_stores(grid);
        }
        if (has_frame)
            add_frame(first);
    }
};

} // namespace

Kernel invent_window_kernel(const Grammar &grammar, int number)
{
    return WindowKernel(grammar, number);
}

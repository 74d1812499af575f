/* An invented kernel with lane loops, reductions or a scan, as text. Each kind has a file that
 * fills one in from patterns.txt, and invent_patterns.cpp writes it to files. */
#ifndef PATTERN_H
#define PATTERN_H

#include "grammar.h"

struct Pattern {
    struct Parameter {
        std::string declaration;
        std::string argument; /* for the serial loop */
        std::string launched; /* for the launcher; may be nothing */
    };

    std::string name, template_argument;
    bool is_cxx = false;
    int rank = 1;
    Strings clauses;
    std::vector<Parameter> parameters;
    std::string body;

    /* For its PatternCase */
    int least_n = 0;
    bool has_rows = false, is_n_fixed = false, is_shifted = false, is_in_place = false;
    Strings array_rows, array_lengths;
    std::string pointers;   /* declares the arrays of a PatternCall under their names */
    std::string identities; /* sets the results before the serial loop */
};

/* The head of a loop over the range of index `axis`, whose counter is named as in the kernel. */
std::string loop_over(int axis);

/* What the kinds share. */
class PatternWriter : public Pattern, protected Writer
{
  protected:
    struct Accumulator {
        std::string text, type, tag; /* the tag names its operator */
    };

    PatternWriter(const Grammar &grammar, const std::string &kind, int number);

    void add_indices(int count);
    std::string index(int axis) const;
    static std::string extent(int axis);
    /* A row-major subscript over these axes, and the number of its values. */
    std::string subscript(const std::vector<int> &axes, const std::string &form = "$I");
    static std::string volume(const std::vector<int> &axes);
    std::vector<int> all_axes() const;

    void add_scalar(const std::string &type, const std::string &scalar);
    /* A `type` that starts with const makes an input. It holds 0 to 7 if `is_small`. */
    void add_array(const std::string &type, const std::string &array, const std::string &length,
                   bool is_small);
    /* Adds x, and y of the same type if the kernel may work in place. Returns their types. */
    Strings add_input_and_output(const std::string &x_length, const std::string &y_length);
    /* A pointer or a reference to one result. */
    Accumulator add_result(const std::string &result, Accumulator accumulator);

    Accumulator new_accumulator(const Strings &operators);
    std::string expand_for(const Accumulator &accumulator, const std::string &text);

    void add_line(const std::string &text) { body += expand(text) + "\n"; }
    void finish();

    std::string size_type;
};

inline const Strings commutative = {"add", "add", "add", "add", "multiply", "min", "max",
                                    "max", "and", "or",  "xor", "all",      "any", "spot"};

/* Splits at each "::", and trims the parts. */
Strings parts_of(const std::string &text);

Pattern invent_lane_kernel(const Grammar &grammar, int number);
Pattern invent_box_kernel(const Grammar &grammar, bool has_axes, int number);
Pattern invent_scan_kernel(const Grammar &grammar, int number);

#endif

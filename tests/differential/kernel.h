/* An invented kernel, as text. Each grammar has a file that fills one in, and
 * invent.cpp writes it to files. */
#ifndef KERNEL_H
#define KERNEL_H

#include "grammar.h"

/* A parameter, and its arguments in the serial loop and in the launch. A launch may have none. */
struct Parameter {
    std::string declaration, serial, launched;
};

struct Kernel {
    std::string name, family, conflicts = "unsure";
    bool is_cxx = false, skips_odd = false;
    int rank = 1, result_count = 0;
    Strings clauses;
    std::vector<Parameter> parameters;
    Strings statements;
    std::string types; /* for the header, as the launcher needs them */
    std::string ahead; /* helper functions */
    std::string template_argument;
    std::vector<Parameter> members; /* if there are any, the kernel is a functor */
    Strings array_rows;             /* initialisers of Case::arrays */
    std::set<std::string> features; /* under which its launches are counted */
    /* Reductions in the serial loop: before it, before each call, and after each call. */
    std::string start_totals, start_parts, merge_parts;

    void add_parameter(const std::string &declaration, const std::string &argument)
    {
        parameters.push_back({declaration, argument, argument});
    }

    /* Adds a reduction of the local word t. */
    void add_sum();

    /* Returns the array's untyped pointer in a Call. An element holds `length` of `type`, whose
     * content by default keeps sums exact. */
    std::string add_array_row(const std::string &array, const std::string &type, int length,
                              const std::string &use, bool is_written, bool is_restrict,
                              const std::string &content = "");
};

inline const Strings integers = {"signed char", "unsigned char", "short", "unsigned short",
                                 "int",         "unsigned",      "long",  "unsigned long long"};
inline const Strings numbers = {
    "signed char", "unsigned char", "short", "unsigned short",     "int",
    "unsigned",    "long",          "float", "unsigned long long", "double"};

int count_traps(const Grammar &grammar);
Kernel invent_trap_kernel(const Grammar &grammar, bool is_bare, int number);
Kernel invent_access_kernel(const Grammar &grammar, int number);
int count_races(const Grammar &grammar);
Kernel invent_race_kernel(const Grammar &grammar, int number);
Kernel invent_arithmetic_kernel(const Grammar &grammar, int number);
Kernel invent_window_kernel(const Grammar &grammar, int number);

#endif

/* Runs each wrapper of a kernel, whether or not the runtime would choose it, and compares all of a
 * trial's memory, gaps included, with what a serial loop leaves in it. Only arrays of reals are
 * compared by value. */
#ifndef WRAPPERS_H
#define WRAPPERS_H

#include "trial.h"

#include <functional>

/* A kernel cut down to one wrapper, which is taken on a range of any size. Where its conditions do
 * not hold, the runtime goes on to a stand-in that it must refuse, so a success is proof that the
 * wrapper ran. */
struct Forced {
    kgen_kernel kernel;
    kgen_variant variants[2];
    void *state = nullptr;
    bool has_run = false; /* in the latest trial */
    int runs = 0;

    Forced(const kgen_kernel &whole, uint32_t n);
};

using Wrappers = std::vector<Forced *>;

Wrappers wrappers_of(const Case &of);

struct Launched {
    kgen_status status;
    std::vector<unsigned char> memory; /* afterwards */
};

/* Here and below, a null wrapper stands for the runtime's own choice. */
Launched launch_trial(const Case &of, const Trial &trial, Forced *wrapper);

/* False on a mismatch. */
bool compare_wrappers(const Case &of, const Trial &trial, const Wrappers &wrappers);

/* Adds those that ran to `counts`, by kind. */
void count_wrappers(const Wrappers &wrappers);

/* Calls the launcher, but runs nothing: `visit` gets the arguments that the runtime would. */
void visit_arguments(const Case &of, const Call &call,
                     const std::function<void(void *const *arguments)> &visit);

#endif

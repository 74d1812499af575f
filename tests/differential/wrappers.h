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
    std::string stray_access;          /* see watch.h */
};

/* Whether each span of a trial gets an allocation that ends with it, and starts less than 16 bytes
 * before it. Otherwise the whole memory is one allocation. */
inline bool allocates_exactly;

/* Here and below, a null wrapper stands for the runtime's own choice. */
Launched launch_trial(const Case &of, const Trial &trial, Forced *wrapper);

/* False on a mismatch. */
bool compare_wrappers(const Case &of, const Trial &trial, const Wrappers &wrappers);

/* "staged", "narrow" or "tiled", by the wrapper's name; otherwise empty. */
std::string shape_of(const kgen_variant &variant);

/* Adds those that ran to `counts`, by kind. */
void count_wrappers(const Wrappers &wrappers);

/* Calls the launcher, but runs nothing: `visit` gets the arguments that the runtime would. */
void visit_arguments(const Case &of, const Call &call,
                     const std::function<void(void *const *arguments)> &visit);

#endif

/* Finds the #if branches that the user's files would take on another platform: on a GPU if the
 * backend is the CPU, on the emulator if it is a GPU, or with OpenMP.
 *
 * It evaluates the directives again with that platform's macros. A condition that does not depend
 * on them keeps the answer that libclang gave. */
#ifndef KGEN_MACROS_PLATFORMS_H
#define KGEN_MACROS_PLATFORMS_H

#include "clang/macros/raw_sources.h"

/* CUDA's and HIP's macros are added to the backend's own. The other two have neither's. */
typedef enum { AS_READ, WITH_OPENMP, WITH_CUDA, WITH_HIP, ON_EMULATOR } Platform;

/* Does the work once for each platform. False if that takes the same branches as libclang did. */
bool replay_directives(RawSources *sources, Platform platform);
bool is_branch_live(const Branch *branch, Platform platform);
bool is_token_live(const RawFile *file, size_t index, Platform platform);

#endif

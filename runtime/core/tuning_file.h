/* The file that KGEN_TUNE names: one JSON line for each round. docs/tuning.md has the format. */
#ifndef KGEN_CORE_TUNING_FILE_H
#define KGEN_CORE_TUNING_FILE_H

#include "device.h"

#pragma GCC visibility push(hidden)

typedef struct kgen_round_record {
    const char *kernel, *fingerprint;
    const kgen_device_info *device;
    uint64_t size[KGEN_MAX_RANK];
    uint64_t launches; /* of this size, since the round before */
    uint32_t count;
    char *const *labels;
    const uint64_t *nanoseconds; /* by label; 0 if it was not timed */
} kgen_round_record;

/* Whether rounds can be recorded. The first call opens the file, and says so if it cannot. */
bool kgen_tuning_file_is_open(void);

/* One thread at a time; other processes may be appending too. Says so, once, if it fails. */
void kgen_tuning_file_append(const kgen_round_record *record);

#pragma GCC visibility pop

#endif

/* The tuning file, on any text: what is read is sound, and so is the verdict on it. */
#include "tune/verdict.h"

#include <assert.h>
#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text text = {0};
    text_add(&text, (const char *)data, size);
    const Rounds rounds = read_rounds("fuzzed", text);
    assert(!has_errors_since(0));
    Strings labels = {0};
    EACH(round, rounds) {
        EACH(timing, (*round)->timings) {
            assert(timing->nanoseconds >= 1 && isfinite(timing->nanoseconds));
            strings_add_once(&labels, timing->label);
        }
    }
    const Verdict verdict = judge(rounds, labels);
    assert(verdict.rounds <= rounds.count);
    if (verdict.winner) {
        assert(!equal(verdict.winner, DEFAULT_LABEL) && verdict.rounds >= FEWEST_ROUNDS);
        assert(verdict.margin >= 1 && isfinite(verdict.margin));
        assert(verdict.indices_per_sm > 0 && isfinite(verdict.indices_per_sm));
    }
    diagnostics_discard_since(0);
    arena_reset();
    return 0;
}

// The tool's files, compiled as one, so that the standard headers are read only once.
// NOLINTBEGIN(bugprone-suspicious-include)
// clang-format off
#include "compare.cpp"
#include "trial.cpp"
#include "wrappers.cpp"
#include "watch.cpp"
#include "trace.cpp"
#include "footprints.cpp"
#include "layout.cpp"
#include "races.cpp"
#include "trap_trials.cpp"
#include "access_trials.cpp"
#include "arithmetic_trials.cpp"
#include "window_trials.cpp"
// clang-format on
// NOLINTEND(bugprone-suspicious-include)

// The tool's files, compiled as one, so that the standard headers are read only once.
// NOLINTBEGIN(bugprone-suspicious-include)
// clang-format off
#include "invent.cpp"
#include "grammar.cpp"
#include "trap_kernel.cpp"
#include "access_kernel.cpp"
#include "arithmetic_kernel.cpp"
#include "window_kernel.cpp"
// clang-format on
// NOLINTEND(bugprone-suspicious-include)

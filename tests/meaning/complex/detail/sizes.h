/* A header with no complex type, which is not copied. */
#pragma once

enum { MIXED_RESULTS = 24, FUNCTIONS = 22 };

#ifndef SIGN_H
#define SIGN_H

#include <stdint.h>

enum Sign : int8_t { MINUS = -1, PLUS = 1 };

#endif

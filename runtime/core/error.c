/* The message of each thread's latest failure. */
#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[KGEN_MESSAGE_SIZE];

const char *kgen_last_error(void)
{
    return message;
}

void kgen_set_message(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
}

void kgen_prefix_message(const char *subject)
{
    const size_t length = strlen(subject);
    if (strncmp(message, subject, length) == 0 && message[length] == ':')
        return;
    char detail[sizeof message];
    memcpy(detail, message, sizeof detail);
    kgen_set_message("%s: %s", subject, detail);
}

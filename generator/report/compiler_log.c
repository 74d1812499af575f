/* Neither log has a promised layout, so figures are found by the words beside them. */
#include "report/compiler_log.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Far above any real figure, and small enough that sums and products of them cannot overflow. */
enum { LARGEST_FIGURE = 1 << 24, REGISTER_BYTES = 4 };

int add_figures(int a, int b)
{
    return a + b < LARGEST_FIGURE ? a + b : LARGEST_FIGURE;
}

static Strings split_lines(Text log)
{
    Strings lines = {0};
    char *rest = slice(text_string(&log), log.length);
    for (const char *line; (line = strsep(&rest, "\r\n"));)
        PUSH(lines, line);
    return lines;
}

/* What follows `words` in the line, or NULL. */
static const char *after(const char *line, const char *words)
{
    const char *found = strstr(line, words);
    return found ? found + strlen(words) : NULL;
}

static int figure_at(const char *digits)
{
    const unsigned long value = isdigit((unsigned char)*digits) ? strtoul(digits, NULL, 10) : 0;
    return value < LARGEST_FIGURE ? (int)value : LARGEST_FIGURE;
}

/* Both leave `figure` alone if the line lacks the words. */
static void read_after(const char *line, const char *words, int unit, int *figure)
{
    if (after(line, words))
        *figure = figure_at(after(line, words)) * unit;
}

static void read_before(const char *line, const char *words, int *figure)
{
    const char *at = strstr(line, words);
    if (!at)
        return;
    while (at > line && isdigit((unsigned char)at[-1]))
        at--;
    *figure = figure_at(at);
}

static Usage usage_named(const char *name)
{
    return (Usage){.name = slice(name, strcspn(name, " "))};
}

Usages read_ptxas_log(Text log)
{
    Usages usages = {0};
    const Strings lines = split_lines(log);
    EACH(line, lines) {
        const bool is_info = starts_with(*line, "ptxas info");
        const char *name = is_info ? after(*line, "Function properties for ") : NULL;
        if (name)
            PUSH(usages, usage_named(name));
        if (name || !usages.count)
            continue;
        Usage *usage = &usages.items[usages.count - 1];
        if (is_info && after(*line, ": Used ")) {
            usage->is_kernel = true;
            read_before(*line, " registers", &usage->registers);
            read_before(*line, " barriers", &usage->barriers);
            read_before(*line, " bytes smem", &usage->shared_bytes);
            read_before(*line, " bytes cumulative stack size", &usage->stack_bytes);
        } else if (starts_with(*line, " ")) {
            read_before(*line, " bytes stack frame", &usage->stack_bytes);
            read_before(*line, " bytes spill stores", &usage->spill_stores);
            read_before(*line, " bytes spill loads", &usage->spill_loads);
        }
    }
    return usages;
}

Usages read_amdgpu_log(Text log)
{
    Usages usages = {0};
    const Strings lines = split_lines(log);
    EACH(line, lines) {
        const char *remark = after(*line, "remark: ");
        if (remark && after(remark, "Function Name: "))
            PUSH(usages, usage_named(after(remark, "Function Name: ")));
        if (!remark || !usages.count)
            continue;
        Usage *usage = &usages.items[usages.count - 1];
        usage->is_kernel |= after(remark, "LDS Size") != NULL;
        read_after(remark, " VGPRs: ", 1, &usage->registers);
        read_after(remark, " AGPRs: ", 1, &usage->accumulator_registers);
        read_after(remark, "SGPRs: ", 1, &usage->scalar_registers);
        read_after(remark, " VGPRs Spill: ", REGISTER_BYTES, &usage->spill_stores);
        read_after(remark, " ScratchSize [bytes/lane]: ", 1, &usage->stack_bytes);
        read_after(remark, " LDS Size [bytes/block]: ", 1, &usage->shared_bytes);
        usage->spill_loads = usage->spill_stores;
    }
    return usages;
}

/* kgen: options -> read -> analyse -> check -> rewrite -> plan -> render -> write.
 *
 * Each pass has a folder, and hands its results on in the Module of model.h. */
#include "analyse/analyse.h"
#include "analyse/dump.h"
#include "analyse/narrow_values.h"
#include "check/check.h"
#include "emit/depfile.h"
#include "emit/fortran.h"
#include "emit/module_data.h"
#include "emit/outputs.h"
#include "emit/python.h"
#include "options.h"
#include "plan/plan.h"
#include "report/table.h"
#include "rewrite/edits.h"
#include "rewrite/lockstep.h"
#include "rewrite/marks.h"
#include "tune/tune.h"
#include "clang/read.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

static Outputs render_outputs(const Module *module, const json_t *data, const Options *options)
{
    Outputs outputs = {0};
    /* The source goes last: if a kill comes between the renames, make sees it out of date. */
    if (options->depfile.wanted)
        PUSH(outputs, {options->depfile.path, render_depfile(module, options)});
    if (options->fortran)
        PUSH(outputs, {options->fortran, render_fortran(module, options)});
    if (options->host_source)
        PUSH(outputs, {options->host_source,
                       module->host_source ? module->host_source : render("host_source", data)});
    PUSH(outputs, {options->header, render("header", data)});
    const char *source = render("source", data);
    if (options->python) {
        const PythonTexts python = render_python(module, options);
        PUSH(outputs, {options->python, python.module});
        source = format("%s%s", source, python.entries);
    }
    PUSH(outputs, {options->source, source});
    return outputs;
}

static Strings inputs_of(const Module *module, const Options *options)
{
    Strings inputs = {0};
    PUSH(inputs, options->input);
    EACH(dependency, module->dependencies)
        PUSH(inputs, dependency->path);
    return inputs;
}

static void finish_printing(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        error_at(NOWHERE, "cannot write to standard output: %s", strerror(errno));
}

static void generate(const Options *options)
{
    Module module;
    read_input(options, find_narrow_values, &module);
    analyse_module(&module, options->backend);
    if (options->dump_ir)
        fputs(dump_module(&module), stdout);
    check_module(&module, options->backend);
    add_device_marks(&module, options->backend);
    add_emulator_steps(&module, options->backend);
    if (has_errors_since(0))
        return;
    settle_edits(&module);

    const Plans plans = plan_module(&module, options);
    tune_plans(&module, plans, options);
    if (has_errors_since(0))
        return;

    const json_t *data = module_data(&module, plans, options);
    const Outputs outputs = render_outputs(&module, data, options);
    if (options->explain)
        fputs(render("explain", data), stdout);
    if (options->report || warning_is_named_error(WARNING_SPILL)) {
        const Report report = make_report(&module, plans, options);
        if (options->report && (report.count || !has_errors_since(0)))
            fputs(render_report(report, options), stdout);
    }
    finish_printing();
    if (!has_errors_since(0))
        write_outputs(outputs, inputs_of(&module, options));
}

int main(int argc, char **argv)
{
    Options options;
    const OptionsOutcome outcome = read_options(argc, argv, &options);
    if (outcome == OPTIONS_RUN)
        generate(&options);
    else
        finish_printing();
    const bool succeeded = diagnostics_flush();
    return outcome == OPTIONS_BAD ? EXIT_BAD_USAGE : succeeded ? 0 : EXIT_BAD_INPUT;
}

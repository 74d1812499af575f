/* Compiles the generated source once for each architecture, matches each wrapper with its figures
 * in the log, and works out its register cap and occupancy. */
#include "report/report.h"

#include "report/compiler.h"
#include "report/symbols.h"
#include "support/map.h"

typedef struct {
    const char *architecture;
    Usages usages;
    Map kernels; /* their usages, by name */
} Compiled;

typedef LIST(Compiled) Compilations;

/* The architectures of --arch that are this backend's. One list may serve builds for both
 * vendors. */
static Strings own_architectures(const Options *options)
{
    Strings own = {0};
    EACH(name, options->architectures) {
        if (is_architecture_of(options->backend, *name))
            PUSH(own, *name);
        else if (!is_one_of(*name, options->backend->id == BACKEND_CUDA ? "gfx*" : "sm_*"))
            error_at(NOWHERE, "'%s' is not an architecture such as sm_90 or gfx90a", *name);
    }
    if (!own.count)
        error_at(NOWHERE, "%s needs an architecture of the %s backend, as in --arch=%s",
                 options->report ? "--report" : "-Werror=spill", options->backend->name,
                 options->backend->first_architecture);
    return own;
}

/* ptxas compiles a callee anew for each kernel and lists it next, unless code is relocatable. */
static Map kernels_by_name(Usages usages, const char *architecture, const Options *options)
{
    const bool callees_follow =
        options->backend->id == BACKEND_CUDA && !compiler_settings(options).is_relocatable;
    Map kernels = {0};
    Usage *kernel = NULL;
    EACH(usage, usages) {
        if (usage->is_kernel) {
            kernel = usage;
            map_put(&kernels, usage->name, usage);
        } else if (kernel && callees_follow) {
            kernel->spill_stores = add_figures(kernel->spill_stores, usage->spill_stores);
            kernel->spill_loads = add_figures(kernel->spill_loads, usage->spill_loads);
        } else if (usage->spill_stores) {
            warn_at(WARNING_SPILL, (Location){.file = options->input},
                    "the callee '%s' spills %d bytes on %s", usage->name, usage->spill_stores,
                    architecture);
        }
    }
    return kernels;
}

static Compilations compile_all(const Module *module, Plans plans, const Options *options)
{
    const size_t mark = diagnostics_mark();
    const Strings architectures = own_architectures(options);
    Compilations all = {0};
    Workspace workspace = {0};
    if (!has_errors_since(mark) && open_workspace(module, plans, options, &workspace)) {
        EACH(architecture, architectures) {
            Usages usages = {0};
            if (!compile_for_usages(&workspace, *architecture, options, &usages))
                break;
            PUSH(all, {*architecture, usages, kernels_by_name(usages, *architecture, options)});
        }
    }
    close_workspace(&workspace);
    return all;
}

static void add_occupancy(ReportRow *row, const Options *options)
{
    const Variant *variant = row->variant;
    const bool is_nvidia = options->backend->id == BACKEND_CUDA;
    const int known = kgen_architecture_row(row->architecture);
    const kgen_architecture on = known >= 0  ? kgen_architectures[known]
                                 : is_nvidia ? kgen_nvidia_architecture(0)
                                             : kgen_amd_architecture(row->architecture);
    row->is_known = known >= 0;
    row->usage.shared_bytes += row->kernel->request.shared;
    row->second_bound =
        kgen_second_bound(on, variant->max_threads, variant->min_blocks, variant->min_warps_per_eu);
    row->occupancy = occupancy_of(on, variant->max_threads, &row->usage);
    row->usage.registers = vector_registers(on, &row->usage);

    /* With no bounds, nvcc assumes a small block and hipcc the largest. */
    const int flag = compiler_settings(options).most_registers;
    if (!(variant->flags & KGEN_VARIANT_UNBOUNDED))
        row->register_cap = register_cap(on, variant->max_threads, row->second_bound);
    else if (flag > 0)
        row->register_cap = kgen_lesser(flag, register_cap(on, 1, 0));
    else
        row->register_cap = register_cap(on, is_nvidia ? 1 : KGEN_BLOCK_LIMIT, 0);
}

static void warn_of_spill(const ReportRow *row)
{
    const Kernel *kernel = row->kernel;
    warn_at(WARNING_SPILL, kernel->where, "'%s' spills %d bytes on %s, with %d registers a thread",
            row->wrapper, row->usage.spill_stores, row->architecture, row->usage.registers);
    note_at(kernel->where, "a smaller block() or min_blocks() allows more registers, and a smaller "
                           "items() needs fewer");
}

static void check_register_flag(const ReportRow *row, CompilerSettings settings)
{
    const int flag = settings.most_registers;
    if (flag <= 0 || flag == row->register_cap || (row->variant->flags & KGEN_VARIANT_UNBOUNDED))
        return;
    const Location where = row->kernel->where;
    warn_at(WARNING_MAXRREGCOUNT, where,
            "-maxrregcount=%d is ignored for '%s', whose launch bounds allow %d registers on %s",
            flag, row->kernel->name, row->register_cap, row->architecture);
    note_at(where, "%s",
            flag > row->register_cap
                ? "a callee in another file may use all that the flag allows, and then fail to "
                  "link; lower the flag to what the bounds allow"
                : "use min_blocks to lower the cap, or 'unbounded' to leave it to the flag");
}

static void add_row(Report *report, ReportRow row, const Compiled *compiled, const Options *options)
{
    const Variant *variant = row.variant;
    if (variant->architecture && !names_architecture(compiled->architecture, variant->architecture))
        return;
    const GlobalFunction *global = &row.kernel->global;
    const Usage *usage =
        map_get(&compiled->kernels,
                global->why_unwrapped ? compiled_symbol(global, compiled->usages) : row.wrapper);
    if (!usage && global->why_unwrapped) /* Another file compiles it. */
        return;
    /* The compiler may have left out the wrappers that rest on an assumption. */
    if (!usage && row.kernel->assumptions.count && *variant->suffix)
        return;
    if (!usage) {
        error_at(NOWHERE, "the compiler gave no figures for '%s' on %s", row.wrapper,
                 compiled->architecture);
        return;
    }
    row.architecture = compiled->architecture;
    row.usage = *usage;
    add_occupancy(&row, options);
    /* Candidates are there to find out whether spilling pays. */
    if (row.usage.spill_stores && !variant->candidate)
        warn_of_spill(&row);
    if (!*variant->suffix && row.is_known)
        check_register_flag(&row, compiler_settings(options));
    PUSH(*report, row);
}

Report make_report(const Module *module, Plans plans, const Options *options)
{
    Report report = {0};
    if (!options->backend->is_gpu)
        return report;
    const Compilations all = compile_all(module, plans, options);
    EACH(plan, plans) {
        EACH(variant, plan->variants) {
            const ReportRow row = {.kernel = plan->kernel,
                                   .variant = variant,
                                   .wrapper =
                                       format("%s_kgen%s", plan->kernel->name, variant->suffix)};
            EACH(compiled, all)
                add_row(&report, row, compiled, options);
        }
    }
    return report;
}

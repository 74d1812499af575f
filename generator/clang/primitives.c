#include "clang/primitives.h"

#include <string.h>

/* The first row that matches counts. */
static const struct {
    Effects effects;
    const char *names;
} primitives[] = {
    {EFFECT(LANES), "kgen_lane_*"},
    {EFFECT(WARP),
     "kgen_warp_* kgen_shfl* kgen_ballot kgen_any kgen_all kgen_syncwarp __syncwarp __shfl* "
     "__ballot __ballot_sync __ballot64 __any __any_sync __all __all_sync __uni_sync __match_any* "
     "__match_all* __reduce_add_sync __reduce_min_sync __reduce_max_sync __reduce_and_sync "
     "__reduce_or_sync __reduce_xor_sync __activemask __nvvm_bar_warp_sync __nvvm_shfl* "
     "__nvvm_vote* __nvvm_match* __nvvm_redux* __nvvm_activemask __hmma_* __imma_* __dmma_* "
     "__mma_* __bmma_* __builtin_amdgcn_ds_* __builtin_amdgcn_readlane "
     "__builtin_amdgcn_permlane* __builtin_amdgcn_wmma* __builtin_amdgcn_read_exec* __hip_ds_* "
     "__builtin_amdgcn_readfirstlane __builtin_amdgcn_mov_dpp* __builtin_amdgcn_update_dpp "
     "__builtin_amdgcn_ballot* __builtin_amdgcn_mfma* __builtin_amdgcn_wave_barrier __ockl_wf*"},
    {EFFECT(BARRIER),
     "kgen_block_* kgen_fiber_grid_barrier __syncthreads* __barrier __barrier_sync* "
     "__work_group_barrier __named_sync "
     "__nvvm_bar* __nvvm_mbarrier* __builtin_amdgcn_s_barrier* __ockl_wgred* __ockl_grid_sync "
     "__ockl_multi_grid_sync __cluster_barrier* arrive_and_wait"},
    {EFFECT(THREAD_ID),
     "__nvvm_read_ptx_sreg_* __ockl_get_* __ockl_lane_* __lane_id __builtin_amdgcn_work* "
     "__builtin_amdgcn_mbcnt* __builtin_amdgcn_grid_size* __cluster*"},
    {EFFECT(ORDERED),
     "kgen_atomic_* "
     "atomic* unsafeAtomic* safeAtomic* __atomic_* __sync_* __nv_atomic* __nvvm_atom* "
     "__threadfence* __nvvm_membar* __builtin_amdgcn_fence __builtin_amdgcn_atomic* __nanosleep "
     "__ldcv __ldcg __stcg __stwt clock clock64"},
};

Effects effects_of_primitive(const char *name)
{
    for (size_t n = 0; n < COUNT_OF(primitives); n++)
        if (is_one_of(name, primitives[n].names))
            return primitives[n].effects;
    return 0;
}

Effects effects_of_unlisted_primitive(const char *name)
{
    static const char *const signs_of_waiting[] = {"sync", "Sync", "barrier", "Barrier", "_bar_"};
    for (size_t n = 0; n < COUNT_OF(signs_of_waiting); n++)
        if (strstr(without(name, "async"), signs_of_waiting[n]))
            return EFFECT(UNSEEN);
    /* These get another answer from the optimiser than from libclang. */
    if (is_one_of(name, "__builtin_constant_p __builtin_object_size"))
        return EFFECT(MEMORY);
    static const char amd_arithmetic[] = "rcp* rsq* sqrt* exp2* log* sin* cos* fract* ldexp* "
                                         "frexp_* fmed3* cvt_* fdot* sdot* udot* perm sbfe ubfe";
    const char *own_name = without(without(name, "__builtin_amdgcn_"), "__llvm_amdgcn_");
    return equal(own_name, name) || is_one_of(own_name, amd_arithmetic) ? 0 : EFFECT(ORDERED);
}

Effects effects_of_assembly(const char *instructions)
{
    static const struct {
        Effects effects;
        const char *mnemonics;
    } known[] = {
        {EFFECT(WARP), "bar.warp* shfl.* vote.* match.* redux.* activemask.* elect.* mma.* wmma.* "
                       "wgmma.* ldmatrix.* ds_bpermute* ds_permute* ds_swizzle* v_readlane*"},
        {EFFECT(BARRIER), "bar bar.* barrier barrier.* mbarrier.* s_barrier*"},
        {EFFECT(THREAD_ID), "tid.* ntid.* ctaid.* nctaid.* laneid lanemask* warpid"},
        {EFFECT(UNSEEN), "call call.* s_swappc*"},
    };
    Effects effects = EFFECT(ORDERED) | EFFECT(MEMORY);
    char *rest = format("%s", instructions);
    for (const char *word; (word = strsep(&rest, " \t\n;:,{}%"));) {
        for (size_t n = 0; n < COUNT_OF(known); n++) {
            if (is_one_of(word, known[n].mnemonics)) {
                effects |= known[n].effects;
                break;
            }
        }
    }
    return effects;
}

bool is_thread_variable(const char *name)
{
    return is_one_of(name, "threadIdx blockIdx blockDim gridDim");
}

static const char cheap_maths[] =
    "fabs fmin fmax fdim fma floor ceil trunc round lround llround rint lrint llrint nearbyint "
    "copysign ldexp scalbn frexp ilogb logb modf nextafter nan";
static const char costly_maths[] =
    "sqrt cbrt hypot pow exp exp2 exp10 expm1 log log2 log10 log1p sin cos tan sincos asin acos "
    "atan atan2 sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma fmod remainder remquo "
    "j0 j1 jn y0 y1 yn";

bool is_double_maths(const char *name)
{
    return is_one_of(name, cheap_maths) || is_one_of(name, costly_maths);
}

static bool is_maths_of(const char *name, const char *list)
{
    const bool has_suffix = ends_with(name, "f") || ends_with(name, "l");
    return is_one_of(name, list) || (has_suffix && is_one_of(slice(name, strlen(name) - 1), list));
}

bool is_standard_function(const char *name)
{
    return is_maths_of(name, cheap_maths) || is_maths_of(name, costly_maths) ||
           is_one_of(name, "abs labs llabs isnan isinf isfinite signbit printf vprintf malloc free "
                           "memcpy memset abort __assert_fail __assertfail declval");
}

bool returns_its_argument(const char *name)
{
    return is_one_of(name, "move move_if_noexcept forward forward_like as_const addressof "
                           "__addressof __builtin_addressof __builtin_launder __builtin_expect");
}

double cost_of_primitive(const char *name)
{
    enum { COSTLY = 20 };
    const bool is_complex =
        *name == 'c' && (is_maths_of(name + 1, costly_maths) || is_maths_of(name, "cabs carg"));
    return is_maths_of(name, costly_maths) || is_complex ? COSTLY : 1;
}

/* Stands in for the compiler's <omp.h>, which libclang may lack. Only host code can use it. */
#ifndef KGEN_PRELUDE_OMP_H
#define KGEN_PRELUDE_OMP_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    void *opaque;
} omp_lock_t, omp_nest_lock_t;

typedef enum omp_sched_t {
    omp_sched_static = 1,
    omp_sched_dynamic,
    omp_sched_guided,
    omp_sched_auto
} omp_sched_t;

int omp_get_num_threads(void), omp_get_max_threads(void), omp_get_thread_num(void);
int omp_get_num_procs(void), omp_in_parallel(void), omp_get_dynamic(void), omp_get_level(void);
int omp_get_nested(void), omp_get_thread_limit(void), omp_get_max_active_levels(void);
int omp_get_num_devices(void), omp_get_default_device(void), omp_is_initial_device(void);
void omp_set_num_threads(int count), omp_set_dynamic(int is_on), omp_set_nested(int is_on);
void omp_set_max_active_levels(int count), omp_set_schedule(omp_sched_t kind, int chunk);
double omp_get_wtime(void), omp_get_wtick(void);
void omp_init_lock(omp_lock_t *lock), omp_destroy_lock(omp_lock_t *lock);
void omp_set_lock(omp_lock_t *lock), omp_unset_lock(omp_lock_t *lock);
int omp_test_lock(omp_lock_t *lock), omp_test_nest_lock(omp_nest_lock_t *lock);
void omp_init_nest_lock(omp_nest_lock_t *lock), omp_destroy_nest_lock(omp_nest_lock_t *lock);
void omp_set_nest_lock(omp_nest_lock_t *lock), omp_unset_nest_lock(omp_nest_lock_t *lock);

#ifdef __cplusplus
}
#endif

#endif

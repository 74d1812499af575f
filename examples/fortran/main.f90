! Launches the kernels of blas.c, and checks them against Fortran's own array arithmetic.
program vectors
    use, intrinsic :: iso_c_binding
    use kgen
    use blas_kgen
    implicit none

    integer, parameter :: n = 10000
    real(c_double), target :: x(n), y(n), product
    real(c_double) :: expected(n)
    type(c_ptr) :: stream, device_x, device_y
    type(kgen_device_info) :: device

    call random_number(x)
    call random_number(y)
    expected = y + 2 * x

    call require(kgen_stream_create(stream))
    call require(kgen_malloc(device_x, c_sizeof(x)))
    call require(kgen_malloc(device_y, c_sizeof(y)))
    call require(kgen_copy(stream, device_x, c_loc(x), c_sizeof(x)))
    call require(kgen_copy(stream, device_y, c_loc(y), c_sizeof(y)))

    call require(axpy_launch(stream, kgen_upto(n), 2.0_c_double, device_x, device_y))
    call require(dot_launch(stream, kgen_upto(n), device_x, device_y, c_loc(product)))

    call require(kgen_copy(stream, c_loc(y), device_y, c_sizeof(y)))
    call require(kgen_free(device_x))
    call require(kgen_free(device_y))
    call require(kgen_stream_destroy(stream))

    if (any(abs(y - expected) > 1d-14)) error stop 'axpy is wrong'
    if (abs(product / dot_product(x, expected) - 1) > 1d-12) error stop 'dot is wrong'
    call require(kgen_device_query(device))
    print '(2a)', 'axpy and dot are right on ', kgen_string(device%backend)

contains

    subroutine require(status)
        integer(c_int), intent(in) :: status
        if (status == KGEN_OK) return
        print '(a)', kgen_last_error()
        error stop
    end subroutine
end program

! Calls each interface that --fortran writes for fortran_kernels.cpp, on the cpu backend.
program fortran_launches
    use, intrinsic :: iso_c_binding
    use kgen
    use fortran_kernels_kgen
    implicit none

    real(c_double), target :: values(9)
    integer(c_long), target :: total
    integer(c_int), target :: offsets(2), cells(8)

    call ok(scalars_launch(c_null_ptr, kgen_upto(9), .true._c_bool, -2_c_int8_t, -300_c_short, 4, &
                           -2_c_long**40, 2_c_size_t**41, 0.5, 0.25d0, KGEN_ERROR_SHAPE, c_loc(values)))
    if (any(abs(values - [1d0, -2d0, -3d2, 4d0, -2d0**40, 2d0**41, 0.5d0, 0.25d0, 3d0]) > 0)) error stop 'scalars'

    call ok(names_launch(c_null_ptr, kgen_span(1, 2), kgen_span(2, 4), 1, 2, 4, 8, 16, 32, 64, c_loc(total)))
    if (total /= (12 + 13) * 127) error stop 'names'

    offsets = [10, 20]
    call ok(offsets_upload(c_null_ptr, c_loc(offsets), c_sizeof(offsets)))
    call ok(add_offset_launch(c_null_ptr, kgen_blocks(2, 1, 1), 1, c_loc(cells)))
    offsets = 0
    call ok(offsets_download(c_null_ptr, c_loc(offsets), c_sizeof(offsets)))
    if (any(cells /= [11, 11, 11, 11, 21, 21, 21, 21]) .or. any(offsets /= [10, 20])) error stop 'team'

contains

    subroutine ok(status)
        integer(c_int), intent(in) :: status
        if (status == KGEN_OK) return
        print '(a)', kgen_last_error()
        error stop
    end subroutine
end program

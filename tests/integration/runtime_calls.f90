! The calls of module kgen that the example leaves out. An argument passed the wrong way shows here.
program runtime_calls
    use, intrinsic :: iso_c_binding
    use kgen
    implicit none

    type(c_ptr) :: stream, start, stop, graph, memory
    integer(c_int8_t), pointer :: bytes(:)
    integer(c_int) :: number
    real(c_float) :: milliseconds
    type(kgen_device_info) :: device
    type(kgen_grid) :: grid
    type(kgen_range) :: range

    call expect(kgen_last_error() == '', 'no error at first')
    call expect(kgen_device_set(-1) == KGEN_ERROR_ARGUMENT, 'a bad device')
    call expect(index(kgen_last_error(), '-1') > 0, 'the message')
    call ok(kgen_device_count(number))
    call expect(number == 1, 'one cpu device')
    call ok(kgen_device_get(number))
    call expect(number == 0, 'the current device')
    call ok(kgen_device_query(device))
    call expect(kgen_string(device%architecture) == 'cpu', 'the architecture')
    call expect(device%max_threads_per_block == 1024, 'the layout of kgen_device_info')

    range = kgen_span(-1_c_int64_t, 2_c_int64_t**40)
    call expect(range%begin == -1 .and. range%end == 2_c_int64_t**40, 'a 64-bit range')
    grid = kgen_shared(kgen_threads(kgen_blocks(1, 2, 3), 4, 5, 6), 7_c_size_t)
    call expect(all(transfer(grid, [0_c_int64_t]) == [1, 2, 3, 4, 5, 6, 7]), 'a grid')

    call ok(kgen_stream_create(stream))
    call ok(kgen_event_create(start))
    call ok(kgen_event_create(stop))
    call ok(kgen_malloc_host(memory, 4_c_size_t))
    call c_f_pointer(memory, bytes, [4])
    bytes = 0
    call ok(kgen_graph_begin(stream))
    call ok(kgen_memset(stream, memory, 9, 3_c_size_t))
    call ok(kgen_graph_end(stream, graph))
    call ok(kgen_event_record(stream, start))
    call ok(kgen_graph_launch(stream, graph))
    call ok(kgen_event_record(stream, stop))
    call ok(kgen_event_wait(c_null_ptr, stop))
    call ok(kgen_sync(stream))
    call ok(kgen_device_sync())
    call expect(all(bytes == [9, 9, 9, 0]), 'a replayed memset')
    milliseconds = -1
    call ok(kgen_event_elapsed(start, stop, milliseconds))
    call expect(milliseconds >= 0, 'the elapsed time')

    call ok(kgen_graph_destroy(graph))
    call ok(kgen_free_host(memory))
    call ok(kgen_malloc_managed(memory, 4_c_size_t))
    call c_f_pointer(memory, bytes, [4])
    bytes = 1
    call ok(kgen_memset(stream, memory, 9, 3_c_size_t))
    call ok(kgen_sync(stream))
    call expect(all(bytes == [9, 9, 9, 1]), 'managed memory')
    call ok(kgen_free(memory))
    call ok(kgen_event_destroy(start))
    call ok(kgen_event_destroy(stop))
    call ok(kgen_stream_destroy(stream))

contains

    subroutine expect(holds, what)
        logical, intent(in) :: holds
        character(len=*), intent(in) :: what
        if (holds) return
        print '(4a)', 'wrong: ', what, '; last error: ', kgen_last_error()
        error stop
    end subroutine

    subroutine ok(status)
        integer(c_int), intent(in) :: status
        call expect(status == KGEN_OK, 'a status')
    end subroutine
end program

! The kgen runtime for Fortran 2008 and later; kgen.h says what each call does.
!
! Compile this file with the program, since a .mod file suits only one compiler. Streams, events,
! graphs and memory are type(c_ptr), and c_null_ptr is the default stream. Indices are the C
! function's: kgen_upto(n) is 0 to n - 1.
module kgen
    use, intrinsic :: iso_c_binding
    implicit none
    private :: span_32, span_64, upto_32, upto_64, blocks_32, blocks_64

    enum, bind(C)
        enumerator :: KGEN_OK = 0, KGEN_ERROR_ARGUMENT, KGEN_ERROR_RANGE, KGEN_ERROR_SHAPE
        enumerator :: KGEN_ERROR_SHARED_MEMORY, KGEN_ERROR_OUT_OF_MEMORY, KGEN_ERROR_NO_DEVICE
        enumerator :: KGEN_ERROR_DIVERGENT, KGEN_ERROR_BACKEND, KGEN_ERROR_RACE
    end enum

    type, bind(C) :: kgen_range
        integer(c_int64_t) :: begin, end
    end type

    type, bind(C) :: kgen_dim3
        integer(c_int64_t) :: x, y, z
    end type

    type, bind(C) :: kgen_grid
        type(kgen_dim3) :: blocks, threads
        integer(c_size_t) :: shared_bytes
    end type

    ! kgen_string turns the three texts into Fortran's.
    type, bind(C) :: kgen_device_info
        character(kind=c_char) :: backend(8), name(256), architecture(32)
        integer(c_int) :: multiprocessors, warp_size
        integer(c_int) :: max_threads_per_block, max_threads_per_multiprocessor
        integer(c_size_t) :: max_shared_bytes, memory_bytes
    end type

    interface kgen_span
        module procedure span_32, span_64
    end interface

    interface kgen_upto
        module procedure upto_32, upto_64
    end interface

    interface kgen_blocks
        module procedure blocks_32, blocks_64
    end interface

    interface
        integer(c_int) function kgen_stream_create(stream) bind(C)
            import
            type(c_ptr), intent(out) :: stream
        end function

        integer(c_int) function kgen_stream_destroy(stream) bind(C)
            import
            type(c_ptr), value :: stream
        end function

        integer(c_int) function kgen_sync(stream) bind(C)
            import
            type(c_ptr), value :: stream
        end function

        integer(c_int) function kgen_event_create(event) bind(C)
            import
            type(c_ptr), intent(out) :: event
        end function

        integer(c_int) function kgen_event_record(stream, event) bind(C)
            import
            type(c_ptr), value :: stream, event
        end function

        integer(c_int) function kgen_event_wait(stream, event) bind(C)
            import
            type(c_ptr), value :: stream, event
        end function

        integer(c_int) function kgen_event_elapsed(start, stop, milliseconds) bind(C)
            import
            type(c_ptr), value :: start, stop
            real(c_float), intent(out) :: milliseconds
        end function

        integer(c_int) function kgen_event_destroy(event) bind(C)
            import
            type(c_ptr), value :: event
        end function

        integer(c_int) function kgen_malloc(pointer, bytes) bind(C)
            import
            type(c_ptr), intent(out) :: pointer
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function kgen_malloc_managed(pointer, bytes) bind(C)
            import
            type(c_ptr), intent(out) :: pointer
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function kgen_free(pointer) bind(C)
            import
            type(c_ptr), value :: pointer
        end function

        integer(c_int) function kgen_malloc_host(pointer, bytes) bind(C)
            import
            type(c_ptr), intent(out) :: pointer
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function kgen_free_host(pointer) bind(C)
            import
            type(c_ptr), value :: pointer
        end function

        integer(c_int) function kgen_copy(stream, dst, src, bytes) bind(C)
            import
            type(c_ptr), value :: stream, dst, src
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function kgen_memset(stream, dst, byte, bytes) bind(C)
            import
            type(c_ptr), value :: stream, dst
            integer(c_int), value :: byte
            integer(c_size_t), value :: bytes
        end function

        integer(c_int) function kgen_graph_begin(stream) bind(C)
            import
            type(c_ptr), value :: stream
        end function

        integer(c_int) function kgen_graph_end(stream, graph) bind(C)
            import
            type(c_ptr), value :: stream
            type(c_ptr), intent(out) :: graph
        end function

        integer(c_int) function kgen_graph_launch(stream, graph) bind(C)
            import
            type(c_ptr), value :: stream, graph
        end function

        integer(c_int) function kgen_graph_destroy(graph) bind(C)
            import
            type(c_ptr), value :: graph
        end function

        integer(c_int) function kgen_device_count(count) bind(C)
            import
            integer(c_int), intent(out) :: count
        end function

        integer(c_int) function kgen_device_set(device) bind(C)
            import
            integer(c_int), value :: device
        end function

        integer(c_int) function kgen_device_get(device) bind(C)
            import
            integer(c_int), intent(out) :: device
        end function

        integer(c_int) function kgen_device_sync() bind(C)
            import
        end function
    end interface

contains

    pure type(kgen_range) function span_64(begin, end)
        integer(c_int64_t), intent(in) :: begin, end
        span_64 = kgen_range(begin, end)
    end function

    pure type(kgen_range) function span_32(begin, end)
        integer(c_int32_t), intent(in) :: begin, end
        span_32 = kgen_range(begin, end)
    end function

    pure type(kgen_range) function upto_64(end)
        integer(c_int64_t), intent(in) :: end
        upto_64 = kgen_range(0, end)
    end function

    pure type(kgen_range) function upto_32(end)
        integer(c_int32_t), intent(in) :: end
        upto_32 = kgen_range(0, end)
    end function

    pure type(kgen_grid) function blocks_64(x, y, z)
        integer(c_int64_t), intent(in) :: x, y, z
        blocks_64 = kgen_grid(kgen_dim3(x, y, z), kgen_dim3(0, 0, 0), 0)
    end function

    pure type(kgen_grid) function blocks_32(x, y, z)
        integer(c_int32_t), intent(in) :: x, y, z
        blocks_32 = kgen_grid(kgen_dim3(x, y, z), kgen_dim3(0, 0, 0), 0)
    end function

    pure type(kgen_grid) function kgen_threads(grid, x, y, z)
        type(kgen_grid), intent(in) :: grid
        integer, intent(in) :: x, y, z
        kgen_threads = kgen_grid(grid%blocks, kgen_dim3(x, y, z), grid%shared_bytes)
    end function

    pure type(kgen_grid) function kgen_shared(grid, bytes)
        type(kgen_grid), intent(in) :: grid
        integer(c_size_t), intent(in) :: bytes
        kgen_shared = kgen_grid(grid%blocks, grid%threads, bytes)
    end function

    integer(c_int) function kgen_device_query(info)
        type(kgen_device_info), intent(out) :: info
        interface
            integer(c_int) function kgen_device_query_sized(info, size) bind(C)
                import
                type(kgen_device_info), intent(out) :: info
                integer(c_size_t), value :: size
            end function
        end interface
        kgen_device_query = kgen_device_query_sized(info, c_sizeof(info))
    end function

    ! The characters before the first null.
    pure function kgen_string(characters) result(text)
        character(kind=c_char), intent(in) :: characters(*)
        character(len=:), allocatable :: text
        integer :: length
        length = 0
        do while (characters(length + 1) /= c_null_char)
            length = length + 1
        end do
        text = transfer(characters(:length), repeat(' ', length))
    end function

    function kgen_last_error() result(text)
        character(len=:), allocatable :: text
        character(kind=c_char), pointer :: characters(:)
        interface
            type(c_ptr) function message() bind(C, name='kgen_last_error')
                import
            end function
        end interface
        call c_f_pointer(message(), characters, [huge(0)])
        text = kgen_string(characters)
    end function
end module

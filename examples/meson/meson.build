# meson setup build -Dkgen_backend=cpu && meson compile -C build && build/pi
project('pi', 'c', meson_version: '>= 0.58')

# Meson cannot list a project's arguments later, and kgen needs them. So keep them in this list.
project_args = []
add_project_arguments(project_args, language: 'c')

backend = get_option('kgen_backend')
tool = dependency('kgen')
runtime = dependency('kgen-' + backend)
kgen = find_program(tool.get_variable('kgen'))
arch_flags = run_command(tool.get_variable('kgen_arch'), '--flags', backend,
  get_option('kgen_arch'), check: true).stdout().split()
compile = arch_flags
foreach name : ['cflags', 'device_flags', 'compiler']
  compile = runtime.get_variable(name).split() + compile
endforeach
compile = [tool.get_variable('kgen_compile'), backend, compile]

# The flags of the host's sources. kgen takes those that apply to kernels.
ndebug = get_option('b_ndebug')
is_release = get_option('buildtype') in ['release', 'plain']
host_flags = ['--host-flags', '-I' + meson.current_build_dir(), '-I' + meson.current_source_dir(),
  '-D_FILE_OFFSET_BITS=64', get_option('debug') ? '-g' : [],
  ndebug == 'true' or (ndebug == 'if-release' and is_release) ? '-DNDEBUG' : [],
  get_option('c_std') == 'none' ? [] : '-std=' + get_option('c_std'),
  project_args, get_option('c_args'), '--end-host-flags']

kernels = []
foreach stem : ['arc']
  generated = custom_target(stem + '.kgen.h',
    input: stem + '.c',
    output: [stem + '.kgen.h', stem + '.kgen.' + runtime.get_variable('suffix'),
      stem + '.kgen.host.c'],
    depfile: stem + '.kgen.h.d',
    command: [kgen, '--backend=' + backend, '--header=@OUTPUT0@', '-o', '@OUTPUT1@',
      '--host-source=@OUTPUT2@', '-MMD', '-MT', '@OUTPUT0@', '-MF', '@DEPFILE@', '@INPUT@', '--', host_flags])
  object = custom_target(stem + '.kgen.o',
    input: generated[1],
    output: stem + '.kgen.o',
    depfile: stem + '.kgen.o.d',
    command: [compile, host_flags, '--generated=@OUTPUT@.macros',
      '-MMD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'])
  kernels += [generated[0], generated[2], object]
endforeach

executable('pi', 'main.c', kernels, dependencies: runtime)

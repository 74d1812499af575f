# meson setup build -Dkgen_backend=cpu && meson compile -C build && build/pi
project('pi', 'c', meson_version: '>= 0.58')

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

kernels = []
foreach stem : ['arc']
  generated = custom_target(stem + '.kgen.h',
    input: stem + '.c',
    output: [stem + '.kgen.h', stem + '.kgen.' + runtime.get_variable('suffix')],
    depfile: stem + '.kgen.h.d',
    command: [kgen, '--backend=' + backend, '--header=@OUTPUT0@', '-o', '@OUTPUT1@',
      '-MMD', '-MT', '@OUTPUT0@', '-MF', '@DEPFILE@', '@INPUT@'])
  object = custom_target(stem + '.kgen.o',
    input: generated[1],
    output: stem + '.kgen.o',
    depfile: stem + '.kgen.o.d',
    command: [compile, '-MMD', '-MF', '@DEPFILE@', '-c', '@INPUT@', '-o', '@OUTPUT@'])
  kernels += [generated[0], object]
endforeach

executable('pi', 'main.c', kernels, dependencies: runtime)

# Builds with Debian's cross compiler for CROSS_ARCH (aarch64 or x86_64), and runs the result under qemu-user.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CROSS_ARCH)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR ${CROSS_ARCH})
set(CMAKE_CXX_COMPILER ${CROSS_ARCH}-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CROSS_ARCH} -cpu max -L /usr/${CROSS_ARCH}-linux-gnu)

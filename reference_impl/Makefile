# PYTHON is the interpreter of the virtual environment to install into.
PYTHON ?= python3
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
OTHER_ARCH := $(if $(filter x86_64,$(shell uname -m)),aarch64,x86_64)

export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
export PIP_DISABLE_PIP_VERSION_CHECK := 1
CONFIGURE := cmake -S . -G Ninja --log-level=WARNING -DREFK_TESTS=ON -DREFK_WERROR=ON
CTEST := ctest --output-on-failure --no-tests=error --test-dir
BUILD_REQUIRES := import tomllib; print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"])

.PHONY: install test test-package test-sanitize test-threads test-cross bench check-format format clean

# Without isolation the build folder stays valid, so a second install and the C++ tests compile only what changed.
install:
	$(PYTHON) -m pip install --quiet $$($(PYTHON) -c '$(BUILD_REQUIRES)')
	$(PYTHON) -m pip install --quiet --no-build-isolation --config-settings=build-dir=build/release \
		--config-settings=cmake.define.REFK_TESTS=OFF '.[test]'

test: install
	cmake -B build/release -S . --log-level=WARNING -DREFK_TESTS=ON
	cmake --build build/release --target refk_tests
	$(CTEST) build/release
	$(PYTHON) -m pytest -q

# Installs the library, moves the prefix as a packager would, and uses it from another project.
test-package:
	$(CONFIGURE) -B build/package
	cmake --build build/package
	rm -rf build/staged build/prefix build/consumer
	cmake --install build/package --prefix build/staged >/dev/null
	mv build/staged build/prefix
	cmake -S tests/consumer -B build/consumer -G Ninja --log-level=WARNING -DCMAKE_PREFIX_PATH=$(CURDIR)/build/prefix
	cmake --build build/consumer
	$(CTEST) build/consumer

SANITIZE := -O1 -g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
test-sanitize:
	$(CONFIGURE) -B build/sanitize -DREFK_PHASE_PROFILING=ON -DCMAKE_CXX_FLAGS='$(SANITIZE)'
	cmake --build build/sanitize --target refk_tests
	$(CTEST) build/sanitize

# Without OpenCL, whose drivers are not instrumented. GCC's ThreadSanitizer cannot start under a recent kernel's
# address randomisation, which setarch turns off.
test-threads:
	$(CONFIGURE) -B build/threads -DREFK_PHASE_PROFILING=ON -DREFK_OPENCL=OFF -DCMAKE_CXX_FLAGS='-O1 -g1 -fsanitize=thread'
	cmake --build build/threads --target refk_tests
	setarch --addr-no-randomize $(CTEST) build/threads

# Also the build without OpenCL and without the phase profiler.
test-cross:
	$(CONFIGURE) -B build/cross --toolchain cmake/cross.cmake -DCROSS_ARCH=$(OTHER_ARCH) -DREFK_OPENCL=OFF \
		-DCMAKE_CXX_FLAGS=-O2
	cmake --build build/cross --target refk_tests
	$(CTEST) build/cross

# These two variables would keep OpenBLAS from choosing its best kernel.
bench: install
	env -u OPENBLAS_CORETYPE -u OPENBLAS_L2_SIZE $(PYTHON) -m refkernels bench
	cmake --build build/release --target google_benchmark

FORMAT = clang-format-19 $$(find benchmarks bindings include src tests -name '*.[ch]pp')
check-format:
	$(FORMAT) --dry-run --Werror

format:
	$(FORMAT) -i

clean:
	rm -rf build

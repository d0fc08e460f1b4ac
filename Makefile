# The everyday commands. CMake and Ninja do the work; OPTIONS passes settings to CMake.
BUILD ?= build
PREFIX ?= /usr/local
FUZZ ?= -max_total_time=1200
CONFIGURE = cmake -S . -B "$(BUILD)" -G Ninja --log-level=WARNING $(OPTIONS)
PEERS = -DTECS_BENCH=ON -DENTT_DIR="$${ENTT_DIR:-$$(tools/conda-prefix entt)}" -DFLECS_DIR="$$FLECS_DIR" -DBOX2D_DIR="$$BOX2D_DIR" -DCLAY_DIR="$$CLAY_DIR"
THREADED_TESTS = ecs_parallel os_jobs

.PHONY: all sdk install dist demo town test test-windows test-web races coverage fuzz soak bench gpu-tests figures lint format clean

all:
	@tools/install-packages build
	@$(CONFIGURE)
	@cmake --build "$(BUILD)"

sdk: all
	@tools/sdk/build "$(TARGET)" "$(BUILD)" $(OPTIONS)

install: all
	@cmake --install "$(BUILD)" --prefix "$(PREFIX)"

dist: all
	@cd "$(BUILD)" && cpack

demo: all
	@examples/play "$(BUILD)" glimmer

town: all
	@examples/play "$(BUILD)" demo

test:
	@tools/install-packages build test
	@$(CONFIGURE) -DTECS_TESTS=ON
	@cmake --build "$(BUILD)"
	@ctest --test-dir "$(BUILD)" --output-on-failure --no-tests=error -j2

test-windows:
	@tools/install-packages build test
	@$(CONFIGURE) -DTECS_TESTS=ON
	@cmake --build "$(BUILD)" --target tecs tecs_lua same_picture
	@tools/sdk/build windows "$(BUILD)" -DTECS_TESTS=ON $(OPTIONS)
	@cmake --build "$(BUILD)/sdk/windows" --target tests
	@tests/platforms/windows/run "$(BUILD)"

test-web:
	@tools/install-packages build test chromium
	@$(CONFIGURE) -DTECS_TESTS=ON
	@cmake --build "$(BUILD)" --target tecs tecs_lua same_picture
	@tools/sdk/build web "$(BUILD)" -DTECS_TESTS=ON $(OPTIONS)
	@cmake --build "$(BUILD)/sdk/web" --target tests
	@ctest --test-dir "$(BUILD)/sdk/web" --output-on-failure --no-tests=error -j2

races: override BUILD := $(BUILD)/races
races:
	@tools/install-packages build test
	@$(CONFIGURE) -DTECS_ECS_ONLY=ON -DTECS_TESTS=ON -DTECS_SANITIZE_THREADS=ON
	@cmake --build "$(BUILD)" --target $(THREADED_TESTS:%=test_%)
	@for name in $(THREADED_TESTS); do \
		TECS_THREADS=4 ctest --test-dir "$(BUILD)" --output-on-failure --no-tests=error -R "^$$name$$" || exit; \
	done

coverage:
	@tools/install-packages coverage
	@$(MAKE) test BUILD="$(BUILD)/coverage" OPTIONS=-DTECS_COVERAGE=ON
	@tools/coverage "$(BUILD)/coverage"

fuzz: override BUILD := $(BUILD)/fuzz
fuzz:
	@tools/install-packages build fuzz
	@$(CONFIGURE) -DCMAKE_C_COMPILER=clang -DTECS_FUZZ=ON
	@cmake --build "$(BUILD)" --target fuzzers
	@tests/fuzz/run "$(BUILD)" "$(ONLY)" $(FUZZ)

soak:
	@tools/install-packages build test
	@$(CONFIGURE) -DTECS_TESTS=ON
	@cmake --build "$(BUILD)" --target soak

bench:
	@tools/install-packages build bench
	@$(CONFIGURE) $(PEERS)
	@cmake --build "$(BUILD)"
	@bench/run "$(BUILD)" "$(ONLY)"

gpu-tests: FOLDER := $(abspath $(BUILD))/gpu-tests
gpu-tests: override BUILD := $(BUILD)/for-gpu-tests
gpu-tests:
	@tools/install-packages build test
	@$(CONFIGURE) -DTECS_TESTS=ON -DTECS_GPU_TESTS="$(FOLDER)"
	@cmake --build "$(BUILD)" --target gpu_tests

figures:
	luajit bench/tables.lua "$(BUILD)/bench.tsv" docs/performance.md
	luajit bench/chart.lua "$(BUILD)/bench.tsv" >docs/performance.svg

lint:
	@tools/install-packages build test lint
	@$(CONFIGURE) -DTECS_TESTS=ON $(PEERS)
	@cmake --build "$(BUILD)"
	@tools/lint "$(BUILD)"

format:
	git ls-files -z '*.c' '*.h' '*.cpp' | xargs -0 clang-format -i

clean:
	@cmake --build "$(BUILD)" --target clean

find_file(TICKWORK_BENCH_FONT DejaVuSans.ttf
    PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/dejavu share/fonts/TTF)
if(NOT TICKWORK_BENCH_FONT)
    message(STATUS "The text benchmarks are left out: DejaVuSans.ttf was not found")
    return()
endif()
tickwork_benchmarks(render Freetype::Freetype)
target_compile_definitions(text_bench PRIVATE TICKWORK_BENCH_FONT="${TICKWORK_BENCH_FONT}")

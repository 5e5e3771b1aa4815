if(TICKWORK_SDL)
    tickwork_benchmarks(audio SDL3::SDL3)
endif()

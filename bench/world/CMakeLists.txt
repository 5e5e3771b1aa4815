find_package(EnTT QUIET)
if(EnTT_FOUND)
    tickwork_benchmarks(world EnTT::EnTT)
endif()

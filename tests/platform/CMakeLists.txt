if(TICKWORK_SDL)
    tickwork_tests(platform SDL3::SDL3)
endif()

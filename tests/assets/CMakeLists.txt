tickwork_tests(assets GIF::GIF)

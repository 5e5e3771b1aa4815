tickwork_tests(audio PkgConfig::sndfile hwy::hwy)

tickwork_module(audio hwy::hwy)

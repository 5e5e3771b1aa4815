tickwork_module(physics hwy::hwy)

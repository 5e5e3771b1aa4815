tickwork_module(input)

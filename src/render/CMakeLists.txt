tickwork_module(render hwy::hwy Threads::Threads)

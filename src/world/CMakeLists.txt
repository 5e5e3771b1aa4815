tickwork_module(world Threads::Threads)

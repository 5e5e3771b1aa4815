tickwork_benchmarks(game)

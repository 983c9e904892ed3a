"""Benchmarks: our speed beside each peer, on the same data and thread count."""

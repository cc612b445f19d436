"""For contributors: the benchmarks, the README's pictures and the command reference."""

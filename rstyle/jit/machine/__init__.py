"""The compiled machine that runs the instructions which `jit/auto/` makes of a hot loop."""

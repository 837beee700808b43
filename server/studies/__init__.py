"""Many runs: the plan, its execution, the stored results, and their statistics."""

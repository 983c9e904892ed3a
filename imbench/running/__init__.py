"""From a suite to jobs, workers and stored results."""

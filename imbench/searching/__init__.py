"""From a table, or from results, to a model: trials under a policy, then their blend."""

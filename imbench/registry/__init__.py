"""What plugins declare, how they are found, and the hash of their code."""

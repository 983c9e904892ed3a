"""What plugins declare, how they are found, and whether they behave."""

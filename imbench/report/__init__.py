"""Tables, the site, publishing and verification."""

"""Show the results: for a terminal, as JSON, as CSV, or as one HTML file."""

"""Who cites what: decisions and their authorities, in partitioned Parquet."""

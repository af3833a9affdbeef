"""Files of rows, as people and programs save them: JSON Lines, CSV, xlsx and Parquet."""

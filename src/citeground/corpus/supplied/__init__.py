"""What a user supplies: her downloads of authorities, the record of her case, and a retriever's documents."""

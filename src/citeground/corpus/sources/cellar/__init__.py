"""The Publications Office's Cellar, which holds what EUR-Lex shows: single acts, by CELEX number."""

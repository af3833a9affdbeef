"""One reader for each publisher's format. A reader yields facts; `corpus.writer` stores them."""

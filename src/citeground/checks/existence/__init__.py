"""Type 1, fabrication: does the authority exist as it is cited?"""

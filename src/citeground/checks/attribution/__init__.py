"""Type 2, misattribution: does the authority say what it is cited for?"""

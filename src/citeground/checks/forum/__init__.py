"""Type 3, the wrong jurisdiction: does the authority govern in the forum?"""

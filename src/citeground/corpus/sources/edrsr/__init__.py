"""The yearly dumps of Ukraine's register of court decisions (EDRSR)."""

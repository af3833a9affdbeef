"""The open data of Ukraine's register of court decisions (EDRSR)."""

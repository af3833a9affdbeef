"""The Caselaw Access Project: whole volumes of US reporters, to about 2020."""

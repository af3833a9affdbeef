"""The Verkhovna Rada: Ukrainian acts and their editions."""

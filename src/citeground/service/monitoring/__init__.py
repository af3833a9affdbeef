"""What the guard's events show: rates, alerts, incidents and spot checks."""

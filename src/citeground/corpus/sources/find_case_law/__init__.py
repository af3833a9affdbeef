"""The National Archives' Find Case Law: single judgments, by neutral citation."""

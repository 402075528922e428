"""Character sheets as text: typed, pasted from a stat block, or saved from a spreadsheet."""

"""The d20 system: checks, contests, team rolls and skill challenges."""
